package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Compares SQL's rows with another answer, which stands on the baseline's side of the findings. */
final class SqlComparison {
  private static final String ROWS = "rows";

  private final JsonNode table;
  private final MappedFields fields;
  private final Findings findings = new Findings();

  private SqlComparison(JsonNode table, MappedFields fields) {
    this.table = table;
    this.fields = fields;
  }

  static void compareTables(JsonNode baseline, JsonNode variant, Findings findings) {
    if (baseline.path("columns").size() != variant.path("columns").size()) {
      findings.differ("columns", baseline.path("columns"), variant.path("columns"));
      return;
    }
    try {
      List<List<JsonNode>> left = Rows.ofSql(baseline);
      List<List<JsonNode>> right = Rows.ofSql(variant);
      List<Rows.Column> columns = new ArrayList<>();
      for (JsonNode name : baseline.path("columns")) {
        int column = columns.size();
        boolean floating =
            Stream.concat(left.stream(), right.stream())
                .anyMatch(row -> row.get(column).isFloatingPointNumber());
        columns.add(
            new Rows.Column(name.asText(), floating ? Tolerance.doubleSum() : Tolerance.exact()));
      }
      new RowComparison(columns).compare(ROWS, left, right, findings);
    } catch (Rows.NotTabular e) {
      findings.note(String.valueOf(e.getMessage()));
    }
  }

  static Findings compare(Answer other, JsonNode table, MappedFields fields) {
    SqlComparison comparison = new SqlComparison(table, fields);
    JsonNode request = other.request();
    try {
      if (other.isSelect()) {
        comparison.compareRows(
            new PathRows(fields).ofSelect(new Select(request), other.response().path("data")));
      } else if (request.path("size").asInt(-1) == 0
          || !new Aggregation(request).children().isEmpty()) {
        comparison.compareBuckets(BucketRows.of(request, other.exact(), fields));
      } else {
        comparison.compareHits(new HitList(request, other.response().path("hits")));
      }
    } catch (Rows.NotTabular e) {
      comparison.findings.note(String.valueOf(e.getMessage()));
    }
    return comparison.findings;
  }

  private void compareBuckets(Rows rows) {
    int width = rows.columns().size();
    boolean metricsAlone =
        width > 1
            && rows.columns().get(0).equals(BucketRows.COUNT)
            && table.path("columns").size() == width - 1;
    compareRows(
        metricsAlone
            ? new Rows(
                rows.columns().subList(1, width),
                rows.cells().stream().map(row -> row.subList(1, width)).toList())
            : rows);
  }

  private void compareRows(Rows rows) {
    if (hasColumns(rows.columns())) {
      new RowComparison(rows.columns()).compare(ROWS, rows.cells(), Rows.ofSql(table), findings);
    }
  }

  private boolean hasColumns(List<Rows.Column> expected) {
    JsonNode names = table.path("columns");
    if (names.size() != expected.size()) {
      findings.differ(
          "columns",
          expected.stream().map(Rows.Column::name).toList().toString(),
          names.valueStream().map(JsonNode::asText).toList().toString());
    }
    return names.size() == expected.size();
  }

  private void compareHits(HitList hits) {
    PathRows.HitShape shape = PathRows.HitShape.of(hits.request());
    List<Rows.Column> columns = new PathRows(fields).columns(shape);
    if (!hasColumns(columns)) {
      return;
    }
    Map<String, List<List<JsonNode>>> rowsById = new LinkedHashMap<>();
    Rows.ofSql(table)
        .forEach(
            row -> rowsById.computeIfAbsent(row.get(0).asText(), id -> new ArrayList<>()).add(row));
    Page page = hits.page(hits.sortFields().size());
    if (page.items().stream().map(Page.Item::name).distinct().count() < page.items().size()) {
      throw new Rows.NotTabular("two hits share an _id");
    }
    if (page.items().size() != rowsById.size()) {
      findings.differ(ROWS, page.items().size() + " hits", rowsById.size() + " distinct ids");
    } else if (rowsById.isEmpty()) {
      findings.agree();
    }
    for (Page.Run run : page.runs()) {
      for (Page.Item hit : page.items().subList(run.from(), run.to())) {
        List<List<JsonNode>> rows = rowsById.get(hit.value().path("_id").asText());
        if (rows != null) {
          compareHit("rows with " + hit.name(), shape, columns, hit.value(), rows);
        } else if (run.decided()) {
          findings.differ(ROWS, "the hit with " + hit.name(), Findings.ABSENT);
        } else {
          findings.note(
              "SQL has other hits where the sort does not decide which are returned; they were not compared.");
        }
      }
    }
  }

  private void compareHit(
      String path,
      PathRows.HitShape shape,
      List<Rows.Column> columns,
      JsonNode hit,
      List<List<JsonNode>> rows) {
    PathRows paths = new PathRows(fields);
    if (!shape.isFlat()) {
      new RowComparison(columns).compare(path, paths.rows(shape, hit), rows, findings);
      return;
    }
    findings.note(
        "A flat projection has no rows, so the distinct values of each column were compared.");
    List<List<JsonNode>> values = paths.columnValues(shape, hit);
    for (int i = 0; i < columns.size(); i++) {
      int column = i;
      new RowComparison(List.of(columns.get(i)))
          .compare(
              path + ", distinct values of " + columns.get(i).name(),
              distinct(values.get(i).stream(), columns.get(i)),
              distinct(rows.stream().map(row -> row.get(column)), columns.get(i)),
              findings);
    }
  }

  private static List<List<JsonNode>> distinct(Stream<JsonNode> values, Rows.Column column) {
    Map<String, List<JsonNode>> distinct = new LinkedHashMap<>();
    values
        .filter(value -> !value.isNull())
        .distinct()
        .forEach(
            value -> distinct.putIfAbsent(column.tolerance().canonical(value), List.of(value)));
    return List.copyOf(distinct.values());
  }
}
