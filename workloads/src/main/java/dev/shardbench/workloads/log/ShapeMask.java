package dev.shardbench.workloads.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.search.SearchBody;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What calls of one shape have in common: all but their values, the order of their keys and the
 * exact lengths of their lists.
 */
final class ShapeMask {
  /** Starts the text that stands for a value, which may be private. */
  private static final String VALUE = "?";

  /** Stands for an option, which may differ within a shape but says nothing of the data. */
  private static final TextNode OPTION = TextNode.valueOf("~");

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
          "lang",
          "_source",
          "_source_includes",
          "_source_excludes",
          "docvalue_fields",
          "stored_fields",
          "highlight",
          "collapse",
          "buckets_path",
          "track_total_hits",
          "search_type");

  /** These hold values again, even inside a structure. */
  private static final Set<String> VALUES =
      Set.of("value", "params", "query", "filter", "highlight_query", "_geo_distance");

  private static final Pattern OPTIONS =
      Pattern.compile(
          "from|boost|(shard_)?min_doc_count|offset|time_zone|minimum_should_match|tie_breaker|(phrase_)?slop|fuzziness|(fuzzy_)?(prefix_length|max_expansions)"
              + "|(score|boost|collect)_mode|timeout|terminate_after|precision_threshold|percents|compression|execution_hint|other_bucket_key|analyzer|relation|max_determinized_states|gap_policy|modifier|window_size");

  private static final Pattern HOLDS_NAMES =
      Pattern.compile(
          "params|aggs|aggregations|runtime_mappings|script_fields|span_term|intervals|geo_\\w+|gauss|exp|linear");

  private static final Pattern ESQL_LITERAL =
      Pattern.compile("\"[^\"]*+\"|(?<![\\w.-])(?<!(?i:LIMIT) )\\d[\\d.]*+(?! *+[a-z])");

  /** The first group is the name of a field or a parameter, which is passed over. */
  private static final Pattern SCRIPT_LITERAL =
      Pattern.compile(
          "((?:\\w\\[|(?:containsKey|get|field|\\$)\\()(?:'[^']*+'|\"[^\"]*+\"))|'[^']*+'|\"[^\"]*+\"|(?<![\\w.])\\d[\\w.]*+");

  private ShapeMask() {}

  /** The call's parts, with a mark in place of each value and of each list of values. */
  static ObjectNode of(String endpoint, JsonNode parts) {
    ObjectNode mask = JsonNodeFactory.instance.objectNode();
    parts.forEachEntry((key, part) -> mask.set(key, mask("", part, true, false)));
    JsonNode body = parts.path("body");
    if (endpoint.equals("_query") && body.isObject()) {
      String query = body.path("query").asText();
      mask.withObjectProperty("body")
          .set("query", code(query, ESQL_LITERAL.matcher(query).replaceAll(VALUE)));
    } else if (endpoint.equals("_search/template") && body.isObject()) {
      Stream.of("id", "source")
          .forEach(key -> ShardRewrites.copy(key, body, mask.withObjectProperty("body")));
    }
    return mask;
  }

  /** A word for a part of a mask: a structure such as a size, or the least length of a list. */
  static Optional<String> label(JsonNode mask) {
    String text = mask.asText();
    if (text.matches("\\?\\*[2-9]")) {
      return Optional.of("1" + "0".repeat(text.charAt(2) - '1') + "-up");
    }
    return Optional.of(text).filter(word -> word.matches("[\\w.@-]+"));
  }

  static boolean hasValue(JsonNode mask) {
    return mask.asText().startsWith(VALUE) || mask.valueStream().anyMatch(ShapeMask::hasValue);
  }

  /**
   * Whether the keys under this key are a user's names: of fields, aggregations, buckets or
   * parameters.
   */
  static boolean holdsNames(String key, JsonNode value) {
    if (key.equals("filters")) {
      return !value.has("filters");
    }
    return HOLDS_NAMES.matcher(key).matches()
        ? !key.startsWith("geo_") || !value.has("field")
        : SearchBody.KEYED_BY_FIELD.contains(key)
            && !value.path("field").isTextual()
            && !value.path("script").has("source");
  }

  /** A hash, since a shape's text may be as long as a line. */
  static String key(JsonNode mask) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text(mask).getBytes(UTF_8));
      return Base64.getEncoder().encodeToString(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  private static String text(JsonNode mask) {
    if (mask.isObject()) {
      Map<String, String> members = new TreeMap<>();
      mask.forEachEntry((key, member) -> members.put(key, text(member)));
      return members.toString();
    }
    List<String> items = mask.valueStream().map(ShapeMask::text).toList();
    if (!items.isEmpty() && items.stream().allMatch(items.get(0)::equals)) {
      return "[" + items.get(0) + length(mask) + "]";
    }
    return mask.isArray() ? items.toString() : mask.asText();
  }

  private static String length(JsonNode list) {
    return "*" + Integer.toString(list.size()).length();
  }

  private static JsonNode mask(String key, JsonNode node, boolean masked, boolean keysAreNames) {
    if (node.isObject()) {
      ObjectNode members = JsonNodeFactory.instance.objectNode();
      node.forEachEntry(
          (name, value) ->
              members.set(
                  name,
                  keysAreNames ? mask("", value, true, false) : member(key, name, value, masked)));
      return members;
    }
    if (!node.isArray()) {
      return masked && (node.isTextual() || node.isNumber()) ? TextNode.valueOf(VALUE) : node;
    }
    if (masked && !node.isEmpty() && node.valueStream().allMatch(JsonNode::isValueNode)) {
      return TextNode.valueOf(VALUE + length(node));
    }
    ArrayNode items = JsonNodeFactory.instance.arrayNode();
    node.forEach(item -> items.add(mask(key, item, masked, false)));
    return items;
  }

  private static JsonNode member(String parent, String key, JsonNode value, boolean masked) {
    boolean inScript = parent.endsWith("script");
    if (value.isTextual()
        && (key.endsWith("script") || (inScript && key.matches("source|inline")))) {
      return code(
          value.asText(),
          SCRIPT_LITERAL
              .matcher(value.asText())
              .replaceAll(match -> match.group(1) == null ? VALUE : "$1"));
    }
    if (parent.equals("filters") && key.equals("filters") && value.isObject()) {
      // Kibana names each bucket after what it looks for.
      ObjectNode buckets = (ObjectNode) mask(key, value, true, true);
      return buckets
          .objectNode()
          .set(VALUE, buckets.arrayNode().add(VALUE).addAll(buckets.valueStream().toList()));
    }
    if (masked && !value.isObject() && !parent.equals("ranges") && OPTIONS.matcher(key).matches()) {
      return OPTION;
    }
    boolean isStructure = STRUCTURE.contains(key) || (inScript && key.equals("id"));
    return mask(
        key, value, VALUES.contains(key) || (masked && !isStructure), holdsNames(key, value));
  }

  private static JsonNode code(String text, String withoutLiterals) {
    return TextNode.valueOf(text.equals(withoutLiterals) ? text : VALUE + withoutLiterals);
  }
}
