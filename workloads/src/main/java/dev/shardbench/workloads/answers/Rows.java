package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.List;

/** A response as a table, for comparison with SQL. */
record Rows(List<Column> columns, List<List<JsonNode>> cells) {
  private static final int MAX_ROWS = 2_000_000;

  /**
   * A column and how its cells are compared.
   *
   * @param nullIsZero for a sum, which is 0 over no values in a search and null in SQL
   */
  record Column(String name, Tolerance tolerance, boolean nullIsZero) {
    Column(String name, Tolerance tolerance) {
      this(name, tolerance, false);
    }
  }

  /** The answer has no form as one table. The message says why, as a note for the user. */
  static final class NotTabular extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotTabular(String reason) {
      super("Not compared with SQL: " + reason + ".");
    }
  }

  /** Each row of the first list continued by each row of the second. */
  static List<List<JsonNode>> product(List<List<JsonNode>> first, List<List<JsonNode>> second) {
    requireFewRows((long) first.size() * second.size());
    List<List<JsonNode>> rows = new ArrayList<>();
    for (List<JsonNode> start : first) {
      for (List<JsonNode> end : second) {
        List<JsonNode> row = new ArrayList<>(start.size() + end.size());
        row.addAll(start);
        row.addAll(end);
        rows.add(row);
      }
    }
    return rows;
  }

  static void requireFewRows(long rows) {
    if (rows > MAX_ROWS) {
      throw new NotTabular("the answer makes more than 2,000,000 rows");
    }
  }

  /** One row of one cell for each value; a null if there are none. */
  static List<List<JsonNode>> ofValues(JsonNode values) {
    List<JsonNode> each = SearchBody.oneOrMany(values);
    return each.isEmpty()
        ? List.of(List.of(NullNode.getInstance()))
        : each.stream().map(List::of).toList();
  }

  /** SQL's rows. A list in a cell is unnested, so that a query may return either form. */
  static List<List<JsonNode>> ofSql(JsonNode table) {
    List<List<JsonNode>> rows = new ArrayList<>();
    for (JsonNode row : table.path("rows")) {
      List<List<JsonNode>> unnested = List.of(List.of());
      for (JsonNode cell : row) {
        unnested = product(unnested, ofValues(cell));
      }
      rows.addAll(unnested);
      requireFewRows(rows.size());
    }
    return rows;
  }
}
