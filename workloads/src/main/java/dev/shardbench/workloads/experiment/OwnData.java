package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.PastedDefinition;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How a variant's data differs from the experiment's.
 *
 * @param entries by index, each in place of the shared one
 * @param definitions by index, each laid over the entry's
 */
public record OwnData(Map<String, DataEntry> entries, Map<String, PastedDefinition> definitions) {
  /** The dataset under this variant's mapping for the index. */
  public Dataset remap(String index, Dataset data) {
    PastedDefinition own = definitions.get(index);
    JsonNode mapping = own == null ? null : own.mappings();
    return own == null || mapping == null
        ? data
        : data.withMapping(
            Mapping.overlay(data.mapping(), Mapping.of(mapping).json(), own.whole()));
  }

  /** By index. A definition's settings replace all of the entry's, and so do its aliases. */
  public Map<String, IndexOptions> options(Map<String, DataEntry> shared) {
    Map<String, IndexOptions> all = new LinkedHashMap<>();
    shared.forEach((index, entry) -> all.put(index, entry.options()));
    entries.forEach((index, entry) -> all.put(index, entry.options()));
    definitions.forEach((index, own) -> all.merge(index, own.options(), OwnData::overlay));
    return all;
  }

  private static IndexOptions overlay(IndexOptions below, IndexOptions own) {
    return new IndexOptions(
        own.shards() == null ? below.shards() : own.shards(),
        own.shards() == null && own.settings().isEmpty() ? below.settings() : own.settings(),
        own.aliases().isEmpty() ? below.aliases() : own.aliases());
  }
}
