package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The places where a search body names an index. */
public final class IndexReferences {
  private IndexReferences() {}

  /** What each join reads, at any depth, as one expression with commas. */
  static List<String> ofJoins(JsonNode body) {
    List<String> expressions = new ArrayList<>();
    forEachObject(
        body,
        node -> {
          JsonNode indices = node.path("join").path("indices");
          if (!indices.isMissingNode()) {
            expressions.add(String.join(",", names(indices)));
          }
        });
    return expressions;
  }

  /** Every name and pattern in the body. */
  static Set<String> all(JsonNode body) {
    Set<String> names = new LinkedHashSet<>();
    rename(
        body.deepCopy(),
        name -> {
          names.add(name);
          return name;
        });
    return names;
  }

  /** Renames in place the indices of joins, of look-ups of a stored document, and of boosts. */
  public static void rename(JsonNode body, UnaryOperator<String> rename) {
    forEachObject(
        body,
        node -> {
          if (node.path("join") instanceof ObjectNode join && join.has("indices")) {
            List<String> names = names(join.path("indices"));
            ArrayNode renamed = join.putArray("indices");
            names.forEach(
                name ->
                    renamed.add(
                        name.startsWith("-")
                            ? "-" + rename.apply(name.substring(1))
                            : rename.apply(name)));
          }
          Stream<JsonNode> lookUps =
              Stream.concat(
                  node.path("terms").valueStream(),
                  Stream.of(node.path("indexed_shape"), node.path("percolate")));
          lookUps.forEach(lookUp -> rename(lookUp, "index", rename));
          rename(node, "_index", rename);
          rename(node, "target_index", rename);
        });
    for (JsonNode boost : body.path("indices_boost")) {
      if (boost instanceof ObjectNode boosts) {
        ObjectNode before = boosts.deepCopy();
        boosts.removeAll();
        before.forEachEntry((name, factor) -> boosts.set(rename.apply(name), factor));
      }
    }
  }

  private static void rename(JsonNode node, String key, UnaryOperator<String> rename) {
    // A sort on _index has its direction there.
    if (node instanceof ObjectNode object
        && node.path(key).isTextual()
        && !node.path(key).asText().matches("asc|desc")) {
      object.put(key, rename.apply(node.path(key).asText()));
    }
  }

  private static List<String> names(JsonNode indices) {
    return (indices.isArray() ? indices.valueStream() : Stream.of(indices))
        .flatMap(each -> Stream.of(each.asText().split(", *", -1)))
        .toList();
  }

  private static void forEachObject(JsonNode node, Consumer<JsonNode> action) {
    if (node.isObject()) {
      action.accept(node);
    }
    node.forEach(inner -> forEachObject(inner, action));
  }
}
