package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.Plan;
import dev.shardbench.engine.aggregation.column.Column;
import dev.shardbench.engine.aggregation.column.DecodedColumn;
import dev.shardbench.engine.aggregation.column.Segment;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads single-valued fields from plain arrays in the column cache, in place of doc values. */
final class DecodedColumns {
  /**
   * Decoding reads the whole segment, which a search that matches less of it should not pay for.
   */
  private static final double LEAST_SHARE_MATCHED = 1.0 / 32;

  private DecodedColumns() {}

  /** The segment, with as many of the plans' columns decoded as can be. */
  static Segment segment(String subject, List<Plan> plans, SegmentMatches matches, Choice choice)
      throws IOException {
    Map<String, DecodedColumn> decoded = new HashMap<>();
    Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
    for (Plan plan : plans) {
      for (Column column : plan.columns()) {
        if (matches.reader().getFieldInfos().fieldInfo(column.field()) != null) {
          outcomes.add(decode(column, decoded, matches, choice));
        }
      }
    }
    outcomes.forEach(outcome -> choice.note(FastPath.DECODED_COLUMNS, subject, 1, outcome));
    return new Segment(matches.leaf(), matches.estimate(), decoded);
  }

  private static Outcome decode(
      Column column, Map<String, DecodedColumn> into, SegmentMatches matches, Choice choice)
      throws IOException {
    if (!choice.isOn(FastPath.DECODED_COLUMNS)) {
      return Outcome.SWITCHED_OFF;
    }
    if (choice.cache().isOff()) {
      return Outcome.CACHE_OFF;
    }
    if (column.stored() != column.encoding()) {
      return Outcome.MISSING_VALUE;
    }
    Optional<DecodedColumn> found = choice.cache().find(matches.reader(), column);
    if (found.isEmpty()) {
      if (choice.loses(
          matches.reader().maxDoc() * LEAST_SHARE_MATCHED, (double) matches.estimate())) {
        return Outcome.COSTS_MORE;
      }
      if (!column.isSingleValued(matches.reader())) {
        return Outcome.MULTI_VALUED;
      }
      found = choice.cache().load(matches.reader(), column);
    }
    found.ifPresent(array -> into.put(column.field(), array));
    return found.isPresent() ? Outcome.TAKEN : Outcome.CACHE_FULL;
  }
}
