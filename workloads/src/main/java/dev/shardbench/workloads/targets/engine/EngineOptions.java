package dev.shardbench.workloads.targets.engine;

import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ServerChoices;
import dev.shardbench.workloads.targets.Deployment;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/**
 * The engine's switches, as a variant sets them.
 *
 * @param fastPaths by name. Another build passes over those that it lacks
 * @param allBut whether the named paths are the ones that are off
 */
public record EngineOptions(
    List<String> fastPaths,
    boolean allBut,
    int threads,
    long columnCacheBytes,
    long ordinalCacheBytes,
    long flatBudget) {
  private static final long MAX_DEFAULT_COLUMN_CACHE = 512L << 20;

  static EngineOptions read(ConfigNode variant, long heapBytes, ServerChoices choices) {
    ConfigNode paths = variant.get("fast_paths");
    String word = paths.isPresent() ? paths.value().asText() : "all";
    boolean except = paths.value().isObject();
    List<ConfigNode> named =
        word.matches("all|none")
            ? List.of()
            : (except ? paths.allowing("except").get("except") : paths).items();
    long usualColumnCache = Math.min(MAX_DEFAULT_COLUMN_CACHE, heapBytes / 8);
    return new EngineOptions(
        named.stream().map(item -> item.constant("fast path", FastPath.class).label()).toList(),
        except || word.equals("all"),
        choices.threadsOf(variant),
        variant.get("column_cache").or(usualColumnCache, ConfigNode::bytes),
        variant.get("ordinal_cache").or(heapBytes / 8, ConfigNode::bytes),
        flatBudget(variant));
  }

  public static long flatBudget(ConfigNode variant) {
    return variant
        .get("flat_budget")
        .or(EngineSettings.DEFAULT_FLAT_BUDGET, budget -> budget.whole(1, Integer.MAX_VALUE));
  }

  EngineSettings settings() {
    EnumSet<FastPath> on = EnumSet.allOf(FastPath.class);
    on.removeIf(path -> fastPaths.contains(path.label()) == allBut);
    return EngineSettings.defaults()
        .withFastPaths(on)
        .withThreads(threads)
        .withColumnCacheBytes(columnCacheBytes)
        .withOrdinalCacheBytes(ordinalCacheBytes)
        .withFlatBudget(flatBudget);
  }

  void addConditions(Map<String, String> conditions) {
    String named = String.join(", ", fastPaths);
    conditions.put("threads", Integer.toString(threads));
    conditions.put(
        "fast paths",
        named.isEmpty() ? (allBut ? "all" : "none") : (allBut ? "all but " : "") + named);
    String columnLimit = "up to " + Deployment.Description.size(columnCacheBytes);
    conditions.put("column cache", columnCacheBytes == 0 ? "off" : columnLimit);
    conditions.put("ordinal cache", "up to " + Deployment.Description.size(ordinalCacheBytes));
  }
}
