package dev.shardbench.engine.join.local;

import dev.shardbench.engine.aggregation.column.Sink;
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
final class KeyDelivery {
  /** Shards that were handed keys to find. */
  static final String SHARDS_PROBED = "shards_probed";

  private final Matches matches;
  private final IdentityHashMap<KeySet, long[]> sorted = new IdentityHashMap<>();
  private final List<IORunnable> tasks = new ArrayList<>();
  private double cost;
  private long scanned;

  private KeyDelivery(Side side) {
    matches = new Matches(side);
  }

  /** The documents of one side that hold any of the keys. */
  static Matches match(Side side, KeySet keys, JoinAlgorithm algorithm, Crew crew, Trace trace) {
    Map<Shard, KeySet> inboxes =
        deliver(side, keys, algorithm == JoinAlgorithm.ROUTING_JOIN, trace);
    KeyDelivery delivery = new KeyDelivery(side);
    for (KeyColumn column : side.columns()) {
      KeySet inbox = inboxes.get(column.shard());
      if (inbox == null) {
        continue;
      }
      if (algorithm == JoinAlgorithm.INDEX_JOIN
          || (algorithm == JoinAlgorithm.ROUTING_JOIN && Planner.prefersIndex(column, inbox))) {
        delivery.addLookUp(column, inbox);
      } else {
        delivery.addScan(column, inbox);
      }
    }
    crew.forWork(delivery.cost).run(delivery.tasks, IORunnable::run);
    trace.count(Trace.DOCUMENTS_VISITED, delivery.scanned);
    return delivery.matches;
  }

  /** The keys for each shard that gets any. */
  private static Map<Shard, KeySet> deliver(Side side, KeySet keys, boolean route, Trace trace) {
    Map<Routing, List<SparseKeys>> routed = new HashMap<>();
    IdentityHashMap<Shard, KeySet> inboxes = new IdentityHashMap<>();
    long exchanged = 0;
    int all = keys.size();
    for (Shard shard : side.shards()) {
      Routing routing = shard.index().routing();
      KeySet inbox =
          route && routing.shards() > 1
              ? routed
                  .computeIfAbsent(routing, unused -> side.route(keys, routing))
                  .get(shard.number())
              : keys;
      int size = inbox == keys ? all : inbox.size();
      if (size > 0) {
        inboxes.put(shard, inbox);
        exchanged += size;
      }
    }
    trace.count(JoinLog.KEYS_EXCHANGED, exchanged);
    trace.count(SHARDS_PROBED, inboxes.size());
    return inboxes;
  }

  private void addScan(KeyColumn column, KeySet keys) {
    FixedBitSet bits = matches.in(column);
    Sink probe = rows -> keys.match(rows.documents(), rows.values(), rows.size(), bits);
    column.slices().forEach(slice -> tasks.add(() -> slice.scan(probe)));
    cost += Costs.scan(column.documents(), keys instanceof DenseKeys);
    scanned += column.documents();
  }

  private void addLookUp(KeyColumn column, KeySet keys) {
    long[] ascending = sorted.computeIfAbsent(keys, KeySet::toSortedArray);
    tasks.add(() -> column.lookUp(ascending, matches.in(column)));
    cost += Costs.lookUp(column, ascending.length, 1);
  }
}
