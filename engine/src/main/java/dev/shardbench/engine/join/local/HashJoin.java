package dev.shardbench.engine.join.local;

import dev.shardbench.engine.join.JoinLog;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/**
 * Partitions both sides by key hash. All threads build one table per partition, so no tables are
 * merged. Keys are buffered in batches, so a table is locked once per batch and stays in the CPU
 * cache meanwhile.
 */
final class HashJoin {
  private static final int BATCH = 1024;
  private static final int PARTITION_BITS = 5;
  private static final int PARTITIONS = 1 << PARTITION_BITS;

  /** Must differ from the tables' multiplier, or a partition's keys would share a few slots. */
  private static final long MULTIPLIER = 0xD6E8FEB86659FD93L;

  private final List<SparseKeys> tables =
      Stream.generate(SparseKeys::new).limit(PARTITIONS).toList();
  private final LongAdder exchanged = new LongAdder();

  long distinctKeys() {
    return tables.stream().mapToLong(KeySet::size).sum();
  }

  JoinMatches match(JoinSide parents, ChildKeys children, ParallelExecutor parallel, Trace trace) {
    parallel.run(
        JoinCosts.scan(children.expected(), false),
        children.scans(),
        PartitionBuffers::new,
        (buffers, scan) ->
            trace.count(Trace.DOCUMENTS_VISITED, build(scan, children.type(), buffers)));
    JoinMatches matches = new JoinMatches(parents);
    parallel.run(
        JoinCosts.scan(parents.documents(), false),
        parents.columns().stream().flatMap(column -> column.slices().stream()).toList(),
        PartitionBuffers::new,
        (buffers, slice) -> probe(slice, buffers, matches.in(slice.column())));
    trace.count(JoinLog.KEYS_EXCHANGED, exchanged.sum());
    trace.count(KeyExchange.SHARDS_PROBED, parents.shards().size());
    trace.count(Trace.DOCUMENTS_VISITED, parents.documents());
    return matches;
  }

  private long build(ChildScan scan, ColumnType type, PartitionBuffers buffers) throws IOException {
    Receiver build =
        (table, documents, keys, size) -> {
          synchronized (table) {
            table.add(keys, size);
          }
        };
    long read =
        scan.read(
            type,
            (keys, size) -> {
              for (int i = 0; i < size; i++) {
                buffers.add(keys[i], 0, build);
              }
            });
    buffers.flush(build);
    return read;
  }

  private void probe(KeyColumn.Slice slice, PartitionBuffers buffers, FixedBitSet matches)
      throws IOException {
    Receiver probe = (table, documents, keys, size) -> table.match(documents, keys, size, matches);
    slice.scan(
        rows -> {
          for (int i = 0; i < rows.size(); i++) {
            buffers.add(rows.values()[i], rows.documents()[i], probe);
          }
        });
    buffers.flush(probe);
  }

  private static int partition(long key) {
    return (int) ((key * MULTIPLIER) >>> (Long.SIZE - PARTITION_BITS));
  }

  @FunctionalInterface
  private interface Receiver {
    void receive(SparseKeys table, int[] documents, long[] keys, int size);
  }

  /** One thread's buffered rows, by partition. */
  private final class PartitionBuffers {
    private final long[][] keys = new long[PARTITIONS][BATCH];
    private final int[][] documents = new int[PARTITIONS][BATCH];
    private final int[] sizes = new int[PARTITIONS];

    void add(long key, int document, Receiver receiver) {
      int partition = partition(key);
      int position = sizes[partition]++;
      keys[partition][position] = key;
      documents[partition][position] = document;
      if (position == BATCH - 1) {
        send(partition, receiver);
      }
    }

    void flush(Receiver receiver) {
      for (int partition = 0; partition < PARTITIONS; partition++) {
        send(partition, receiver);
      }
    }

    private void send(int partition, Receiver receiver) {
      int size = sizes[partition];
      receiver.receive(tables.get(partition), documents[partition], keys[partition], size);
      exchanged.add(size);
      sizes[partition] = 0;
    }
  }
}
