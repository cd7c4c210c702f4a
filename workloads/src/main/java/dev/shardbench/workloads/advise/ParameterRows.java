package dev.shardbench.workloads.advise;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.operation.Template;
import dev.shardbench.workloads.run.ParameterSequence;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The rows of a parameter that belongs to one request, as those of a log do. Rules see that
 * request's body for each row, so they can change what a placeholder stands for.
 */
final class ParameterRows {
  private final String parameter;
  private final List<ObjectNode> rows;

  ParameterRows(String parameter, List<JsonNode> rows) {
    this.parameter = parameter;
    this.rows = rows.stream().<ObjectNode>map(JsonNode::deepCopy).toList();
  }

  /**
   * Empty unless the request's placeholders are all columns of one parameter that no other request
   * has.
   */
  static Optional<ParameterRows> of(
      Request request, Experiment experiment, ParameterSequence sequence) {
    Function<Request, Set<String>> used =
        each ->
            each.parameters().stream()
                .map(name -> Parameter.nameIn(name, experiment.parameters().keySet()))
                .collect(Collectors.toSet());
    String name = used.apply(request).stream().findFirst().orElse("");
    boolean own =
        used.apply(request).size() == 1
            && !request.parameters().contains(name)
            && requireNonNull(experiment.parameters().get(name)).count() == null
            && experiment.requests().stream()
                    .filter(each -> used.apply(each).contains(name))
                    .count()
                == 1;
    List<JsonNode> rows = own ? sequence.rows(name) : List.of();
    boolean complete =
        !rows.isEmpty()
            && rows.stream()
                .allMatch(
                    row ->
                        request.parameters().stream()
                            .allMatch(each -> row.hasNonNull(each.substring(name.length() + 1))));
    return complete ? Optional.of(new ParameterRows(name, rows)) : Optional.empty();
  }

  String parameter() {
    return parameter;
  }

  List<JsonNode> rows() {
    return List.copyOf(rows);
  }

  List<JsonNode> fill(JsonNode template) {
    return rows.stream()
        .map(
            row ->
                Template.fill(
                    template,
                    placeholder -> row.get(placeholder.substring(parameter.length() + 1))))
        .toList();
  }

  /**
   * The reverse of {@link #fill}. It adds a column wherever the bodies differ in a way that none
   * has.
   */
  JsonNode template(List<JsonNode> bodies, String name) {
    JsonNode first = bodies.get(0);
    boolean constant = bodies.stream().allMatch(first::equals);
    Optional<String> known =
        rows.get(0)
            .propertyStream()
            .map(Map.Entry::getKey)
            .filter(
                column ->
                    IntStream.range(0, rows.size())
                        .allMatch(row -> bodies.get(row).equals(rows.get(row).get(column))))
            .findFirst();
    if (known.isPresent() && (!constant || first.isTextual())) {
      return placeholder(known.get());
    }
    if (constant && first.isValueNode() && !first.asText().contains("{{")) {
      return first;
    }
    boolean alike =
        bodies.stream()
            .allMatch(
                each -> each.getNodeType() == first.getNodeType() && each.size() == first.size());
    if (alike && first.isArray()) {
      ArrayNode items = rows.get(0).arrayNode();
      IntStream.range(0, first.size())
          .forEach(
              i -> items.add(template(bodies.stream().map(each -> each.get(i)).toList(), name)));
      return items;
    }
    if (alike
        && first.isObject()
        && first.propertyStream().allMatch(member -> canDiffer(bodies, member.getKey()))) {
      ObjectNode members = rows.get(0).objectNode();
      first
          .fieldNames()
          .forEachRemaining(
              key ->
                  members.set(
                      key, template(bodies.stream().map(each -> each.get(key)).toList(), key)));
      return members;
    }
    String word = name.replaceAll("\\W", "_") + "_";
    String column =
        IntStream.iterate(2, number -> number + 1)
            .mapToObj(number -> word + number)
            .filter(each -> !rows.get(0).has(each))
            .findFirst()
            .orElseThrow();
    IntStream.range(0, rows.size()).forEach(row -> rows.get(row).set(column, bodies.get(row)));
    return placeholder(column);
  }

  /** A row cannot hold a null. */
  private static boolean canDiffer(List<JsonNode> objects, String key) {
    return !key.contains("{{")
        && (objects.stream().allMatch(each -> each.hasNonNull(key))
            || objects.stream().allMatch(each -> each.path(key).isNull()));
  }

  private JsonNode placeholder(String column) {
    return TextNode.valueOf("{{" + parameter + "." + column + "}}");
  }
}
