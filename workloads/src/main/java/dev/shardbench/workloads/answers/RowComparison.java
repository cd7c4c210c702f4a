package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares rows in any order, with repeats, and cells by position. */
record RowComparison(List<Rows.Column> columns) {
  private static final Pattern DATE_START = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T.{2,30})?");
  private static final DateTimeFormatter DATE =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_TIME)
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT);

  void compare(
      Place path, List<List<JsonNode>> baseline, List<List<JsonNode>> variant, Findings findings) {
    Pairing<List<JsonNode>> unequal =
        Pairing.of(sorted(baseline), sorted(variant), this::group, this::same);
    if (baseline.size() != variant.size()) {
      findings.differ(path, baseline.size() + " in all", variant.size() + " in all");
    }
    // Rows that share their first cell are shown side by side.
    Pairing<List<JsonNode>> alone =
        Pairing.of(
            unequal.baselineOnly(),
            unequal.variantOnly(),
            row -> columns.size() == 1 ? "" : columns.get(0).tolerance().group(plain(row, 0)),
            (left, right) -> {
              findings.differ(path, show(left), show(right));
              return true;
            });
    alone.baselineOnly().forEach(row -> findings.differ(path, show(row), Findings.ABSENT));
    alone.variantOnly().forEach(row -> findings.differ(path, Findings.ABSENT, show(row)));
    findings.agree();
  }

  /** Reports the first position at which the rows differ, and returns whether there is none. */
  boolean compareInOrder(
      Place path, List<List<JsonNode>> baseline, List<List<JsonNode>> variant, Findings findings) {
    for (int i = 0; i < baseline.size(); i++) {
      if (!same(baseline.get(i), variant.get(i))) {
        findings.differ(path.plus("[" + i + "]"), show(baseline.get(i)), show(variant.get(i)));
        return false;
      }
    }
    return true;
  }

  /**
   * Sums cannot be grouped. Sorting by them puts each row near its partner, and keeps this linear.
   */
  private List<List<JsonNode>> sorted(List<List<JsonNode>> rows) {
    return IntStream.range(0, columns.size())
        .filter(i -> !(columns.get(i).tolerance() instanceof Tolerance.Rounding))
        .mapToObj(i -> Comparator.<List<JsonNode>>comparingDouble(row -> row.get(i).asDouble()))
        .reduce(Comparator::thenComparing)
        .map(order -> rows.stream().sorted(order).toList())
        .orElse(rows);
  }

  private String group(List<JsonNode> row) {
    StringBuilder group = new StringBuilder();
    for (int i = 0; i < columns.size(); i++) {
      group.append(columns.get(i).tolerance().group(plain(row, i))).append(',');
    }
    return group.toString();
  }

  boolean same(List<JsonNode> baseline, List<JsonNode> variant) {
    for (int i = 0; i < columns.size(); i++) {
      boolean bothText = baseline.get(i).isTextual() && variant.get(i).isTextual();
      if (bothText
          ? !baseline.get(i).equals(variant.get(i))
          : !columns.get(i).tolerance().same(plain(baseline, i), plain(variant, i))) {
        return false;
      }
    }
    return true;
  }

  /** A cell in the form that both sides can have: booleans and dates as numbers. */
  private JsonNode plain(List<JsonNode> row, int column) {
    JsonNode cell = row.get(column);
    if (cell.isNull() || cell.isMissingNode()) {
      return columns.get(column).nullIsZero() ? LongNode.valueOf(0) : NullNode.getInstance();
    }
    if (cell.isBoolean()) {
      return LongNode.valueOf(cell.asLong());
    }
    if (!cell.isTextual() || !DATE_START.matcher(cell.asText()).matches()) {
      return cell;
    }
    try {
      return LongNode.valueOf(DATE.parse(cell.asText(), Instant::from).toEpochMilli());
    } catch (DateTimeException e) {
      return cell;
    }
  }

  String show(List<JsonNode> row) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> columns.get(i).name() + "=" + Findings.show(row.get(i)))
        .collect(Collectors.joining(", "));
  }
}
