package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fills {@code "{{name}}"} in a JSON tree with a parameter's value, which stays a value. */
public final class Template {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*([^{}]*?)\\s*}}");

  private Template() {}

  static boolean isPlaceholder(String text) {
    return PLACEHOLDER.matcher(text).matches();
  }

  /** Whether the text has a placeholder among other characters. */
  static boolean spellsOutValue(String text) {
    return !isPlaceholder(text) && PLACEHOLDER.matcher(text).find();
  }

  /** A text that is one placeholder becomes the value. In longer text, the value is spelt out. */
  public static JsonNode fill(JsonNode template, Function<String, JsonNode> values) {
    if (template.isTextual()) {
      Matcher whole = PLACEHOLDER.matcher(template.asText());
      return whole.matches()
          ? values.apply(whole.group(1))
          : TextNode.valueOf(fillText(template.asText(), values));
    }
    if (template.isArray()) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      template.forEach(item -> array.add(fill(item, values)));
      return array;
    }
    if (template.isObject()) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      template.forEachEntry((key, item) -> object.set(fillText(key, values), fill(item, values)));
      return object;
    }
    return template;
  }

  /** A list is spelt with commas, as routing takes it. */
  static String fillText(String template, Function<String, JsonNode> values) {
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(match -> Matcher.quoteReplacement(spell(values.apply(match.group(1)))));
  }

  /** Turns each placeholder into {@code ?} and adds its value to {@code bound}. */
  static String bind(String sql, Function<String, JsonNode> values, List<JsonNode> bound) {
    // Quotes around a placeholder are how people write text in SQL; a bound value needs none.
    return Pattern.compile("('?)" + PLACEHOLDER + "\\1")
        .matcher(sql)
        .replaceAll(
            match -> {
              bound.add(values.apply(match.group(2)));
              return "?";
            });
  }

  static String spell(JsonNode value) {
    return value.isArray()
        ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
        : value.asText();
  }
}
