package dev.shardbench.workloads.track;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An entry of a schedule.
 *
 * @param pacing the entry's own keys, such as its clients
 * @param turn its place in the schedule, which tasks that run in parallel share
 */
public record Task(String name, JsonNode operation, JsonNode pacing, int turn) {
  public static List<Task> of(Track track, JsonNode challenge) {
    Map<String, JsonNode> named = new HashMap<>();
    track.root().path("operations").forEach(each -> named.put(each.path("name").asText(), each));
    List<Task> tasks = new ArrayList<>();
    JsonNode schedule = challenge.path("schedule");
    for (int turn = 0; turn < schedule.size(); turn++) {
      JsonNode entry = schedule.path(turn);
      for (JsonNode task : entry.has("parallel") ? entry.at("/parallel/tasks") : List.of(entry)) {
        JsonNode given = task.path("operation");
        if (given.isMissingNode()) {
          throw track.mistake("task " + (turn + 1) + " of the schedule has no 'operation'");
        }
        JsonNode operation =
            given.isObject()
                ? given
                : named.getOrDefault(
                    given.asText(),
                    JsonNodeFactory.instance.objectNode().put("operation-type", given.asText()));
        String name =
            task.path("name")
                .asText(operation.path("name").asText(operation.path("operation-type").asText()));
        tasks.add(new Task(name, operation, task, turn));
      }
    }
    return tasks;
  }

  public String type() {
    return operation.path("operation-type").asText().replace('_', '-');
  }

  public int clients() {
    return pacing.path("clients").asInt(1);
  }

  /** Its calls a second over all clients, if it has a rate in calls. */
  public OptionalDouble rate() {
    Matcher throughput =
        Pattern.compile("(\\d+(?:\\.\\d+)?)( ops/s)?")
            .matcher(pacing.path("target-throughput").asText());
    double rate =
        throughput.matches()
            ? Double.parseDouble(throughput.group(1))
            : 1 / pacing.path("target-interval").asDouble();
    return rate > 0 && Double.isFinite(rate) ? OptionalDouble.of(rate) : OptionalDouble.empty();
  }

  /** A key that holds a name or a list of them. */
  public List<String> names(String key) {
    return SearchBody.oneOrMany(operation.path(key)).stream()
        .flatMap(each -> Stream.of(each.asText().split(",", -1)))
        .toList();
  }
}
