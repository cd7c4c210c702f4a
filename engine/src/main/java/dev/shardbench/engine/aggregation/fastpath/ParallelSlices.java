package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.Collector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.lucene.search.TaskExecutor;

/**
 * Scans one shard on several threads. Each idle thread takes the next slice of documents and
 * collects into its own collectors, so no thread waits for one that starts late.
 */
final class ParallelSlices {
  /** Less work than this finishes before another thread can wake. */
  static final double MIN_NANOS = 400_000;

  private static final int MAX_SLICE_DOCUMENTS = 1 << 15;

  /** The cost of allocating a cell in another thread's collector and merging it. */
  private static final double CELL_NANOS = 20;

  /** Past this many cells, a row waits for memory. */
  private static final long CELLS_IN_CPU_CACHE = 1 << 15;

  private static final double CACHE_MISS_NANOS = 5;

  private record Slice(SegmentScan scan, int from, int to) {}

  private final List<Slice> slices = new ArrayList<>();
  private final AtomicInteger nextSlice = new AtomicInteger();
  private final AtomicLong matched = new AtomicLong();

  private ParallelSlices(List<SegmentScan> scans, int threads) {
    double left = scans.stream().mapToDouble(scan -> (double) scan.matches().estimate()).sum();
    for (SegmentScan scan : scans) {
      int documents = scan.matches().reader().maxDoc();
      // Each thread that enters a segment sets its query and its tables up again. So a segment is
      // split only if it is too large a part of the work that is left.
      left -= (double) scan.matches().estimate();
      boolean whole = (double) scan.matches().estimate() * (threads - 1) < left;
      int length = whole ? documents : Math.min(MAX_SLICE_DOCUMENTS, documents / threads + 1);
      for (int from = 0; from < documents; from += length) {
        slices.add(new Slice(scan, from, Math.min(documents, from + length)));
      }
    }
  }

  static PathOutcome check(
      List<SegmentScan> scans, List<AggregationPlan> plans, PathChooser chooser) {
    if (!chooser.isOn(FastPath.PARALLEL_SLICES)) {
      return PathOutcome.SWITCHED_OFF;
    }
    if (chooser.threads() < 2) {
      return PathOutcome.ONE_THREAD;
    }
    double rows = scans.stream().mapToDouble(scan -> (double) scan.matches().estimate()).sum();
    double work = scans.stream().mapToDouble(SegmentScan::queryNanos).sum();
    double merging = 0;
    for (AggregationPlan plan : plans) {
      double waiting = plan.maxCells() > CELLS_IN_CPU_CACHE ? CACHE_MISS_NANOS : 0;
      work += rows * (double) plan.andDescendants().count() * (chooser.valueNanos() + waiting);
      merging += Math.min(rows, (double) plan.maxCells()) * CELL_NANOS;
    }
    return chooser.costsMore(MIN_NANOS + 2 * merging, work)
        ? PathOutcome.COSTS_MORE
        : PathOutcome.TAKEN;
  }

  /** Returns the number of matching documents. No thread is still at work when it ends. */
  static long scan(
      List<SegmentScan> scans,
      List<Collector> collectors,
      Supplier<List<Collector>> moreCollectors,
      Executor executor,
      int threads)
      throws IOException {
    ParallelSlices work = new ParallelSlices(scans, threads);
    List<Callable<List<Collector>>> tasks =
        new ArrayList<>(Collections.nCopies(threads, () -> work.drain(moreCollectors)));
    tasks.set(0, () -> work.drain(() -> collectors));
    List<List<Collector>> results = new TaskExecutor(executor).invokeAll(tasks);
    for (List<Collector> gathered : results.subList(1, results.size())) {
      for (int i = 0; i < gathered.size(); i++) {
        collectors.get(i).merge(gathered.get(i));
      }
    }
    return work.matched.get();
  }

  private List<Collector> drain(Supplier<List<Collector>> source) throws IOException {
    int index = nextSlice.getAndIncrement();
    if (index >= slices.size()) {
      return List.of();
    }
    try {
      List<Collector> collectors = source.get();
      while (index < slices.size()) {
        SegmentScan scan = slices.get(index).scan();
        SegmentScan.Cursor cursor = scan.new Cursor(collectors);
        while (index < slices.size() && slices.get(index).scan().equals(scan)) {
          cursor.scan(slices.get(index).from(), slices.get(index).to());
          index = nextSlice.getAndIncrement();
        }
        matched.addAndGet(cursor.finish());
      }
      return collectors;
    } finally {
      // After a failure, the other threads stop at the end of their slices.
      nextSlice.set(slices.size());
    }
  }
}
