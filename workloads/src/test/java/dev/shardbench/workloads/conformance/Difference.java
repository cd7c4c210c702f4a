package dev.shardbench.workloads.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds the first place where two responses differ. */
final class Difference {
  /** How the name of a cardinality starts. */
  static final String ESTIMATE = "distinct";

  private static final double SUM_TOLERANCE = 1e-12;
  private static final double SCORE_TOLERANCE = 1e-6;
  private static final int LONGEST_EXCERPT = 400;

  private final boolean expectsEstimates;

  private Difference(boolean expectsEstimates) {
    this.expectsEstimates = expectsEstimates;
  }

  static Optional<String> between(JsonNode expected, JsonNode actual) {
    return new Difference(false).at("", expected, actual);
  }

  /** The server counts distinct hashes, which may collide: 1 + 0.1% of them, from 100 on. */
  static Optional<String> fromServer(JsonNode server, JsonNode engine) {
    return new Difference(true).at("", server, engine);
  }

  private Optional<String> at(String path, JsonNode expected, JsonNode actual) {
    if (expectsEstimates && gaveUpAUnitEarly(expected, actual)) {
      return at(path, documents(expected), documents(actual));
    }
    if (expected.isObject() && actual.isObject()) {
      Set<String> keys = new TreeSet<>();
      expected.fieldNames().forEachRemaining(keys::add);
      actual.fieldNames().forEachRemaining(keys::add);
      keys.removeAll(Set.of("took", "terminated_early", "_ignored", "ignored_field_values"));
      return keys.stream()
          .flatMap(key -> at(path + "." + key, expected.path(key), actual.path(key)).stream())
          .findFirst();
    }
    if (expected.isArray() && actual.isArray() && expected.path(0).has("bg_count")) {
      return at(path, byKey(expected), byKey(actual));
    }
    if (expected.isArray() && actual.isArray()) {
      Optional<String> found = Optional.empty();
      for (int i = 0; found.isEmpty() && i < Math.max(expected.size(), actual.size()); i++) {
        found = at(path + "[" + i + "]", expected.path(i), actual.path(i));
      }
      return found;
    }
    return expected.equals(actual) || areClose(path, expected, actual)
        ? Optional.empty()
        : Optional.of(path + ": expected " + excerpt(expected) + " but got " + excerpt(actual));
  }

  /**
   * The server measures the span of an {@code auto_date_histogram} between keys that it rounded to
   * different units, so at a unit's widest span its choice depends on the order of the documents.
   */
  private static boolean gaveUpAUnitEarly(JsonNode server, JsonNode engine) {
    return Set.of("30s 1m", "30m 1h", "12h 1d", "7d 1M", "3M 1y")
        .contains(engine.path("interval").asText() + " " + server.path("interval").asText());
  }

  private static JsonNode documents(JsonNode histogram) {
    return LongNode.valueOf(
        histogram
            .path("buckets")
            .valueStream()
            .mapToLong(each -> each.path("doc_count").asLong())
            .sum());
  }

  /** The server gives significant terms that tie in no set order, so only their scores have one. */
  private static JsonNode byKey(JsonNode buckets) {
    ObjectNode keyed =
        Dice.object("scores", buckets.valueStream().map(each -> each.get("score")).toList());
    buckets.forEach(bucket -> keyed.set("key " + bucket.get("key"), bucket));
    return keyed;
  }

  private boolean areClose(String path, JsonNode expected, JsonNode actual) {
    if (expectsEstimates && path.matches(".*\\." + ESTIMATE + "\\d\\.value")) {
      long collisions = actual.asLong() - expected.asLong();
      return expected.asLong() >= 100
          && collisions >= 0
          && collisions <= 1 + actual.asLong() / 1000;
    }
    double tolerance = path.startsWith(".hits") ? SCORE_TOLERANCE : SUM_TOLERANCE;
    return expected.isDouble()
        && actual.isDouble()
        && Math.abs(expected.asDouble() - actual.asDouble())
            <= tolerance * Math.max(1, Math.abs(expected.asDouble()));
  }

  private static String excerpt(JsonNode node) {
    String text = node.isMissingNode() ? "nothing" : node.toString();
    return text.substring(0, Math.min(text.length(), LONGEST_EXCERPT));
  }
}
