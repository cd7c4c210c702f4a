package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.aggregation.request.Statistic;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Keeps an array per statistic, indexed by owner. An array that is not needed stays empty. */
public final class MetricCollector extends Collector {
  private final AggregationPlan.Metric plan;
  private final MemoryBudget budget;
  private final boolean counting;
  private final boolean summing;
  private final boolean minimizing;
  private final boolean maximizing;
  private int owners;
  private long[] counts = {};
  private double[] mins = {};
  private double[] maxes = {};
  private double[] sums = {};
  private double[] compensation = {};

  MetricCollector(AggregationPlan.Metric plan, MemoryBudget budget) {
    this.plan = plan;
    this.budget = budget;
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
    return segment.read(plan.field().column(), rows -> gather(rows, numbers));
  }

  public MetricStats summary(int owner) {
    if (owner == NO_OWNER) {
      return MetricStats.EMPTY;
    }
    return new MetricStats(
        counting ? counts[owner] : 0,
        minimizing ? mins[owner] : MetricStats.EMPTY.min(),
        maximizing ? maxes[owner] : MetricStats.EMPTY.max(),
        summing ? sums[owner] : 0,
        summing ? compensation[owner] : 0);
  }

  public void add(int owner, MetricStats more) {
    MetricStats total = summary(owner).plus(more);
    if (counting) {
      counts[owner] = total.count();
    }
    if (minimizing) {
      mins[owner] = total.min();
    }
    if (maximizing) {
      maxes[owner] = total.max();
    }
    if (summing) {
      sums[owner] = total.sum();
      compensation[owner] = total.compensation();
    }
  }

  private void gather(RowBlock rows, double[] numbers) {
    if (counting) {
      increment(counts, rows.owners(), rows.size());
    }
    if (minimizing || maximizing || summing) {
      plan.field().column().encoding().decode(rows.values(), numbers, rows.size());
    }
    if (minimizing) {
      minimize(mins, rows.owners(), numbers, rows.size());
    }
    if (maximizing) {
      maximize(maxes, rows.owners(), numbers, rows.size());
    }
    if (summing) {
      sum(sums, compensation, rows.owners(), numbers, rows.size());
    }
  }

  private static void minimize(double[] mins, int[] owners, double[] numbers, int size) {
    for (int i = 0; i < size; i++) {
      if (numbers[i] <= mins[owners[i]]) {
        mins[owners[i]] = Math.min(mins[owners[i]], numbers[i]);
      }
    }
  }

  private static void maximize(double[] maxes, int[] owners, double[] numbers, int size) {
    for (int i = 0; i < size; i++) {
      if (numbers[i] >= maxes[owners[i]]) {
        maxes[owners[i]] = Math.max(maxes[owners[i]], numbers[i]);
      }
    }
  }

  private static void sum(
      double[] sums, double[] compensation, int[] owners, double[] numbers, int size) {
    for (int i = 0; i < size; i++) {
      int owner = owners[i];
      double total = sums[owner] + numbers[i];
      compensation[owner] += MetricStats.roundingError(sums[owner], numbers[i], total);
      sums[owner] = total;
    }
  }

  @Override
  void reserve(int newOwners) {
    int arrays =
        (counting ? 1 : 0) + (minimizing ? 1 : 0) + (maximizing ? 1 : 0) + (summing ? 2 : 0);
    budget.reserve((long) (newOwners - owners) * arrays * Long.BYTES, plan);
    owners = newOwners;
    counts = counting ? Arrays.copyOf(counts, owners) : counts;
    mins = minimizing ? grow(mins, MetricStats.EMPTY.min()) : mins;
    maxes = maximizing ? grow(maxes, MetricStats.EMPTY.max()) : maxes;
    sums = summing ? Arrays.copyOf(sums, owners) : sums;
    compensation = summing ? Arrays.copyOf(compensation, owners) : compensation;
  }

  private double[] grow(double[] values, double empty) {
    double[] grown = Arrays.copyOf(values, owners);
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
