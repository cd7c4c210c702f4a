package dev.shardbench.workloads.targets;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.workloads.config.ConfigNode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a variant's indices are laid out. Variants with equal layouts share their loaded data.
 *
 * @param shards null leaves it to each index's definition, or else 1
 * @param segments per shard; null leaves them as loaded
 * @param segmentsByIndex for these indices, in place of {@code segments}
 * @param routeBy from index to the field whose value routes its documents
 * @param settings index settings by dotted key, without the {@code index.} in front. A null node
 *     takes one out of a definition
 * @param notes on what was left out of a file of settings
 */
public record Layout(
    @Nullable Integer shards,
    @Nullable Integer segments,
    Map<String, Integer> segmentsByIndex,
    int replicas,
    Map<String, String> routeBy,
    Map<String, JsonNode> settings,
    List<String> notes) {
  public static final Layout DEFAULT =
      new Layout(null, 1, Map.of(), 0, Map.of(), Map.of(), List.of());

  /** A variant's keys that describe it, but for {@code replicas}, which only servers have. */
  public static final List<String> KEYS = List.of("shards", "segments", "route_by", "settings");

  public static final String REFRESH_INTERVAL = "refresh_interval";

  public static final int MAX_SHARDS = 1024;
  public static final int MAX_SEGMENTS = 1000;

  public static Layout read(ConfigNode variant, List<String> indices) {
    Map<String, String> routeBy = new TreeMap<>();
    ConfigNode route = variant.get("route_by");
    if (route.value().isObject()) {
      route.entries().forEach(e -> routeBy.put(e.known("index", e.key(), indices), e.text()));
    } else if (route.isPresent()) {
      indices.forEach(index -> routeBy.put(index, route.text()));
    }
    ConfigNode written = variant.get("settings");
    PastedDefinition file =
        written.value().isTextual() ? PastedDefinition.readSettings(written) : null;
    Map<String, JsonNode> settings = file == null ? settings(written) : file.options().settings();
    Integer shards = variant.get("shards").orNull(each -> (int) each.whole(1, MAX_SHARDS));
    if (settings.containsKey("number_of_shards") || settings.containsKey("number_of_replicas")) {
      throw written.mistake("use the variant's own 'shards' and 'replicas'");
    }
    ConfigNode segments = variant.get("segments");
    boolean byIndex = segments.value().isObject();
    Map<String, Integer> segmentsByIndex = new TreeMap<>();
    if (byIndex) {
      segments
          .entries()
          .forEach(
              e ->
                  segmentsByIndex.put(
                      e.known("index", e.key(), indices), e.wholeOr(1, 1, MAX_SEGMENTS)));
    }
    return new Layout(
        shards == null && file != null ? file.options().shards() : shards,
        segments.value().asText().equals("as_loaded")
            ? null
            : Integer.valueOf(byIndex ? 1 : segments.wholeOr(1, 1, MAX_SEGMENTS)),
        segmentsByIndex,
        variant.get("replicas").wholeOr(0, 0, 100),
        routeBy,
        settings,
        file == null ? List.of() : file.note("the settings of " + variant.key()).stream().toList());
  }

  public static Map<String, JsonNode> settings(ConfigNode written) {
    Map<String, JsonNode> settings = new TreeMap<>();
    written
        .flattened()
        .forEach((key, value) -> settings.put(key.replaceFirst("^index\\.", ""), value));
    return settings;
  }

  public @Nullable Integer segmentsOf(String index) {
    return segmentsByIndex.containsKey(index) ? segmentsByIndex.get(index) : segments;
  }

  public int shardsOf(IndexOptions index) {
    return shards != null ? shards : requireNonNullElse(index.shards(), 1);
  }

  /** The definition's, under ours. */
  public Map<String, JsonNode> settingsOf(IndexOptions index) {
    Map<String, JsonNode> all = new TreeMap<>(index.settings());
    if (index.shards() != null && index.shards() != shardsOf(index)) {
      // It suits only the definition's own number of shards.
      all.remove("number_of_routing_shards");
    }
    // It is for an index that is being written.
    all.remove(REFRESH_INTERVAL);
    all.putAll(settings);
    all.values().removeIf(JsonNode::isNull);
    return all;
  }

  /**
   * For an index that is being written. Left to its default, an idle shard would stop refreshing.
   */
  public String refreshIntervalOf(IndexOptions index) {
    JsonNode set =
        settings.getOrDefault(
            REFRESH_INTERVAL, index.settings().getOrDefault(REFRESH_INTERVAL, NullNode.instance));
    return set.isNull() ? "1s" : set.asText();
  }

  /** The same as a time; empty if it never refreshes. */
  public Optional<Duration> refreshTimeOf(IndexOptions index) {
    return ConfigNode.parseDuration(refreshIntervalOf(index)).filter(time -> !time.isZero());
  }

  /** In the report's words. The map may be added to. */
  public Map<String, String> conditions(List<IndexPlan> indices) {
    Map<String, String> conditions = new LinkedHashMap<>();
    Stream<String> shardCounts = indices.stream().map(index -> Integer.toString(index.shards()));
    conditions.put("shards", shardCounts.distinct().collect(Collectors.joining(" and ")));
    if (replicas > 0) {
      conditions.put("replicas", Integer.toString(replicas));
    }
    if (!routeBy.isEmpty()) {
      conditions.put("routed by", String.join(", ", new LinkedHashSet<>(routeBy.values())));
    }
    Map<String, JsonNode> all = new TreeMap<>();
    indices.forEach(index -> all.putAll(index.settings()));
    Set<String> analysis = new TreeSet<>();
    all.forEach(
        (key, value) -> {
          // Such as analysis.filter.NAME.synonyms, which may be thousands of words.
          if (key.matches("analysis(\\.[^.]+){3,}")) {
            analysis.add(key.split("\\.", -1)[2]);
          } else {
            conditions.put(key, Deployment.Description.spell(value));
          }
        });
    if (!analysis.isEmpty()) {
      conditions.put("analysis", String.join(", ", analysis));
    }
    return conditions;
  }
}
