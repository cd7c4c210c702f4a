package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A shape's call with a placeholder wherever its sampled calls differ, and a row of values for each
 * of them.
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

  /** None if there is no placeholder. */
  List<ObjectNode> rows() {
    return rows.get(0).isEmpty() ? List.of() : rows;
  }

  /** {@code values} holds what each call has in this place. */
  JsonNode of(List<JsonNode> values, String column) {
    JsonNode first = values.get(0);
    // Text in braces would be taken for a placeholder, but a row's value never is.
    if (values.stream().allMatch(first::equals) && !first.toString().contains("{{")) {
      return first;
    }
    boolean alike =
        values.stream()
            .allMatch(
                value ->
                    value.getNodeType() == first.getNodeType() && value.size() == first.size());
    if (alike
        && first.isObject()
        && first
            .propertyStream()
            .allMatch(
                member ->
                    canDiffer(values, value -> value.path(member.getKey()))
                        && !member.getKey().contains("{{"))) {
      ObjectNode template = JsonNodeFactory.instance.objectNode();
      first.forEachEntry(
          (key, unused) ->
              template.set(
                  key,
                  of(
                      values.stream().map(value -> value.get(key)).toList(),
                      PLAIN_KEY.matcher(key).matches() && !column.equals("body")
                          ? column
                          : BOUND.matcher(key).matches() ? column + "_" + key : key)));
      return template;
    }
    if (alike
        && first.isArray()
        && values.stream().flatMap(JsonNode::valueStream).allMatch(JsonNode::isObject)) {
      return JsonNodeFactory.instance
          .arrayNode()
          .addAll(
              IntStream.range(0, first.size())
                  .mapToObj(i -> of(values.stream().map(value -> value.get(i)).toList(), column))
                  .toList());
    }
    String name = ShapeNames.unique(ShapeNames.word(column), rows.get(0)::has);
    for (int i = 0; i < rows.size(); i++) {
      rows.get(i).set(name, values.get(i));
    }
    return TextNode.valueOf("{{" + parameter + "." + name + "}}");
  }

  /** A row can hold neither a null nor a missing value. */
  private static boolean canDiffer(List<JsonNode> values, UnaryOperator<JsonNode> member) {
    return values.stream().map(member).allMatch(JsonNode::isNull)
        || values.stream().map(member).noneMatch(value -> value.isNull() || value.isMissingNode());
  }
}
