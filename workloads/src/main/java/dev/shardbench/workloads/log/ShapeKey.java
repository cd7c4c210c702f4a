package dev.shardbench.workloads.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.search.SearchBody;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What calls of one shape have in common: all but their values, the order of their keys and the
 * exact lengths of their lists.
 */
record ShapeKey(PrintedSearch.Loss ignoring) {

  /** What these hold is structure, and not a value. */
  private static final Set<String> STRUCTURE =
      Set.of(
          "field",
          "fields",
          "default_field",
          "path",
          "size",
          "shard_size",
          "k",
          "num_candidates",
          "interval",
          "calendar_interval",
          "fixed_interval",
          "sort",
          "order",
          "type",
          "operator",
          "default_operator",
          "format",
          "source",
          "id",
          "lang",
          "_source",
          "docvalue_fields",
          "stored_fields",
          "highlight",
          "collapse",
          "buckets_path",
          "track_total_hits",
          "search_type");

  /** These hold values again, even inside a structure. */
  private static final Set<String> VALUES =
      Set.of("params", "query", "filter", "highlight_query", "_geo_distance");

  private static final Set<String> NAMED_BY_USER = Set.of("params", "aggs", "aggregations");
  private static final Pattern ESQL_LITERAL =
      Pattern.compile("\"[^\"]*+\"|(?<![\\w.-])(?<!(?i:LIMIT) )\\d[\\d.]*+(?! *+[a-z])");

  /** A hash, since a shape's text may be as long as a line. */
  String of(LoggedCall call) {
    StringBuilder key = new StringBuilder(call.endpoint());
    JsonNode body = call.parts().path("body");
    if (call.endpoint().equals("_query")) {
      key.append(ESQL_LITERAL.matcher(body.path("query").asText()).replaceAll("?"));
    }
    append(call.parts().path("params"), true, false, key);
    if (ignoring == PrintedSearch.Loss.QUERY && body instanceof ObjectNode search) {
      body = search.objectNode().<ObjectNode>setAll(search).without("query");
    }
    append(body, true, false, key);
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(key.toString().getBytes(UTF_8));
      return Base64.getEncoder().encodeToString(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  private void append(JsonNode node, boolean masked, boolean keysAreNames, StringBuilder key) {
    if (node.isObject()) {
      appendMembers(node, masked, keysAreNames, key);
    } else if (node.isArray()) {
      List<String> items = new ArrayList<>();
      for (JsonNode item : node) {
        StringBuilder own = new StringBuilder();
        append(item, masked, false, own);
        items.add(own.toString());
      }
      boolean alike = masked && !items.isEmpty() && items.stream().allMatch(items.get(0)::equals);
      key.append(
          alike ? "[" + items.get(0) + "*" + Integer.toString(items.size()).length() + "]" : items);
    } else {
      key.append(masked && (node.isTextual() || node.isNumber()) ? "?" : node.asText());
    }
  }

  private void appendMembers(
      JsonNode node, boolean masked, boolean keysAreNames, StringBuilder key) {
    List<Map.Entry<String, JsonNode>> members = new ArrayList<>(node.properties());
    members.sort(Map.Entry.comparingByKey());
    key.append('{');
    for (Map.Entry<String, JsonNode> member : members) {
      String name = member.getKey();
      JsonNode value = member.getValue();
      boolean ofFields =
          !keysAreNames
              && SearchBody.KEYED_BY_FIELD.contains(name)
              && !value.path("field").isTextual();
      key.append(name).append(':');
      if (ofFields && name.equals("range") && ignoring == PrintedSearch.Loss.BOUNDS) {
        value.fieldNames().forEachRemaining(key::append);
      } else if (keysAreNames) {
        append(value, true, false, key);
      } else {
        boolean isLookUpId = name.equals("id") && node.has("path");
        boolean isValue =
            VALUES.contains(name) || isLookUpId || (masked && !STRUCTURE.contains(name));
        append(value, isValue, ofFields || NAMED_BY_USER.contains(name), key);
      }
      key.append(',');
    }
    key.append('}');
  }
}
