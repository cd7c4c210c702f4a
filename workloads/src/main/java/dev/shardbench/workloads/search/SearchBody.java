package dev.shardbench.workloads.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A search body, a join's request, or any part of them. */
public record SearchBody(JsonNode json) {
  /** The types of clause whose keys are the names of fields. */
  public static final Set<String> KEYED_BY_FIELD =
      Set.of(
          "term",
          "terms",
          "terms_set",
          "range",
          "prefix",
          "wildcard",
          "regexp",
          "fuzzy",
          "match",
          "match_phrase",
          "match_phrase_prefix",
          "match_bool_prefix");

  /** A {@code join} clause. */
  public record Join(ObjectNode json) {
    /** The child's names, patterns and exclusions, however they were written. */
    public List<String> indices() {
      return oneOrMany(json.path("indices")).stream()
          .flatMap(each -> Stream.of(each.asText().split(", *", -1)))
          .toList();
    }

    /** The parent's key field, or the child's at position 1. */
    public String key(int position) {
      return json.path("on").path(position).asText();
    }

    public SearchBody request() {
      return new SearchBody(json.path("request"));
    }
  }

  /** A setting or a value that may be absent, single or a list. */
  public static List<JsonNode> oneOrMany(JsonNode value) {
    if (value.isMissingNode() || value.isNull()) {
      return List.of();
    }
    return value.isArray() ? value.valueStream().toList() : List.of(value);
  }

  /**
   * The joins that are not inside another, in order. They are known by their keys, which a field or
   * an aggregation named {@code join} lacks.
   */
  public List<Join> joins() {
    if (json.path("join") instanceof ObjectNode join
        && (join.has("indices") || join.has("on") || join.has("request"))) {
      return List.of(new Join(join));
    }
    return json.valueStream().flatMap(inner -> new SearchBody(inner).joins().stream()).toList();
  }

  /** The joins at any depth. */
  public Stream<Join> allJoins() {
    return joins().stream()
        .flatMap(join -> Stream.concat(Stream.of(join), join.request().allJoins()));
  }

  /** A copy with other names for the indices of joins, of look-ups of a document, and of boosts. */
  public JsonNode withIndexNames(UnaryOperator<String> rename) {
    JsonNode copy = json.deepCopy();
    for (Join join : new SearchBody(copy).allJoins().toList()) {
      List<String> names = join.indices();
      ArrayNode renamed = join.json().putArray("indices");
      for (String name : names) {
        renamed.add(
            name.startsWith("-") ? "-" + rename.apply(name.substring(1)) : rename.apply(name));
      }
    }
    renameLookUps(copy, rename);
    for (JsonNode boost : oneOrMany(copy.path("indices_boost"))) {
      if (boost instanceof ObjectNode boosts) {
        ObjectNode before = boosts.deepCopy();
        boosts.removeAll();
        before.forEachEntry((name, factor) -> boosts.set(rename.apply(name), factor));
      }
    }
    return copy;
  }

  private static void renameLookUps(JsonNode node, UnaryOperator<String> rename) {
    node.path("terms").forEach(lookUp -> rename(lookUp, "index", rename));
    rename(node.path("indexed_shape"), "index", rename);
    rename(node.path("percolate"), "index", rename);
    if (node.has("_id") || node.has("doc")) {
      rename(node, "_index", rename);
    }
    rename(node, "target_index", rename);
    node.forEach(inner -> renameLookUps(inner, rename));
  }

  private static void rename(JsonNode node, String key, UnaryOperator<String> rename) {
    // A sort on _index has its direction there.
    if (node instanceof ObjectNode object
        && node.path(key).isTextual()
        && !node.path(key).asText().matches("asc|desc")) {
      object.put(key, rename.apply(node.path(key).asText()));
    }
  }
}
