package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.request.Deadline;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The general path: scans a segment for the aggregations that no fast path answered.
 *
 * @param filter finds the matches in place of the query, unless it is null
 */
record SegmentScan(
    SegmentMatches matches,
    @Nullable ColumnFilter filter,
    List<Target> targets,
    Deadline deadline) {

  /** A top-level aggregation by its position, and the segment as it reads it. */
  record Target(int position, SegmentColumns segment, boolean combinesKeys) {
    Stage open(Collector collector) throws IOException {
      return combinesKeys
          ? new CombinedKeys((BucketCollector) collector, segment)
          : collector.open(segment)::accept;
    }
  }

  /** Gathers rows, and may hold some back from its collector until the end. */
  interface Stage extends RowSink {
    default void finish() {}
  }

  /** The cost of finding the matches. */
  double queryNanos() {
    return filter != null ? filter.nanos() : PathChooser.queryNanos(matches);
  }

  /** One thread's pass over the segment. It only moves forward. */
  final class Cursor {
    private final Stage[] stages = new Stage[targets.size()];
    private final BlockCollector blocks;
    private final SegmentMatches.Reader reader;

    Cursor(List<Collector> collectors) throws IOException {
      for (int i = 0; i < stages.length; i++) {
        stages[i] = targets.get(i).open(collectors.get(targets.get(i).position()));
      }
      blocks = new BlockCollector(RowSink.all(stages), 0);
      reader = filter == null ? matches.open(blocks) : filter.open(blocks, targets.isEmpty());
    }

    /** Scans the documents from {@code from} up to {@code to}. */
    void scan(int from, int to) throws IOException {
      deadline.check();
      reader.scan(from, to);
    }

    /** Completes the collectors, and returns how many documents matched. */
    long finish() throws IOException {
      blocks.flush();
      for (Stage stage : stages) {
        stage.finish();
      }
      return blocks.collected();
    }
  }
}
