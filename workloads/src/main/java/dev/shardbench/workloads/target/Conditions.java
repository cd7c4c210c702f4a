package dev.shardbench.workloads.target;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.experiment.EngineOptions;
import dev.shardbench.workloads.experiment.Target;
import dev.shardbench.workloads.targets.Layout;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Words a variant's set-up for the report. */
final class Conditions {
  private Conditions() {}

  static Map<String, String> of(Layout layout) {
    Map<String, String> conditions = new LinkedHashMap<>();
    conditions.put("shards", Integer.toString(layout.shards()));
    if (layout.replicas() > 0) {
      conditions.put("replicas", Integer.toString(layout.replicas()));
    }
    if (!layout.routeBy().isEmpty()) {
      conditions.put(
          "routed by", String.join(", ", new LinkedHashSet<>(layout.routeBy().values())));
    }
    layout.settings().forEach((key, value) -> conditions.put(key, spell(value)));
    return conditions;
  }

  static Map<String, String> of(EngineOptions options) {
    Map<String, String> conditions = new LinkedHashMap<>();
    conditions.put("threads", Integer.toString(options.threads()));
    conditions.put("fast paths", fastPaths(options.fastPaths()));
    conditions.put(
        "column cache",
        options.columnCacheBytes() == 0 ? "off" : "up to " + size(options.columnCacheBytes()));
    return conditions;
  }

  static Map<String, String> of(Target.OnServer target) {
    Map<String, String> conditions = new LinkedHashMap<>();
    if (target.cluster() instanceof ServerSpec started) {
      conditions.put("heap", size(started.heapBytes()));
    }
    target.clusterSettings().forEach((key, value) -> conditions.put(key, spell(value)));
    return conditions;
  }

  static String size(long bytes) {
    return bytes % (1 << 30) == 0 ? (bytes >> 30) + " GiB" : (bytes >> 20) + " MiB";
  }

  private static String fastPaths(Set<FastPath> on) {
    Set<FastPath> off = EnumSet.allOf(FastPath.class);
    off.removeAll(on);
    if (on.isEmpty() || off.isEmpty()) {
      return on.isEmpty() ? "none" : "all";
    }
    return off.size() < on.size() ? "all but " + labels(off) : labels(on);
  }

  private static String labels(Set<FastPath> paths) {
    return paths.stream().map(FastPath::label).collect(Collectors.joining(", "));
  }

  private static String spell(JsonNode value) {
    return value.isValueNode() ? value.asText() : value.toString();
  }
}
