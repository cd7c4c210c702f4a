package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.search.SearchBody;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Moves the URL parameters of a search that a body can hold into the body, where the answer check
 * and the engine see them.
 */
public final class SearchParameters {
  private static final List<String> OF_QUERY_STRING =
      List.of("df", "default_operator", "analyzer", "analyze_wildcard", "lenient");
  private static final List<String> SCALARS =
      List.of(
          "size",
          "from",
          "track_total_hits",
          "track_scores",
          "terminate_after",
          "explain",
          "version",
          "timeout");

  private SearchParameters() {}

  /**
   * As on a server, a parameter replaces the body's key, but for {@code sort}, which adds to it.
   * Both arguments are changed.
   */
  public static void moveToBody(Map<String, String> options, ObjectNode body) {
    moveQuery(options, body);
    for (String key : SCALARS) {
      take(options, key).ifPresent(value -> body.set(key, scalar(value)));
    }
    take(options, "sort").ifPresent(value -> addSort(value, body));
    moveSource(options, body);
  }

  private static void addSort(String keys, ObjectNode body) {
    ArrayNode sort = body.arrayNode().addAll(SearchBody.oneOrMany(body.path("sort")));
    for (String key : keys.split(",", -1)) {
      int colon = key.lastIndexOf(':');
      if (colon < 0) {
        sort.add(key);
      } else {
        sort.addObject().put(key.substring(0, colon), key.substring(colon + 1));
      }
    }
    body.set("sort", sort);
  }

  private static void moveSource(Map<String, String> options, ObjectNode body) {
    String given = options.remove("_source");
    if (given != null && scalar(given).isBoolean()) {
      body.set("_source", scalar(given));
    } else if (given != null) {
      options.putIfAbsent("_source_includes", given);
    }
    ObjectNode source = body.objectNode();
    for (String kind : List.of("includes", "excludes")) {
      take(options, "_source_" + kind)
          .ifPresent(value -> Stream.of(value.split(",", -1)).forEach(source.putArray(kind)::add));
    }
    if (!source.isEmpty() && body.path("_source").asBoolean(true)) {
      body.set("_source", source);
    }
  }

  /** Only {@code q}, and those that go with it. */
  public static void moveQuery(Map<String, String> options, ObjectNode body) {
    String text = options.remove("q");
    if (text == null) {
      return;
    }
    ObjectNode query = body.putObject("query").putObject("query_string").put("query", text);
    for (String key : OF_QUERY_STRING) {
      String name = key.equals("df") ? "default_field" : key;
      take(options, key).ifPresent(value -> query.set(name, scalar(value)));
    }
  }

  private static Optional<String> take(Map<String, String> options, String key) {
    return Optional.ofNullable(options.remove(key));
  }

  private static JsonNode scalar(String text) {
    if (text.matches("-?\\d{1,9}")) {
      return IntNode.valueOf(Integer.parseInt(text));
    }
    return text.matches("true|false")
        ? BooleanNode.valueOf(text.equals("true"))
        : TextNode.valueOf(text);
  }
}
