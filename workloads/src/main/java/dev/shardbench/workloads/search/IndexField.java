package dev.shardbench.workloads.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes the {@code _index} field behave as if indices had no {@code prefix} in front of their
 * names. All have the same one, so it changes no order.
 */
public record IndexField(String prefix) {
  static final String NAME = "_index";
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Where a clause that is written out has its value. */
  private static final List<String> VALUE_KEYS = List.of("value", "query", "wildcard", "terms");

  private static final Pattern DOC_VALUES =
      Pattern.compile(
          "\\bdoc(?:\\._index\\b|\\[\\s*(['\"])_index\\1\\s*]|\\.get\\((['\"])_index\\2\\))(?<value>\\.value\\b|\\.getValue\\(\\))?");
  private static final Pattern OTHER_VALUE =
      Pattern.compile(
          "\\bfield\\((['\"])_index\\1\\)\\.get\\([^()]*\\)|\\$\\((['\"])_index\\2,[^()]*\\)");
  private static final Pattern ESQL_COMPARISON =
      Pattern.compile(
          "\\b_index\\s*(?:[=!]=|[<>]=?|(?i:(?:NOT\\s+)?(?:LIKE|IN)))\\s*(?:\"[^\"]*\"|\\([^()]*\\))");

  /**
   * A copy of any call's body, with the prefix before each value that is compared with the field.
   *
   * @throws IllegalArgumentException for a use that the prefix would change
   */
  public JsonNode inRequest(JsonNode body) {
    JsonNode copy = body.deepCopy();
    if (copy.path("query").isTextual()) {
      Matcher comparisons = ESQL_COMPARISON.matcher(copy.path("query").asText());
      String query =
          comparisons.replaceAll(
              each ->
                  Matcher.quoteReplacement(
                      each.group().replaceAll("\"([^\"]*)\"", "\"" + prefix + "$1\"")));
      ((ObjectNode) copy).put("query", query);
    }
    visit(copy);
    return copy;
  }

  /** The text without the prefix before any of these names. */
  public String inReply(String text, Collection<String> names) {
    String anyName = names.stream().map(Pattern::quote).collect(Collectors.joining("|"));
    return text.replaceAll(Pattern.quote(prefix) + "(?=" + anyName + ")", "");
  }

  /** Inner parts come first, so that nothing that was rewritten is visited. */
  private void visit(JsonNode node) {
    node.forEach(this::visit);
    if (!(node instanceof ObjectNode object)) {
      return;
    }
    for (Map.Entry<String, JsonNode> member : List.copyOf(object.properties())) {
      String key = member.getKey();
      if (key.endsWith("script") && member.getValue().isTextual()) {
        object.put(key, script(member.getValue().asText()));
      } else if (member.getValue() instanceof ObjectNode settings) {
        rewrite(object, key, settings);
      }
    }
    List<JsonNode> sort = SearchBody.oneOrMany(object.path("sort"));
    List<String> keys = new ArrayList<>();
    for (JsonNode each : sort) {
      keys.addAll(
          each.isTextual()
              ? List.of(each.asText())
              : each.propertyStream().map(Map.Entry::getKey).toList());
    }
    if (object.get("search_after") instanceof ArrayNode after && after.has(keys.indexOf(NAME))) {
      after.set(keys.indexOf(NAME), prefixed(after.get(keys.indexOf(NAME))));
    }
  }

  private void rewrite(ObjectNode parent, String type, ObjectNode settings) {
    if (SearchBody.KEYED_BY_FIELD.contains(type) && settings.has(NAME)) {
      if (settings.get(NAME) instanceof ObjectNode writtenOut) {
        refuseIf(writtenOut.has("path"), "a terms look-up");
        VALUE_KEYS.forEach(key -> addPrefix(writtenOut, key));
      } else {
        addPrefix(settings, NAME);
      }
    } else if (type.endsWith("terms") && settings.path("field").asText().equals(NAME)) {
      terms(settings);
    } else if (type.endsWith("script") && settings.path("source").isTextual()) {
      settings.put("source", script(settings.path("source").asText()));
    } else if (type.equals("composite") && settings.get("after") instanceof ObjectNode after) {
      settings
          .path("sources")
          .valueStream()
          .flatMap(JsonNode::propertyStream)
          .filter(source -> isPlainTerms(source.getValue().path("terms")))
          .forEach(source -> addPrefix(after, source.getKey()));
    } else if (settings.path("query").isTextual()) {
      rewriteText(parent, type, settings);
    }
  }

