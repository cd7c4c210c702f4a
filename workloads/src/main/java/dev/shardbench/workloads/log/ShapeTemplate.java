package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A shape's call with a placeholder for each value and wherever else its sampled calls differ, and
 * a row for each of them.
 */
final class ShapeTemplate {
  private static final Pattern PLAIN_KEY = Pattern.compile("value|query|values");
  private static final Pattern BOUND = Pattern.compile("[gl]te?");

  private final String parameter;
  private final List<ObjectNode> rows;

  ShapeTemplate(String parameter, int calls) {
    this.parameter = parameter;
    rows = Stream.generate(JsonNodeFactory.instance::objectNode).limit(calls).toList();
  }

  /** None if there is no placeholder, and one if all calls are the same. */
  List<ObjectNode> rows() {
    ObjectNode first = rows.get(0);
    return first.isEmpty()
        ? List.of()
        : rows.stream().allMatch(first::equals) ? List.of(first) : rows;
  }

  /**
   * {@code values} holds what each call has in this place, and {@code mask} is that of the first.
   */
  JsonNode of(List<JsonNode> values, JsonNode mask, String column) {
    JsonNode first = values.get(0);
    // Text in braces would be taken for a placeholder, but a row's value never is.
    if (values.stream().allMatch(first::equals)
        && !ShapeMask.hasValue(mask)
        && !first.toString().contains("{{")) {
      return first;
    }
    boolean alike =
        values.stream()
            .allMatch(
                each -> each.getNodeType() == first.getNodeType() && each.size() == first.size());
    if (alike
        && first.isObject()
        && first
            .propertyStream()
            .allMatch(member -> mask.has(member.getKey()) && canDiffer(values, member.getKey()))) {
      ObjectNode template = JsonNodeFactory.instance.objectNode();
      for (Map.Entry<String, JsonNode> member : first.properties()) {
        String key = member.getKey();
        template.set(key, of(members(values, key), mask.path(key), memberColumn(column, key)));
      }
      return template;
    }
    if (alike
        && first.isArray()
        && values.stream().flatMap(JsonNode::valueStream).allMatch(JsonNode::isObject)) {
      ArrayNode template = JsonNodeFactory.instance.arrayNode();
      for (int i = 0; i < first.size(); i++) {
        int position = i;
        template.add(
            of(values.stream().map(value -> value.get(position)).toList(), mask.path(i), column));
      }
      return template;
    }
    String name = ShapeNames.unique(ShapeNames.word(column), rows.get(0)::has);
    for (int i = 0; i < rows.size(); i++) {
      rows.get(i).set(name, values.get(i));
    }
    return TextNode.valueOf("{{" + parameter + "." + name + "}}");
  }

  private static String memberColumn(String column, String key) {
    if (PLAIN_KEY.matcher(key).matches() && !column.equals("body")) {
      return column;
    }
    return BOUND.matcher(key).matches() ? column + "_" + key : key;
  }

  private static List<JsonNode> members(List<JsonNode> objects, String key) {
    return objects.stream().map(object -> object.path(key)).toList();
  }

  /** A row can hold neither a null nor a missing value, and a key must not be in braces. */
  private static boolean canDiffer(List<JsonNode> objects, String key) {
    return !key.contains("{{")
        && (members(objects, key).stream().allMatch(JsonNode::isNull)
            || objects.stream().allMatch(object -> object.hasNonNull(key)));
  }
}
