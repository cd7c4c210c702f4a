package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.PathNote;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads from a search's {@code profile} which way the server answered on each shard. */
record SearchProfile(JsonNode profile) {
  private static final Pattern SHARD_NUMBER = Pattern.compile("\\[(\\d+)]$");

  private record Way(String subject, String path) {}

  List<PathNote> paths() {
    Map<Way, Set<Integer>> shardsByWay = new LinkedHashMap<>();
    for (JsonNode shard : profile.path("shards")) {
      Matcher number = SHARD_NUMBER.matcher(shard.path("id").asText());
      int id = number.find() ? Integer.parseInt(number.group(1)) : 0;
      Consumer<Way> add = way -> shardsByWay.computeIfAbsent(way, any -> new TreeSet<>()).add(id);
      forEachWay(shard.path("aggregations"), "", add);
    }
    List<PathNote> notes = new ArrayList<>();
    shardsByWay.forEach(
        (way, shards) -> {
          String ids = shards.stream().map(String::valueOf).collect(Collectors.joining(", "));
          String where = (shards.size() == 1 ? "shard " : "shards ") + ids;
          notes.add(new PathNote(way.subject(), way.path(), null, where));
        });
    return notes;
  }

  private static void forEachWay(JsonNode aggregations, String parents, Consumer<Way> action) {
    for (JsonNode aggregation : aggregations) {
      String subject = parents + aggregation.path("description").asText();
      JsonNode debug = aggregation.path("debug");
      StringJoiner path = new StringJoiner(" via ").add(aggregation.path("type").asText());
      debug.findValuesAsText("delegate").forEach(path::add);
      boolean fromMetadata =
          Stream.of("segments_counted_in_constant_time", "results_from_metadata")
              .flatMap(key -> debug.findValues(key).stream())
              .anyMatch(count -> count.asLong() > 0);
      action.accept(new Way(subject, path + (fromMetadata ? ", counted from metadata" : "")));
      forEachWay(aggregation.path("children"), subject + ">", action);
    }
  }

  /**
   * The documents that the aggregations collected. Absent if there are none, or if one ran as
   * filters, for which the server counts nothing.
   */
  Optional<Long> documentsVisited() {
    long total = 0;
    for (JsonNode shard : profile.path("shards")) {
      JsonNode aggregations = shard.path("aggregations");
      if (aggregations.isEmpty() || aggregations.findValue("segments_collected") != null) {
        return Optional.empty();
      }
      Stream<JsonNode> counts =
          aggregations.valueStream().map(each -> each.at("/breakdown/collect_count"));
      total += counts.mapToLong(JsonNode::asLong).max().orElse(0);
    }
    return Optional.of(total);
  }
}