  private static boolean isPlainTerms(JsonNode settings) {
    return settings.path("field").asText().equals(NAME) && !settings.has("script");
  }

  private void terms(ObjectNode settings) {
    if (!isPlainTerms(settings)) {
      // A value script is given the name, and what it returns needs no prefix.
      ObjectNode holder = settings.get("script") instanceof ObjectNode script ? script : settings;
      String key = holder.has("source") ? "source" : "script";
      refuseIf(!holder.path(key).isTextual(), "a stored script");
      holder.put(key, holder.path(key).asText().replaceAll("\\b_value\\b", "$0" + withoutPrefix()));
      return;
    }
    for (String key : List.of("include", "exclude")) {
      refuseIf(settings.path(key).isObject(), "partitions");
      if (settings.path(key).isTextual()) {
        settings.put(key, "\"" + prefix + "\"(" + settings.path(key).asText() + ")");
      } else {
        addPrefix(settings, key);
      }
    }
  }

  /** The clauses that search one text in a list of fields, and the one that holds another. */
  private void rewriteText(ObjectNode parent, String type, ObjectNode clause) {
    String text = clause.path("query").asText();
    List<JsonNode> fields =
        SearchBody.oneOrMany(clause.path(clause.has("fields") ? "fields" : "default_field"));
    List<JsonNode> own =
        fields.stream().filter(field -> field.asText().matches(NAME + "(\\^.*)?")).toList();
    List<JsonNode> others = fields.stream().filter(field -> !own.contains(field)).toList();
    boolean mixed = !own.isEmpty() && !others.isEmpty();
    if (type.equals("query_string")) {
      clause.put("query", new QueryText(prefix).full(text, !own.isEmpty(), mixed));
    } else if (type.equals("simple_query_string") && !own.isEmpty()) {
      refuseIf(mixed, "other fields in a simple_query_string");
      clause.put("query", new QueryText(prefix).simple(text));
    } else if (type.equals("multi_match") && mixed) {
      ObjectNode onIndex =
          clause.objectNode().put("query", prefix + text).set("boost", clause.get("boost"));
      onIndex.removeIf(JsonNode::isNull).putArray("fields").addAll(own);
      clause.putArray("fields").addAll(others);
      boolean adds = clause.path("type").asText().matches("most_fields|bool_prefix");
      ObjectNode either = parent.removeAll().putObject("dis_max");
      ArrayNode queries =
          either
              .put("tie_breaker", clause.path("tie_breaker").asDouble(adds ? 1 : 0))
              .putArray("queries");
      Stream.of(clause, onIndex).forEach(each -> queries.addObject().set(type, each));
    } else if (type.equals("multi_match") && !own.isEmpty()) {
      addPrefix(clause, "query");
    } else if (type.equals("wrapper")) {
      try {
        JsonNode wrapped = JSON.readTree(Base64.getDecoder().decode(text));
        clause.put(
            "query",
            Base64.getEncoder().encodeToString(JSON.writeValueAsBytes(inRequest(wrapped))));
      } catch (IOException e) {
        throw new IllegalArgumentException("a wrapper query holds no JSON", e);
      }
    }
  }

  private String script(String source) {
    String name = "doc['_index'].value" + withoutPrefix();
    Matcher uses = DOC_VALUES.matcher(source);
    // A list stands in for the doc values, where they are not asked for their one value.
    String rewritten =
        uses.replaceAll(use -> uses.group("value") == null ? "[" + name + "]" : name);
    return OTHER_VALUE.matcher(rewritten).replaceAll("$0" + withoutPrefix());
  }

  private String withoutPrefix() {
    return ".substring(" + prefix.length() + ")";
  }

  private void addPrefix(ObjectNode object, String key) {
    if (object.hasNonNull(key)) {
      object.set(key, prefixed(object.get(key)));
    }
  }

  private JsonNode prefixed(JsonNode value) {
    return value.isArray()
        ? JSON.createArrayNode().addAll(value.valueStream().map(this::prefixed).toList())
        : TextNode.valueOf(prefix + value.asText());
  }

  private static void refuseIf(boolean unsupported, String use) {
    if (unsupported) {
      throw new IllegalArgumentException(
          "_index does not go with "
              + use
              + " on an index that Shardbench loads, which has another name on the server");
    }
  }
}
