package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.column.DecodedColumn;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.column.SingleValuedColumn;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads fields from plain arrays in the column cache, in place of doc values. */
final class DecodedColumns {
  /** Decoding reads the whole segment, so a query must match at least this fraction of it. */
  private static final double MIN_MATCH_RATIO = 1.0 / 32;

  private DecodedColumns() {}

  /** The segment, with as many of the plans' columns decoded as can be. */
  static SegmentColumns segment(
      String subject, List<AggregationPlan> plans, SegmentMatches matches, PathChooser chooser)
      throws IOException {
    List<FieldColumn> columns = plans.stream().flatMap(plan -> plan.columns().stream()).toList();
    return new SegmentColumns(
        matches.leaf(), matches.estimate(), decodeAll(subject, columns, matches, chooser));
  }

  static Map<String, DecodedColumn> decodeAll(
      String subject, List<FieldColumn> columns, SegmentMatches matches, PathChooser chooser)
      throws IOException {
    Map<String, DecodedColumn> decoded = new HashMap<>();
    Set<PathOutcome> outcomes = EnumSet.noneOf(PathOutcome.class);
    for (FieldColumn column : columns) {
      if (matches.reader().getFieldInfos().fieldInfo(column.field()) != null) {
        outcomes.add(decode(column, decoded, matches, chooser));
      }
    }
    outcomes.forEach(outcome -> chooser.record(FastPath.DECODED_COLUMNS, subject, 1, outcome));
    if (!decoded.values().stream().allMatch(SingleValuedColumn.class::isInstance)) {
      chooser.record(FastPath.MULTI_VALUED_COLUMNS, subject, 1, PathOutcome.TAKEN);
    }
    return decoded;
  }

  static PathOutcome decode(
      FieldColumn column,
      Map<String, DecodedColumn> into,
      SegmentMatches matches,
      PathChooser chooser)
      throws IOException {
    if (!chooser.isOn(FastPath.DECODED_COLUMNS)) {
      return PathOutcome.SWITCHED_OFF;
    }
    if (chooser.cache().isOff()) {
      return PathOutcome.CACHE_OFF;
    }

    Optional<DecodedColumn> found = chooser.cache().find(matches.reader(), column);
    if (found.isEmpty()) {
      if (chooser.costsMore(
          matches.reader().maxDoc() * MIN_MATCH_RATIO, (double) matches.estimate())) {
        return PathOutcome.COSTS_MORE;
      }
      if (!column.isSingleValued(matches.reader())) {
        if (!chooser.isOn(FastPath.MULTI_VALUED_COLUMNS)) {
          return PathOutcome.MULTI_VALUED_COLUMNS_OFF;
        }
        if (column.valueCount(matches.reader()).isEmpty()) {
          return PathOutcome.NOT_INDEXED;
        }
      }
      found = chooser.cache().load(matches.reader(), column);
    }
    if (found.isEmpty()) {
      return PathOutcome.CACHE_FULL;
    }
    if (!found.get().canRead(column)) {
      return PathOutcome.MISSING_VALUE;
    }
    into.put(column.field(), found.get());
    return PathOutcome.TAKEN;
  }
}
