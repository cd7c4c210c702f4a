package dev.shardbench.workloads.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What in a search is known to change its answer. No sentence holds a parameter's value. */
final class LikelyCauses {
  private LikelyCauses() {}

  /** {@code sharded} says that we loaded its data, into several shards. */
  static List<String> of(Variant variant, Call search, boolean sharded) {
    List<String> causes = new ArrayList<>();
    String routing = search.options().get(Call.ROUTING);
    if (routing != null) {
      ofRouting(variant, search, routing, sharded).ifPresent(causes::add);
    }
    JsonNode body = search.body();
    if (body.has("terminate_after") || search.options().containsKey("terminate_after")) {
      causes.add("sends terminate_after, which stops each shard after its own first documents");
    }
    if (body.has("min_score")) {
      causes.add("sends min_score, which cuts at a score that depends on the layout");
    }
    if (body.findValues("random_score").stream().anyMatch(score -> !score.has("seed"))) {
      causes.add("sends a random_score with no seed");
    }
    return causes.stream()
        .map(cause -> "Likely cause: " + variant.name() + " " + cause + ".")
        .toList();
  }

  private static Optional<String> ofRouting(
      Variant variant, Call search, String routing, boolean sharded) {
    Set<String> values = new HashSet<>();
    collectValues(search.body().path("query"), values);
    collectValues(search.body().path("post_filter"), values);
    if (routing.contains(",") && values.contains(routing)) {
      return Optional.of(
          "sends a routing key with a comma, which a search reads as several keys. Route by a field without commas");
    }
    if (!routing.equals(routing.strip())) {
      return Optional.of("sends a routing key with a space at one end, which a search drops");
    }
    if (Stream.of(routing.split(",", -1))
        .anyMatch(key -> values.stream().noneMatch(value -> value.contains(key)))) {
      return Optional.of(
          "sends a routing key that its query does not name. Routing picks a shard, and filters nothing");
    }
    if (sharded && variant.layout().routeBy().isEmpty()) {
      return Optional.of(
          "sends routing, but has no route_by that places the documents by that key");
    }
    return Optional.empty();
  }

  private static void collectValues(JsonNode node, Set<String> values) {
    if (node.isValueNode()) {
      values.add(node.asText());
    }
    node.forEach(inner -> collectValues(inner, values));
  }
}
