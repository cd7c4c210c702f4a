package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.KeywordTerms;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.MetricCollector;
import dev.shardbench.engine.column.DecodedColumn;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.KeyCounter;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.column.SingleValuedColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Scans {@code terms} inside {@code terms} as one key, made of the segment's own ordinals, so that
 * a row is counted once and no ordinal is translated. The buckets are filled after the scan.
 */
final class CombinedKeys implements SegmentScan.Stage {
  /** The tables of this many keys stay in the CPU cache. */
  private static final int MAX_KEYS = 1 << 14;

  /** Adding a key to the buckets costs about what the path saves on this many rows. */
  private static final double ROWS_PER_KEY = 32;

  private record Level(
      BucketCollector collector, KeywordTerms terms, SingleValuedColumn column, int radix) {}

  private final SegmentColumns segment;
  private final List<Level> levels = new ArrayList<>();
  private final KeyCounter counter;
  private final List<MetricCollector> metrics = new ArrayList<>();
  private final RowSink below;

  private final int[] counts;

  /** Applies to {@code terms} on a keyword, with sub-aggregations. */
  static boolean appliesTo(AggregationPlan plan) {
    return isKeywordTerms(plan) && !plan.children().isEmpty();
  }

  private static boolean isKeywordTerms(AggregationPlan plan) {
    return SegmentFastPath.bucketsOf(KeywordTerms.class).test(plan);
  }

  static PathOutcome check(AggregationPlan top, SegmentColumns segment, PathChooser chooser)
      throws IOException {
    if (BucketCollector.hasWeights(segment.reader())) {
      return PathOutcome.WEIGHTED_DOCUMENTS;
    }
    long keys = 1;
    List<AggregationPlan> level = List.of(top);
    while (level.size() == 1 && isKeywordTerms(level.get(0))) {
      FieldColumn column = Objects.requireNonNull(level.get(0).field()).column();
      DecodedColumn decoded = segment.decoded().get(column.field());
      if (decoded == null) {
        return PathOutcome.NOT_DECODED;
      }
      if (!decoded.isComplete()) {
        return PathOutcome.NOT_ONE_VALUE_EACH;
      }
      keys *= column.storedRange(segment.reader()).width();
      if (keys > MAX_KEYS) {
        return PathOutcome.TOO_MANY_KEYS;
      }
      level = level.get(0).children();
    }
    if (!level.stream().allMatch(AggregationPlan.Metric.class::isInstance)) {
      return PathOutcome.OTHER_SUB_AGGREGATIONS;
    }
    return chooser.costsMore((double) keys * ROWS_PER_KEY, (double) segment.expectedRows())
        ? PathOutcome.COSTS_MORE
        : PathOutcome.TAKEN;
  }

  CombinedKeys(BucketCollector top, SegmentColumns segment) throws IOException {
    this.segment = segment;

    BucketCollector innermost = top;
    while (true) {
      KeywordTerms terms = (KeywordTerms) innermost.plan().bucketing();
      FieldColumn column = terms.field().column();
      int radix = (int) column.storedRange(segment.reader()).width();
      var decoded =
          (SingleValuedColumn) Objects.requireNonNull(segment.decoded().get(column.field()));
      levels.add(new Level(innermost, terms, decoded, radix));

      if (innermost.plan().children().isEmpty()
          || !(innermost.child(0) instanceof BucketCollector next)) {
        break;
      }
      innermost = next;
    }
    counter =
        new KeyCounter(
            levels.stream().map(Level::column).toList(),
            levels.stream().mapToInt(Level::radix).toArray());
    counts = counter.counts();
    RowSink[] sinks = new RowSink[innermost.plan().children().size()];
    for (int i = 0; i < sinks.length; i++) {
      metrics.add(((MetricCollector) innermost.child(i)).temporaryCopy(counts.length));
      sinks[i] = metrics.get(i).open(segment);
    }
    below = RowSink.all(sinks);
  }

  @Override
  public void accept(RowBlock rows) throws IOException {
    below.accept(rows.withOwners(counter.count(rows)));
  }

  @Override
  public void finish() {
    for (int key = 0; key < counts.length; key++) {
      if (counts[key] > 0) {
        addToBuckets(key);
      }
    }
  }

  /**
   * A keyword that {@code include} or {@code exclude} leaves out counts only in the levels above.
   */
  private void addToBuckets(int key) {
    long[] code = new long[1];
    int cell = 0;
    int divisor = counts.length;
    for (Level level : levels) {
      divisor /= level.radix;
      code[0] = key / divisor % level.radix;
      level.terms.encode(segment.leaf(), code, 1);
      if (code[0] < 0) {
        return;
      }
      cell = level.collector.add(cell, code[0], counts[key]);
    }
    BucketCollector innermost = levels.get(levels.size() - 1).collector;
    for (int i = 0; i < metrics.size(); i++) {
      ((MetricCollector) innermost.child(i)).add(cell, metrics.get(i).summary(key));
    }
  }
}
