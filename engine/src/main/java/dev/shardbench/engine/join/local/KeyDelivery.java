package dev.shardbench.engine.join.local;

import dev.shardbench.engine.index.Routing;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.JoinLog;
import dev.shardbench.engine.request.JoinAlgorithm;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.util.IORunnable;

/** The broadcast, index and routing joins: each hands a finished set of keys to shards. */
final class KeyDelivery {
  /** Shards that were handed keys to find. */
  static final String SHARDS_PROBED = "shards_probed";

  private final Matches matches;
  private final Map<KeySet, Query> lookUps = new IdentityHashMap<>();
  private final List<IORunnable> tasks = new ArrayList<>();
  private double cost;
  private long scanned;

  private KeyDelivery(Side side) {
    matches = new Matches(side);
  }

  /** The documents of one side that hold any of the keys. */
  static Matches match(Side side, KeySet keys, JoinAlgorithm algorithm, Crew crew, Trace trace) {
    Map<Shard, KeySet> inboxes = deliver(side, keys, algorithm == JoinAlgorithm.ROUTING_JOIN);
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
    trace.count(JoinLog.KEYS_EXCHANGED, inboxes.values().stream().mapToLong(KeySet::size).sum());
    trace.count(SHARDS_PROBED, inboxes.size());
    trace.count(Trace.DOCUMENTS_VISITED, delivery.scanned);
    return delivery.matches;
  }

  /** The keys for each shard that gets any. */
  private static Map<Shard, KeySet> deliver(Side side, KeySet keys, boolean route) {
    Map<Routing, List<? extends KeySet>> routed = new HashMap<>();
    Map<Shard, KeySet> inboxes = new IdentityHashMap<>();
    for (Shard shard : side.shards()) {
      Routing routing = shard.index().routing();
      KeySet inbox =
          route && routing.shards() > 1
              ? routed.computeIfAbsent(routing, keys::route).get(shard.number())
              : keys;
      if (inbox.size() > 0) {
        inboxes.put(shard, inbox);
      }
    }
    return inboxes;
  }

  private void addScan(KeyColumn column, KeySet keys) {
    column.slices().forEach(slice -> tasks.add(() -> keys.scan(slice, matches.in(column))));
    cost += Costs.scan(column, keys.size(), keys instanceof DenseKeys);
    scanned += column.documents();
  }

  private void addLookUp(KeyColumn column, KeySet keys) {
    Query query = lookUps.computeIfAbsent(keys, unused -> keys.lookUp(column.field()));
    tasks.add(() -> lookUp(column, query));
    cost += Costs.lookUp(column, keys.size());
  }

  /** Goes round the searcher's own weights, which the query cache would keep. */
  private void lookUp(KeyColumn column, Query query) throws IOException {
    IndexSearcher searcher = column.shard().searcher();
    Scorer found =
        searcher
            .rewrite(query)
            .createWeight(searcher, ScoreMode.COMPLETE_NO_SCORES, 1)
            .scorer(column.leaf());
    if (found != null) {
      matches.in(column).or(found.iterator());
    }
  }
}
