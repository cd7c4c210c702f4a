package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.CellLayout;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.collect.MemoryBudget;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.index.StarTree;
import dev.shardbench.engine.query.Condition;
import dev.shardbench.engine.request.Deadline;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/** Collects aggregations over a query's matches in one shard: fast paths first, then a scan. */
public final class ShardCollector {
  /** A top-level collector for each plan, and the exact number of matching documents. */
  public record Result(List<Collector> collectors, long matches) {}

  private final PathChooser chooser;
  private final Executor executor;
  private final MemoryBudget budget;
  private final List<SegmentMatches> segments = new ArrayList<>();
  private final long expectedRows;
  private final Deadline deadline;
  private final @Nullable Condition condition;
  private final @Nullable FromRollUp rollUp;

  /** The cheapest first. */
  private final List<SegmentFastPath<?>> fastPaths =
      new ArrayList<>(List.of(new TermMetadata(), new FilterMetadata(), new MinMaxFromPoints()));

  public ShardCollector(
      Shard shard,
      Query query,
      PathChooser chooser,
      Executor executor,
      MemoryBudget budget,
      Deadline deadline)
      throws IOException {
    this.chooser = chooser;
    this.executor = executor;
    this.budget = budget;
    this.deadline = deadline;
    condition = Condition.of(query, shard.mapping()).orElse(null);
    StarTree tree = shard.mapping().starTree();
    rollUp = tree == null ? null : new FromRollUp(shard, tree, query);
    if (rollUp != null) {
      fastPaths.add(rollUp);
    }
    Collections.addAll(
        fastPaths,
        new TermsAsFilters(),
        new FilterByFilter(),
        new DateHistogramAsRanges(),
        new RangesFromPoints());
    Weight weight = shard.createWeight(new ConstantScoreQuery(query));
    SegmentMatches.Range range = SegmentMatches.rangeOf(weight.getQuery());
    for (LeafReaderContext leaf : shard.searcher().getLeafContexts()) {
      Weight simplest = weight;
      if (range != null
          && chooser.attempt(
              FastPath.RANGE_AS_EXISTS,
              PathChooser.QUERY_SUBJECT,
              () -> RangeAsExists.check(range, leaf.reader()))) {
        simplest = shard.createWeight(RangeAsExists.simplify(range, leaf.reader()));
      }
      SegmentMatches matches =
          SegmentMatches.of(leaf, simplest, range, !chooser.enabled().isEmpty());
      if (matches.estimate() > 0) {
        segments.add(matches);
      }
    }
    expectedRows = segments.stream().mapToLong(SegmentMatches::estimate).sum();
  }

  /** About how many documents match. */
  public long expectedRows() {
    return expectedRows;
  }

  PathChooser chooser() {
    return chooser;
  }

  /** How many segments may have a match. */
  int segmentCount() {
    return segments.size();
  }

  public Result collect(List<AggregationPlan> plans) throws IOException {
    List<CellLayout> layouts =
        plans.stream()
            .map(plan -> DenseCells.layout(plan, expectedRows, segments.size(), chooser))
            .toList();
    Supplier<List<Collector>> newCollectors =
        () ->
            IntStream.range(0, plans.size())
                .mapToObj(i -> Collector.topLevel(plans.get(i), layouts.get(i), budget))
                .toList();
    List<Collector> collectors = newCollectors.get();
    List<SegmentScan> scans = new ArrayList<>();
    long counted = 0;
    for (SegmentMatches matches : segments) {
      deadline.check();
      List<SegmentScan.Target> targets = tryFastPaths(collectors, matches);
      int count = targets.isEmpty() ? countWithoutScan(matches) : -1;
      if (count < 0) {
        ColumnFilter filter =
            matches.matchesAll() ? null : ColumnFilter.tryOn(condition, matches, chooser);
        scans.add(new SegmentScan(matches, filter, targets, deadline));
      } else {
        counted += count;
      }
    }
    long scanned = scan(scans, collectors, newCollectors);
    chooser.trace().count(Trace.DOCUMENTS_VISITED, scanned);
    return new Result(collectors, counted + scanned);
  }

  /** The number of matches, or -1. */
  private int countWithoutScan(SegmentMatches matches) throws IOException {
    int count = chooser.enabled().isEmpty() ? -1 : matches.countFromIndex();
    return count < 0 && rollUp != null && chooser.isOn(FastPath.ROLL_UP)
        ? rollUp.count(matches)
        : count;
  }

  /** Returns the aggregations that are left for the scan. */
  private List<SegmentScan.Target> tryFastPaths(List<Collector> collectors, SegmentMatches matches)
      throws IOException {
    List<SegmentScan.Target> targets = new ArrayList<>();
    for (int position = 0; position < collectors.size(); position++) {
      AggregationPlan plan = collectors.get(position).plan();
      if (!tryFastPath(collectors.get(position), matches)) {
        SegmentColumns segment =
            DecodedColumns.segment(plan.path(), List.of(plan), matches, chooser);
        boolean combinesKeys =
            CombinedKeys.appliesTo(plan)
                && chooser.attempt(
                    FastPath.COMBINED_KEYS,
                    plan.path(),
                    () -> CombinedKeys.check(plan, segment, chooser));
        targets.add(new SegmentScan.Target(position, segment, combinesKeys));
      }
    }
    return targets;
  }

  private boolean tryFastPath(Collector collector, SegmentMatches matches) throws IOException {
    for (SegmentFastPath<?> fastPath : fastPaths) {
      if (fastPath.tryOn(collector, matches, chooser)) {
        return true;
      }
    }
    return false;
  }

  private long scan(
      List<SegmentScan> scans, List<Collector> collectors, Supplier<List<Collector>> newCollectors)
      throws IOException {
    int[] segmentsScanned = new int[collectors.size()];
    scans.forEach(scan -> scan.targets().forEach(target -> segmentsScanned[target.position()]++));
    int[] positions =
        IntStream.range(0, collectors.size()).filter(i -> segmentsScanned[i] > 0).toArray();
    List<AggregationPlan> plans =
        IntStream.of(positions).mapToObj(i -> collectors.get(i).plan()).toList();
    PathOutcome parallel = ParallelSlices.check(scans, plans, chooser);
    for (int position : positions) {
      String subject = collectors.get(position).plan().path();
      chooser.record(FastPath.PARALLEL_SLICES, subject, segmentsScanned[position], parallel);
    }
    if (plans.isEmpty() && !scans.isEmpty()) {
      chooser.record(FastPath.PARALLEL_SLICES, PathChooser.QUERY_SUBJECT, scans.size(), parallel);
    }
    if (parallel == PathOutcome.TAKEN && !scans.isEmpty()) {
      return ParallelSlices.scan(scans, collectors, newCollectors, executor, chooser.threads());
    }
    long scanned = 0;
    for (SegmentScan scan : scans) {
      SegmentScan.Cursor cursor = scan.new Cursor(collectors);
      cursor.scan(0, scan.matches().reader().maxDoc());
      scanned += cursor.finish();
    }
    return scanned;
  }
}
