package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compares two ES|QL tables: columns by name, the sort keys in order, and whole rows in any order.
 */
record EsqlComparison(EsqlAnswer baseline, EsqlAnswer variant, MappedFields fields) {
  private static final int DEFAULT_LIMIT = 1000;
  private static final Place VALUES = Place.of("values");

  void compare(Findings findings) {
    List<String> left = names(baseline);
    List<String> right = names(variant);
    List<String> shared = left.stream().filter(right::contains).toList();
    if (Stream.concat(left.stream(), right.stream())
            .anyMatch(name -> !shared.contains(name) && !fields.isMultiField(name))
        || shared.isEmpty()) {
      findings.differ(Place.of("columns"), left.toString(), right.toString());
      return;
    }
    List<String> keys = sortKeys(baseline).stream().takeWhile(shared::contains).toList();
    if (!sortKeys(baseline).equals(sortKeys(variant))) {
      findings.differ(
          Place.of("sort"), sortKeys(baseline).toString(), sortKeys(variant).toString());
    }
    RowComparison order = comparison(keys);
    List<List<JsonNode>> ours = rows(baseline, keys);
    List<List<JsonNode>> theirs = rows(variant, keys);
    if (ours.size() != theirs.size()) {
      findings.differ(VALUES, ours.size() + " in all", theirs.size() + " in all");
      return;
    }
    if (!order.compareInOrder(VALUES, ours, theirs, findings)) {
      return;
    }
    Findings whole = compareRows(shared, ours.size());
    if (whole.hasDifferences() && mayBeCut(baseline)) {
      int tie = ours.size();
      while (tie > 0 && order.same(ours.get(tie - 1), ours.get(ours.size() - 1))) {
        tie--;
      }
      whole = compareRows(shared, tie);
      whole.skip(
          "Some rows differ where a LIMIT cuts a tie. A SORT that breaks the tie would let them be checked.");
    }
    findings.add(whole);
  }

  private Findings compareRows(List<String> columns, int count) {
    Findings findings = new Findings();
    List<List<JsonNode>> left = rows(baseline, columns).subList(0, count);
    List<List<JsonNode>> right = rows(variant, columns).subList(0, count);
    comparison(columns).compare(VALUES, left, right, findings);
    return findings;
  }

  private RowComparison comparison(List<String> columns) {
    return new RowComparison(
        columns.stream().map(name -> new Rows.Column(name, tolerance(name))).toList());
  }

  /** A double may be a sum of floats. */
  private Tolerance tolerance(String column) {
    JsonNode columns = baseline.response().path("columns");
    String type = columns.path(names(baseline).indexOf(column)).path("type").asText();
    return type.equals("double") ? fields.loosened(Tolerance.floatSum()) : Tolerance.exact();
  }

  private static List<String> names(EsqlAnswer answer) {
    return answer.response().path("columns").findValuesAsText("name");
  }

  private static List<List<JsonNode>> rows(EsqlAnswer answer, List<String> columns) {
    List<Integer> positions = columns.stream().map(names(answer)::indexOf).toList();
    JsonNode rows = answer.response().path("values");
    return rows.valueStream().map(row -> positions.stream().map(row::path).toList()).toList();
  }

  /** The query's commands, with its texts and comments taken out. */
  private static List<String> commands(EsqlAnswer answer) {
    String query = answer.request().path("query").asText().replaceAll("\"[^\"]*\"|//.*", " ");
    return Stream.of(query.split("\\|", -1)).map(String::strip).toList();
  }

  /** Of the last SORT, unless a STATS follows it. */
  private static List<String> sortKeys(EsqlAnswer answer) {
    List<String> keys = new ArrayList<>();
    for (String command : commands(answer)) {
      if (command.matches("(?is)SORT\\s.*")) {
        keys.clear();
        for (String key : command.substring("SORT".length()).split(",", -1)) {
          String name = key.strip().replaceFirst("(?is)(\\s+(ASC|DESC))?(\\s+NULLS\\s+\\w+)?$", "");
          keys.add(name.replace("`", ""));
        }
      } else if (command.matches("(?is)STATS\\s.*")) {
        keys.clear();
      }
    }
    return keys;
  }

  /** A LIMIT that rows were taken from before the end may have cut them too. */
  private static boolean mayBeCut(EsqlAnswer answer) {
    int rows = answer.response().path("values").size();
    boolean limited = false;
    for (String command : commands(answer)) {
      Matcher limit = Pattern.compile("(?is)LIMIT\\s+(\\d{1,9})?.*").matcher(command);
      if (limit.matches()
          ? limit.group(1) == null || rows >= Integer.parseInt(limit.group(1))
          : limited && command.matches("(?is)(STATS|WHERE)\\s.*")) {
        return true;
      }
      limited |= limit.matches();
    }
    return !limited && rows >= DEFAULT_LIMIT;
  }
}
