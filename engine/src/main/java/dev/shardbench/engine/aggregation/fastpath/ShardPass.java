package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.collect.Layout;
import dev.shardbench.engine.aggregation.collect.MemoryBudget;
import dev.shardbench.engine.aggregation.collect.Plan;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Weight;

/** Collects aggregations over a query's matches in one shard: shortcuts first, then a scan. */
public final class ShardPass {
  private static final String QUERY_SUBJECT = "query";

  /** A top-level collector for each plan, and the exact number of matching documents. */
  public record Result(List<Collector> collectors, long matches) {}

  private final Choice choice;
  private final Executor executor;
  private final MemoryBudget budget;
  private final List<SegmentMatches> segments = new ArrayList<>();
  private final long expectedRows;

  public ShardPass(
      IndexSearcher searcher, Query query, Choice choice, Executor executor, MemoryBudget budget)
      throws IOException {
    this.choice = choice;
    this.executor = executor;
    this.budget = budget;
    Weight weight = SegmentMatches.weigh(searcher, new ConstantScoreQuery(query));
    SegmentMatches.Range range = SegmentMatches.rangeOf(weight.getQuery());
    for (LeafReaderContext leaf : searcher.getLeafContexts()) {
      Weight simplest = weight;
      if (range != null
          && choice.attempt(
              FastPath.RANGE_AS_EXISTS,
              QUERY_SUBJECT,
              1,
              () -> RangeAsExists.check(range, leaf.reader()))) {
        simplest = SegmentMatches.weigh(searcher, RangeAsExists.simplify(range, leaf.reader()));
      }
      SegmentMatches matches =
          new SegmentMatches(leaf, simplest, range, !choice.enabled().isEmpty());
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

  public Result collect(List<Plan> plans) throws IOException {
    List<Layout> layouts =
        plans.stream()
            .map(plan -> DenseCells.layout(plan, expectedRows, segments.size(), choice))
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
      List<SegmentScan.Target> targets = takeShortcuts(collectors, matches);
      int count = targets.isEmpty() && !choice.enabled().isEmpty() ? matches.countFromIndex() : -1;
      if (count < 0) {
        scans.add(new SegmentScan(matches, targets));
      } else {
        counted += count;
      }
    }
    long scanned = scan(scans, collectors, newCollectors);
    choice.trace().count(Trace.DOCUMENTS_VISITED, scanned);
    return new Result(collectors, counted + scanned);
  }

  /** Returns the aggregations that are left for the scan. */
  private List<SegmentScan.Target> takeShortcuts(List<Collector> collectors, SegmentMatches matches)
      throws IOException {
    List<SegmentScan.Target> targets = new ArrayList<>();
    for (int position = 0; position < collectors.size(); position++) {
      Plan plan = collectors.get(position).plan();
      if (!takeShortcut(collectors.get(position), matches)) {
        targets.add(
            new SegmentScan.Target(
                position,
                DecodedColumns.segment(plan.request().path(), List.of(plan), matches, choice)));
      }
    }
    return targets;
  }

  private boolean takeShortcut(Collector collector, SegmentMatches matches) throws IOException {
    String subject = collector.plan().request().path();
    for (Shortcut shortcut : Shortcut.ALL) {
      if (shortcut.concerns(collector.plan())
          && choice.attempt(
              shortcut.path(), subject, 1, () -> shortcut.attempt(collector, matches, choice))) {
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
    List<Plan> plans = IntStream.of(positions).mapToObj(i -> collectors.get(i).plan()).toList();
    Outcome parallel = ParallelSlices.check(scans, plans, choice);
    for (int position : positions) {
      String subject = collectors.get(position).plan().request().path();
      choice.note(FastPath.PARALLEL_SLICES, subject, segmentsScanned[position], parallel);
    }
    if (parallel == Outcome.TAKEN && !plans.isEmpty()) {
      return ParallelSlices.scan(scans, collectors, newCollectors, executor, choice.threads());
    }
    long scanned = 0;
    for (SegmentScan scan : scans) {
      scanned += scan.open(collectors).scan(0, scan.matches().reader().maxDoc());
    }
    return scanned;
  }
}
