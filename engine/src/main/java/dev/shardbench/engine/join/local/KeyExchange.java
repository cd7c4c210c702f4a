package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.index.Routing;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.JoinLog;
import dev.shardbench.engine.request.JoinAlgorithm;
import dev.shardbench.engine.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IORunnable;

/** The broadcast, index and routing joins: each hands a finished set of keys to shards. */
final class KeyExchange {
  /** Shards that were handed keys to find. */
  static final String SHARDS_PROBED = "shards_probed";

  private final JoinMatches matches;
  private final IdentityHashMap<KeySet, long[]> sorted = new IdentityHashMap<>();
  private final List<IORunnable> tasks = new ArrayList<>();
  private double cost;
  private long scanned;

  private KeyExchange(JoinSide side) {
    matches = new JoinMatches(side);
  }

  /** The documents of one side that hold any of the keys. */
  static JoinMatches match(
      JoinSide side, KeySet keys, JoinAlgorithm algorithm, ParallelExecutor parallel, Trace trace) {
    Map<Shard, KeySet> keysByShard =
        deliver(side, keys, algorithm == JoinAlgorithm.ROUTING_JOIN, trace);
    KeyExchange exchange = new KeyExchange(side);
    for (KeyColumn column : side.columns()) {
      KeySet shardKeys = keysByShard.get(column.shard());
      if (shardKeys == null) {
        continue;
      }
      if (algorithm == JoinAlgorithm.INDEX_JOIN
          || (algorithm == JoinAlgorithm.ROUTING_JOIN
              && JoinPlanner.prefersIndex(column, shardKeys))) {
        exchange.addLookUp(column, shardKeys);
      } else {
        exchange.addScan(column, shardKeys);
      }
    }
    parallel.run(exchange.cost, exchange.tasks, Object::new, (unused, task) -> task.run());
    trace.count(Trace.DOCUMENTS_VISITED, exchange.scanned);
    return exchange.matches;
  }

  /** The keys for each shard that gets any. */
  private static Map<Shard, KeySet> deliver(
      JoinSide side, KeySet keys, boolean route, Trace trace) {
    Map<Routing, List<SparseKeys>> routed = new HashMap<>();
    IdentityHashMap<Shard, KeySet> keysByShard = new IdentityHashMap<>();
    long exchanged = 0;
    int all = keys.size();
    for (Shard shard : side.shards()) {
      Routing routing = shard.index().routing();
      KeySet shardKeys =
          route && routing.shards() > 1
              ? routed
                  .computeIfAbsent(routing, unused -> side.route(keys, routing))
                  .get(shard.number())
              : keys;
      int size = shardKeys == keys ? all : shardKeys.size();
      if (size > 0) {
        keysByShard.put(shard, shardKeys);
        exchanged += size;
      }
    }
    trace.count(JoinLog.KEYS_EXCHANGED, exchanged);
    trace.count(SHARDS_PROBED, keysByShard.size());
    return keysByShard;
  }

  private void addScan(KeyColumn column, KeySet keys) {
    FixedBitSet bits = matches.in(column);
    RowSink probe = rows -> keys.match(rows.documents(), rows.values(), rows.size(), bits);
    column.slices().forEach(slice -> tasks.add(() -> slice.scan(probe)));
    cost += JoinCosts.scan(column.documents(), keys instanceof DenseKeys);
    scanned += column.documents();
  }

  private void addLookUp(KeyColumn column, KeySet keys) {
    long[] ascending = sorted.computeIfAbsent(keys, KeySet::toSortedArray);
    tasks.add(() -> column.lookUp(ascending, matches.in(column)));
    cost += JoinCosts.lookUp(column, ascending.length, 1);
  }
}
