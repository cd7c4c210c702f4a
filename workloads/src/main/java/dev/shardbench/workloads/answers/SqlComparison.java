package dev.shardbench.workloads.answers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares SQL's rows with another answer, which stands on the baseline's side of the findings. */
final class SqlComparison {
  private static final Place ROWS = Place.of("rows");
  private static final Place COLUMNS = Place.of("columns");

  private final JsonNode table;
  private final MappedFields fields;
  private final Findings findings = new Findings();

  private SqlComparison(JsonNode table, MappedFields fields) {
    this.table = table;
    this.fields = fields;
  }

  static void compareTables(SqlAnswer first, SqlAnswer second, Findings findings) {
    JsonNode baseline = first.response();
    JsonNode variant = second.response();
    if (baseline.path("columns").size() != variant.path("columns").size()) {
      findings.differ(COLUMNS, baseline.path("columns"), variant.path("columns"));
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
      RowComparison rows = new RowComparison(columns);
      rows.compare(ROWS, left, right, findings);
      // Under one ORDER BY, rows in another order can only be rows that tie.
      if (!orderBy(first).equals(orderBy(second)) && !findings.hasDifferences()) {
        rows.compareInOrder(ROWS, left, right, findings);
      }
    } catch (Rows.NotTabular e) {
      findings.skip(String.valueOf(e.getMessage()));
    }
  }

  /** The statement's outermost ORDER BY; empty if it has none. */
  private static String orderBy(SqlAnswer answer) {
    String sql = answer.request().asText().replaceAll("'[^']*'|--.*", "").toLowerCase(Locale.ROOT);
    StringBuilder outermost = new StringBuilder();
    int depth = 0;
    for (int i = 0; i < sql.length(); i++) {
      char next = sql.charAt(i);
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      outermost.append(depth == 0 ? next : '_');
    }
    Matcher clause =
        Pattern.compile("(?s)\\border\\s+by\\b(.*?)(\\blimit\\b|\\boffset\\b|;|$)")
            .matcher(outermost);
    return clause.find()
        ? sql.substring(clause.start(1), clause.end(1)).replaceAll("\\s+", " ").strip()
        : "";
  }

  static Findings compare(
      Answer answer, SqlAnswer sql, MappedFields fields, Reordering reordering) {
    SqlComparison comparison = new SqlComparison(sql.response(), fields);
    JsonNode request = answer.request();
    try {
      if (answer instanceof SelectAnswer other) {
        comparison.compareRows(
            new PathRows(fields).ofSelect(new Select(request), other.response().path("data")));
      } else if (answer instanceof SearchAnswer other
          && (request.path("size").asInt(-1) == 0
              || !new Aggregation(request).children().isEmpty())) {
        comparison.compareBuckets(other);
      } else if (answer instanceof SearchAnswer other) {
        comparison.compareHits(
            new RankLookUp(other, sql.request(), sql.response()).hits(), reordering);
      }
    } catch (Rows.NotTabular e) {
      comparison.findings.skip(String.valueOf(e.getMessage()));
    }
    return comparison.findings;
  }

  private void compareBuckets(SearchAnswer other) {
    if (!SearchAnswer.hasExactTerms(other.exact())) {
      throw new Rows.NotTabular("the terms are truncated, and have no exact answer");
    }
    if (!other.response().at("/hits/hits").isEmpty()) {
      findings.skip(
          "Not compared with SQL: the hits beside the aggregations. 'size: 0' leaves them out.");
    }
    Rows rows = BucketRows.of(other.request(), other.exact(), other.exactTotal(), fields);
    int width = rows.columns().size();
    boolean metricsAlone =
        width > 1
            && rows.columns().get(0).equals(BucketRows.COUNT)
            && table.path("columns").size() == width - 1;
    if (metricsAlone) {
      List<List<JsonNode>> cells = rows.cells().stream().map(row -> row.subList(1, width)).toList();
      rows = new Rows(rows.columns().subList(1, width), cells);
    }
    compareRows(rows);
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
          COLUMNS,
          expected.stream().map(Rows.Column::name).toList().toString(),
          names.valueStream().map(JsonNode::asText).toList().toString());
    }
    return names.size() == expected.size();
  }

  private void compareHits(HitList hits, Reordering reordering) {
    PathRows.HitShape shape = PathRows.HitShape.of(hits.request());
    List<Rows.Column> columns = new PathRows(fields).columns(shape);
    if (!hasColumns(columns)) {
      return;
    }
    Map<String, List<List<JsonNode>>> rowsById = new LinkedHashMap<>();
    for (List<JsonNode> row : Rows.ofSql(table)) {
      rowsById.computeIfAbsent(row.get(0).asText(), id -> new ArrayList<>()).add(row);
    }
    Page page = hits.page();
    if (page.items().stream().map(Page.Item::name).distinct().count() < page.items().size()) {
      throw new Rows.NotTabular("two hits share an _id");
    }
    List<Page.Item> ids = new ArrayList<>();
    for (String id : rowsById.keySet()) {
      JsonNode hit = JsonNodeFactory.instance.objectNode().put("_id", id);
      ids.add(new Page.Item(List.of(), "_id " + id, hit));
    }
    boolean ranked = reordering == Reordering.ANY || hits.sortKeys().indexOf(HitList.SCORE) == 0;
    PageComparison.Rules rules =
        new PageComparison.Rules() {
          @Override
          public void compareItems(Place place, Page.Item hit, Page.Item id, Findings found) {
            List<List<JsonNode>> rows = rowsById.get(id.value().path("_id").asText());
            compareHit(place, shape, columns, hit.value(), requireNonNull(rows), found);
          }

          @Override
          public String uncheckedTie() {
            return "SQL has other hits where the size cuts a tie, and they could not be looked up.";
          }

          @Override
          public Reordering reordering() {
            return ranked ? reordering : Reordering.NONE;
          }

          @Override
          public boolean variantShowsTies() {
            return false;
          }
        };
    new PageComparison(ROWS, page, new Page(ids, false, false, Page.LookUp.NONE), rules)
        .compare(findings);
    findings.agree();
  }

  private void compareHit(
      Place path,
      PathRows.HitShape shape,
      List<Rows.Column> columns,
      JsonNode hit,
      List<List<JsonNode>> rows,
      Findings findings) {
    PathRows paths = new PathRows(fields);
    if (!shape.isFlat()) {
      new RowComparison(columns).compare(path, paths.rows(shape, hit), rows, findings);
      return;
    }
    findings.note(
        "A flat projection has no rows, so the distinct values of each column were compared.");
    List<List<JsonNode>> values = paths.columnValues(shape, hit);
    for (int i = 0; i < columns.size(); i++) {
      int position = i;
      Rows.Column column = columns.get(i);
      Place at = path.plus(", distinct values of " + column.name());
      List<List<JsonNode>> inHit = distinct(values.get(i).stream(), column);
      List<List<JsonNode>> inSql = distinct(rows.stream().map(row -> row.get(position)), column);
      new RowComparison(List.of(column)).compare(at, inHit, inSql, findings);
    }
  }

  private static List<List<JsonNode>> distinct(Stream<JsonNode> values, Rows.Column column) {
    Map<String, List<JsonNode>> distinct = new LinkedHashMap<>();
    for (JsonNode value : values.filter(each -> !each.isNull()).distinct().toList()) {
      distinct.putIfAbsent(column.tolerance().canonical(value), List.of(value));
    }
    return List.copyOf(distinct.values());
  }
}
