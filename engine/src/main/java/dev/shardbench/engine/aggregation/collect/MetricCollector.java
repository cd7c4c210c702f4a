package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.aggregation.request.Statistic;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.index.StarTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Keeps an array per statistic, indexed by owner. An array that is not needed stays empty. */
public final class MetricCollector extends Collector {
  /**
   * These mark an owner with no values. A real value that equals one is stored 1 closer to 0, which
   * gives the same double.
   */
  private static final long NO_MIN = Long.MAX_VALUE;

  private static final long NO_MAX = Long.MIN_VALUE;

  private final AggregationPlan.Metric plan;
  private final MemoryBudget budget;
  private final Encoding encoding;
  private final boolean counting;
  private final boolean summing;
  private final boolean minimizing;
  private final boolean maximizing;
  private int owners;
  private long[] counts = {};

  /** The extremes stay encoded, which keeps their order and saves decoding each value. */
  private long[] mins = {};

  private long[] maxes = {};

  /** Each sum is followed by its rounding error, so that the two share a cache line. */
  private double[] sums = {};

  MetricCollector(AggregationPlan.Metric plan, MemoryBudget budget) {
    this.plan = plan;
    this.budget = budget;
    encoding = plan.field().column().encoding();
    List<Statistic> wanted = plan.statistics();
    counting = wanted.contains(Statistic.COUNT) || wanted.contains(Statistic.AVG);
    summing = wanted.contains(Statistic.SUM) || wanted.contains(Statistic.AVG);
    minimizing = wanted.contains(Statistic.MIN);
    maximizing = wanted.contains(Statistic.MAX);
  }

  @Override
  public AggregationPlan.Metric plan() {
    return plan;
  }

  @Override
  public RowSink open(SegmentColumns segment) throws IOException {
    double[] numbers = new double[RowBlock.CAPACITY];
    return segment.rollUp() != null
        ? openRollUp(segment, numbers)
        : segment.read(plan.field().column(), rows -> gather(rows, numbers));
  }

  /** The statistics that a roll-up must store to answer this metric. */
  public static Set<StarTree.Stat> storedStats(List<Statistic> statistics) {
    Set<StarTree.Stat> stats = EnumSet.noneOf(StarTree.Stat.class);
    for (Statistic statistic : statistics) {
      stats.addAll(
          StarTree.Stat.named(
              statistic == Statistic.COUNT
                  ? "value_count"
                  : statistic.name().toLowerCase(Locale.ROOT)));
    }
    return stats;
  }

  /** Each row is a cell of the roll-up, with a column for each statistic of its documents. */
  private RowSink openRollUp(SegmentColumns segment, double[] numbers) throws IOException {
    List<RowSink> stages = new ArrayList<>();
    for (StarTree.Stat stat : storedStats(plan.statistics())) {
      FieldColumn column = plan.field().column().rolledUp(stat);
      RowSink stage =
          rows -> {
            switch (stat) {
              case COUNT -> addCounts(rows);
              case MIN -> minimize(mins, rows.owners(), rows.values(), rows.size());
              case MAX -> maximize(maxes, rows.owners(), rows.values(), rows.size());
              case SUM, SUM_ERROR -> sum(column.encoding(), rows, numbers);
            }
          };
      stages.add(segment.read(column, stage));
    }
    return RowSink.all(stages.toArray(RowSink[]::new));
  }

  private void addCounts(RowBlock rows) {
    for (int i = 0; i < rows.size(); i++) {
      counts[rows.owners()[i]] += rows.values()[i];
    }
  }

  /** An empty collector of the same metric, for a few owners. It is outside the search's budget. */
  public MetricCollector temporaryCopy(int owners) {
    MetricCollector copy = new MetricCollector(plan, new MemoryBudget());
    copy.reserve(owners);
    return copy;
  }

  public MetricStats summary(int owner) {
    if (owner == NO_OWNER) {
      return MetricStats.EMPTY;
    }
    return new MetricStats(
        counting ? counts[owner] : 0,
        minimizing && mins[owner] != NO_MIN
            ? encoding.decode(mins[owner])
            : MetricStats.EMPTY.min(),
        maximizing && maxes[owner] != NO_MAX
            ? encoding.decode(maxes[owner])
            : MetricStats.EMPTY.max(),
        summing ? sums[2 * owner] : 0,
        summing ? sums[2 * owner + 1] : 0);
  }

  public void add(int owner, MetricStats more) {
    MetricStats total = summary(owner).plus(more);
    if (counting) {
      counts[owner] = total.count();
    }
    if (minimizing && total.min() < MetricStats.EMPTY.min()) {
      mins[owner] = Math.min(encoding.encode(total.min()), NO_MIN - 1);
    }
    if (maximizing && total.max() > MetricStats.EMPTY.max()) {
      maxes[owner] = Math.max(encoding.encode(total.max()), NO_MAX + 1);
    }
    if (summing) {
      sums[2 * owner] = total.sum();
      sums[2 * owner + 1] = total.compensation();
    }
  }

  private void gather(RowBlock rows, double[] numbers) {
    if (counting) {
      increment(counts, rows.owners(), rows.size());
    }
    if (minimizing) {
      minimize(mins, rows.owners(), rows.values(), rows.size());
    }
    if (maximizing) {
      maximize(maxes, rows.owners(), rows.values(), rows.size());
    }
    if (summing) {
      sum(encoding, rows, numbers);
    }
  }

  private static void minimize(long[] mins, int[] owners, long[] values, int size) {
    for (int i = 0; i < size; i++) {
      if (values[i] <= mins[owners[i]]) {
        mins[owners[i]] = Math.min(values[i], NO_MIN - 1);
      }
    }
  }

  private static void maximize(long[] maxes, int[] owners, long[] values, int size) {
    for (int i = 0; i < size; i++) {
      if (values[i] >= maxes[owners[i]]) {
        maxes[owners[i]] = Math.max(values[i], NO_MAX + 1);
      }
    }
  }

  private void sum(Encoding ofRows, RowBlock rows, double[] numbers) {
    ofRows.decode(rows.values(), numbers, rows.size());
    double[] sums = this.sums;
    int[] owners = rows.owners();
    for (int i = 0; i < rows.size(); i++) {
      int at = 2 * owners[i];
      double total = sums[at] + numbers[i];
      sums[at + 1] += MetricStats.roundingError(sums[at], numbers[i], total);
      sums[at] = total;
    }
  }

  @Override
  void reserve(int newOwners) {
    int arrays =
        (counting ? 1 : 0) + (minimizing ? 1 : 0) + (maximizing ? 1 : 0) + (summing ? 2 : 0);
    budget.reserve((long) (newOwners - owners) * arrays * Long.BYTES, plan);
    owners = newOwners;
    counts = counting ? Arrays.copyOf(counts, owners) : counts;
    mins = minimizing ? grow(mins, NO_MIN) : mins;
    maxes = maximizing ? grow(maxes, NO_MAX) : maxes;
    sums = summing ? Arrays.copyOf(sums, Math.multiplyExact(2, owners)) : sums;
  }

  private long[] grow(long[] values, long empty) {
    long[] grown = Arrays.copyOf(values, owners);
    Arrays.fill(grown, values.length, owners, empty);
    return grown;
  }

  @Override
  void merge(Collector other, int[] ownersHere) {
    for (int owner = 0; owner < ownersHere.length; owner++) {
      if (ownersHere[owner] != NO_OWNER) {
        add(ownersHere[owner], ((MetricCollector) other).summary(owner));
      }
    }
  }
}
