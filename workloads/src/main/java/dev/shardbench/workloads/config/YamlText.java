package dev.shardbench.workloads.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes JSON trees as YAML for people to edit. */
public final class YamlText {
  /** Text that YAML cannot take for anything else. */
  private static final Pattern PLAIN =
      Pattern.compile("(?i)(?!(null|true|false)$)(\\.\\./)*[a-z_][\\w./-]*");

  /** What JSON leaves as it is, and YAML forbids or takes for a line break; and half a pair. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029\\ufeff\\ufffe\\uffff\\p{Cs}]");

  private static final int MAX_LINE = 100;

  private YamlText() {}

  /**
   * A map with a line for each entry. One that holds fields, or is too long for a line, has lines
   * of its own.
   */
  public static String block(JsonNode map, String indent) {
    List<String> lines = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : map.properties()) {
      JsonNode value = entry.getValue();
      boolean ownLines =
          value.isObject()
              && (entry.getKey().equals("properties")
                  || value.has("properties")
                  || flow(value).length() > MAX_LINE);
      String text = ownLines ? "\n" + block(value, indent + "  ") : " " + flow(value);
      lines.add(indent + quote(entry.getKey()) + ":" + text);
    }
    return lines.isEmpty() ? indent + "{}" : String.join("\n", lines);
  }

  public static String flow(JsonNode value) {
    if (value.isObject()) {
      return value
          .propertyStream()
          .map(entry -> quote(entry.getKey()) + ": " + flow(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value.isArray()) {
      return value.valueStream().map(YamlText::flow).collect(Collectors.joining(", ", "[", "]"));
    }
    return value.isTextual() ? quote(value.asText()) : value.toString();
  }

  public static String quote(String text) {
    return PLAIN.matcher(text).matches() ? text : escaped(TextNode.valueOf(text).toString());
  }

  /** The same JSON, which a YAML parser can read and UTF-8 can hold. */
  public static String escaped(String json) {
    return UNPRINTABLE
        .matcher(json)
        .replaceAll(
            match -> String.format(Locale.ROOT, "\\\\u%04x", (int) match.group().charAt(0)));
  }

  /** One line, whatever the text holds. */
  public static String comment(String text) {
    return "# " + escaped(text.replaceAll("\\p{Cntrl}", " ")) + "\n";
  }
}
