package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.datasets.DataSpec;
import dev.shardbench.workloads.config.ConfigNode;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What an entry's {@code copy_of} takes from the cluster.
 *
 * @param limit about how many documents to take, at random
 * @param autoIds whether the documents get new ids
 * @param throttle in documents a second; 0 for none
 * @param ownMappings whether the file changes the source's mapping, so that a copy may add fields
 */
record CopySpec(String source, long limit, boolean autoIds, int throttle, boolean ownMappings) {
  /** By the entry's name, for this variant. */
  static Map<String, CopySpec> read(ConfigNode variant, ConfigNode root) {
    Map<String, CopySpec> specs = new LinkedHashMap<>();
    for (ConfigNode shared : root.get("data").entries()) {
      ConfigNode entry = variant.get("data").get(shared.key()).or(shared, own -> own);
      if (entry.get("copy_of").isPresent()) {
        specs.put(
            shared.key(),
            new CopySpec(
                ExistingIndex.nameIn(entry.get("copy_of")),
                entry.get("limit").or(DataSpec.NO_LIMIT, limit -> limit.whole(1, Long.MAX_VALUE)),
                entry.get("ids").isPresent(),
                entry.get("throttle").wholeOr(0, 1, 1_000_000_000),
                entry.get("mappings").isPresent()
                    || variant.get("mappings").get(shared.key()).isPresent()));
      }
    }
    return specs;
  }
}
