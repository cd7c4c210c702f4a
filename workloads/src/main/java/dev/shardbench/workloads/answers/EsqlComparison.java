package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Compares two ES|QL tables: columns by name, the sort keys in order, and whole rows in any order.
 */
final class EsqlComparison {
  private static final Place VALUES = Place.of("values");

  private final EsqlAnswer baseline;
  private final EsqlAnswer variant;
  private final MappedFields fields;
  private final EsqlQuery baselineQuery;
  private final EsqlQuery variantQuery;

  EsqlComparison(EsqlAnswer baseline, EsqlAnswer variant, MappedFields fields) {
    this.baseline = baseline;
    this.variant = variant;
    this.fields = fields;
    baselineQuery = baseline.query();
    variantQuery = variant.query();
  }

  void compare(Findings findings) {
    List<String> left = baseline.columnNames();
    List<String> right = variant.columnNames();
    List<String> shared = left.stream().filter(right::contains).toList();
    if (Stream.concat(left.stream(), right.stream())
            .anyMatch(name -> !shared.contains(name) && !fields.isMultiField(name))
        || shared.isEmpty()) {
      findings.differ(Place.of("columns"), left.toString(), right.toString());
      return;
    }
    if (!baselineQuery.sortKeys().equals(variantQuery.sortKeys())) {
      findings.differ(
          Place.of("sort"),
          baselineQuery.sortKeys().toString(),
          variantQuery.sortKeys().toString());
    }
    Findings found = compareTables(shared);
    if (found.hasDifferences() && baselineQuery.rowsVary() && variantQuery.rowsVary()) {
      findings.skip(
          "The rows differ, and may: the query samples rows, or goes on with those that a LIMIT or an estimate has picked.");
      return;
    }
    List<String> steady = shared.stream().filter(name -> !varies(name)).toList();
    if (found.hasDifferences() && steady.size() < shared.size()) {
      found = compareTables(steady);
      found.skip(
          "Some columns differ that are estimated, sampled or depend on the order of the rows.");
    }
    findings.add(found);
  }

  private boolean varies(String name) {
    return baselineQuery.column(name).varies() && variantQuery.column(name).varies();
  }

  private Findings compareTables(List<String> columns) {
    Findings findings = new Findings();
    Map<String, String> names = new HashMap<>();
    columns.forEach(name -> names.put(EsqlQuery.key(name), name));
    List<String> sorted =
        baselineQuery.sortKeys().stream().takeWhile(names::containsKey).map(names::get).toList();
    // Rows whose estimates are close may swap, so the keys after an estimate have no order.
    long exact = sorted.stream().takeWhile(name -> baselineQuery.column(name).isExact()).count();
    List<String> keys = sorted.stream().limit(exact + 1).toList();
    RowComparison order = comparison(keys);
    List<List<JsonNode>> ours = rows(baseline, keys);
    List<List<JsonNode>> theirs = rows(variant, keys);
    if (ours.size() != theirs.size()) {
      findings.differ(VALUES, ours.size() + " in all", theirs.size() + " in all");
      return findings;
    }

    if (!order.compareInOrder(VALUES, ours, theirs, findings)) {
      return findings;
    }
    Findings whole = compareRows(columns, ours.size());
    if (whole.hasDifferences() && baselineQuery.mayBeCut(ours.size())) {
      int tie = ours.size();
      while (tie > 0 && order.same(ours.get(tie - 1), ours.get(ours.size() - 1))) {
        tie--;
      }
      whole = compareRows(columns, tie);
      whole.skip(
          "Some rows differ where a LIMIT cuts a tie. A SORT that breaks the tie would let them be checked.");
    }
    return whole;
  }

  private Findings compareRows(List<String> columns, int count) {
    Findings findings = new Findings();
    if (!columns.isEmpty()) {
      List<List<JsonNode>> left = rows(baseline, columns).subList(0, count);
      List<List<JsonNode>> right = rows(variant, columns).subList(0, count);
      comparison(columns).compare(VALUES, left, right, findings);
    }
    return findings;
  }

  private RowComparison comparison(List<String> columns) {
    return new RowComparison(
        columns.stream().map(name -> new Rows.Column(name, tolerance(name))).toList());
  }

  /** A double may be a sum of floats. Of two different estimates the stricter tolerance applies. */
  private Tolerance tolerance(String column) {
    Tolerance one = baselineQuery.column(column).estimate();
    Tolerance other = variantQuery.column(column).estimate();
    if (one != null && other != null) {
      return fields.loosened(new Tolerance.Both(one, other));
    }
    JsonNode columns = baseline.response().path("columns");
    String type = columns.path(baseline.columnNames().indexOf(column)).path("type").asText();
    return type.equals("double") ? fields.loosened(Tolerance.floatSum()) : Tolerance.exact();
  }

  private static List<List<JsonNode>> rows(EsqlAnswer answer, List<String> columns) {
    List<Integer> positions = columns.stream().map(answer.columnNames()::indexOf).toList();
    JsonNode rows = answer.response().path("values");
    return rows.valueStream()
        .map(row -> positions.stream().map(row::path).map(EsqlComparison::sorted).toList())
        .toList();
  }

  /** The values of one cell have no order, whether they are a field's or those of VALUES. */
  private static JsonNode sorted(JsonNode cell) {
    return cell.isArray()
        ? JsonNodeFactory.instance
            .arrayNode()
            .addAll(cell.valueStream().sorted(Comparator.comparing(JsonNode::toString)).toList())
        : cell;
  }
}
