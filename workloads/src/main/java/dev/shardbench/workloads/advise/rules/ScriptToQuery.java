package dev.shardbench.workloads.advise.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import dev.shardbench.reports.run.Advice;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A script query that only compares fields with values becomes {@code term} and {@code range}
 * clauses.
 */
final class ScriptToQuery extends Rewrite.OfClauses {
  private static final String DOC = "doc\\[['\"]([^'\"]+)['\"]]";
  private static final Pattern HAS_VALUE =
      Pattern.compile(
          DOC
              + "\\.(?:size\\(\\)|length)\\s*(?:>|!=)\\s*0|!\\s*"
              + DOC
              + "\\.(?:empty|isEmpty\\(\\))");
  private static final Pattern COMPARISON =
      Pattern.compile(DOC + "\\.(?:value|getValue\\(\\))\\s*(==|!=|<=|>=|<|>)\\s*(.+)");
  private static final Pattern OPERAND =
      Pattern.compile(
          "params(?:\\.(?<name>\\w+)|\\[['\"](?<key>\\w+)['\"]])|(?<quote>['\"])(?<text>[^'\"\\\\]*)\\k<quote>"
              + "|(?<number>-?(?:0|[1-9]\\d*)(?:\\.\\d+)?)[lLdD]?|(?<flag>true|false)|(?<placeholder>\\{\\{[^{}]+}})");
  private static final Map<String, String> BOUNDS =
      Map.of("<", "lt", "<=", "lte", ">", "gt", ">=", "gte");

  /** Beyond these, a server refuses the value, or a script compares it inexactly. */
  private static final Map<String, Double> LIMITS =
      Map.of("byte", 0x1p7, "short", 0x1p15, "integer", 0x1p31, "long", 0x1p53);

  ScriptToQuery() {
    super(
        "script-to-query",
        "Replace the script query by term and range clauses",
        "The clauses match the documents whose smallest value passes the test, which is the value that the script reads.");
  }

  @Override
  Optional<Edit> edit(Clause clause) {
    if (!clause.type().equals("script")) {
      return Optional.empty();
    }
    JsonNode script = clause.body().path("script");
    String source =
        script.path("source").asText(script.asText()).strip().replaceAll("^return\\s+|\\s*;$", "");
    List<String> tests = Stream.of(source.split("&&", -1)).map(String::strip).toList();
    Set<String> compared =
        tests.stream()
            .map(COMPARISON::matcher)
            .filter(Matcher::matches)
            .map(test -> test.group(1))
            .collect(Collectors.toSet());
    ObjectNode bool = Json.object();
    Terms terms =
        Terms.NONE.onlyIf(
            script.path("lang").asText("painless").equals("painless"),
            "its script is not in Painless");
    for (String test : tests) {
      Matcher guard = HAS_VALUE.matcher(test);
      Matcher comparison = COMPARISON.matcher(test);
      String name =
          guard.matches()
              ? requireNonNullElse(guard.group(1), guard.group(2))
              : comparison.matches() ? comparison.group(1) : "";
      Field field =
          clause
              .search()
              .field(name)
              .filter(
                  each -> each.type().matches(Fields.EXACT) && each.isInNested() == clause.nested())
              .orElse(null);
      JsonNode value =
          comparison.matches()
              ? operand(comparison.group(3), script.path("params"))
              : BooleanNode.TRUE;
      if (field == null || value.isMissingNode()) {
        return Optional.of(
            new Edit(
                clause.json(),
                Terms.NONE.onlyIf(
                    false, "its script does more than compare mapped fields with values")));
      }
      if (comparison.matches()) {
        terms = terms.and(compare(clause, field, comparison.group(2), value, bool));
      } else if (!compared.contains(name)) {
        bool.withArrayProperty(Bool.FILTER).add(Json.exists(name));
      }
    }
    JsonNode filters = bool.path(Bool.FILTER);
    JsonNode filter =
        bool.size() == 1 && filters.size() == 1 ? filters.get(0) : Json.of("bool", bool);
    return Optional.of(new Edit(Json.constantScore(filter, clause.body()), terms));
  }

  private static JsonNode operand(String code, JsonNode params) {
    Matcher operand = OPERAND.matcher(code);
    if (!operand.matches()) {
      return MissingNode.getInstance();
    }
    if (operand.group("number") != null) {
      BigDecimal number = new BigDecimal(operand.group("number"));
      return number.scale() == 0
          ? BigIntegerNode.valueOf(number.toBigInteger())
          : DecimalNode.valueOf(number);
    }
    if (operand.group("flag") != null) {
      return BooleanNode.valueOf(code.equals("true"));
    }
    return code.startsWith("params")
        ? params.path(requireNonNullElse(operand.group("name"), operand.group("key")))
        : TextNode.valueOf(requireNonNullElse(operand.group("text"), code));
  }

  /**
   * Adds the clauses of one comparison. Where a document may have several values, they rule out a
   * smaller one.
   */
  private static Terms compare(
      Clause clause, Field field, String operator, JsonNode value, ObjectNode bool) {
    Search search = clause.search();
    Advice.Condition condition = search.setup().singleValued(field.name());
    boolean single =
        operator.startsWith("<")
            || (condition.shown()
                && !clause.nested()
                && search.setup().holdsAsWritten(field)
                && !search.setup().facts().tally(search.indices(), field).several());
    ObjectNode passes = operator.equals("!=") ? Json.object() : bool;
    boolean equality = !BOUNDS.containsKey(operator);
    passes
        .withArrayProperty(Bool.FILTER)
        .add(
            equality
                ? Json.of("term", Json.of(field.name(), value))
                : range(field, requireNonNull(BOUNDS.get(operator)), value));
    if (!single) {
      passes
          .withArrayProperty(Bool.MUST_NOT)
          .add(range(field, operator.equals(">") ? "lte" : "lt", value));
    }
    if (operator.equals("!=")) {
      bool.withArrayProperty(Bool.FILTER).add(Json.exists(field.name()));
      bool.withArrayProperty(Bool.MUST_NOT).add(Json.of("bool", passes));
    }
    Terms terms =
        Terms.NONE
            .onlyIf(
                search.values(value).stream().allMatch(each -> fits(field.type(), each, equality)),
                "a clause would not compare that value as its script does")
            .onlyIf(
                !field.definition().has("normalizer"),
                "a clause would normalize the value, and its script does not")
            .onlyIf(!search.highlights(field), "the new clause would be highlighted");
    return single && !operator.startsWith("<") ? terms.needing(condition) : terms;
  }

  private static JsonNode range(Field field, String bound, JsonNode value) {
    return Json.of("range", Json.of(field.name(), Json.of(bound, value)));
  }

  private static boolean fits(String type, JsonNode value, boolean equality) {
    return switch (type) {
      case "keyword" -> equality && value.isTextual();
      case "boolean" -> equality && value.isBoolean();
      case "double" -> value.isNumber();
      case "float" -> value.isNumber() && value.floatValue() == value.doubleValue();
      default ->
          value.isNumber() && Math.abs(value.doubleValue()) + 1 < LIMITS.getOrDefault(type, 0.0);
    };
  }
}
