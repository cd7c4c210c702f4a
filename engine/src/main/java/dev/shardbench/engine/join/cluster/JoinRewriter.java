package dev.shardbench.engine.join.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.join.JoinLog;
import dev.shardbench.engine.join.JoinRules;
import dev.shardbench.engine.join.cluster.JoinFinder.Found;
import dev.shardbench.engine.join.projection.JoinDocuments;
import dev.shardbench.engine.join.projection.Projector;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.request.JoinAlgorithm;
import dev.shardbench.engine.request.JoinClause;
import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.Column;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import dev.shardbench.engine.source.Read.KeySet;
import dev.shardbench.engine.trace.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Replaces joins, innermost first, with clauses that list their children's keys.
 *
 * @param indices finds the indices that a join names
 */
record JoinRewriter(
    Function<JoinClause, RemoteIndices> indices, HeapBudget budget, JoinLog log, Trace trace) {

  /**
   * The projectors and the routing that remain after a query's joins are rewritten.
   *
   * @param routed the keys of a join that confines the query to some shards, if one does
   */
  record Rewritten(List<Projector<JoinDocuments>> projectors, @Nullable KeySet routed) {}

  /** Changes the JSON that holds the joins. Their searches may skip shards if {@code mayRoute}. */
  Rewritten rewrite(List<Found> joins, RemoteIndices parents, boolean mayRoute) {
    List<Projector<JoinDocuments>> projectors = new ArrayList<>();
    KeySet routed = null;
    for (Found found : joins) {
      JoinClause join = JoinClause.parse(found.join());
      List<Object> keys = replace(found, join, parents, projectors);

      boolean routes =
          mayRoute
              && routed == null
              && found.required()
              && join.type() != JoinAlgorithm.INDEX_JOIN
              && parents.isRoutedBy(join.parentKey())
              && RemoteIndices.routing(keys).isPresent();
      routed = routes ? new KeySet(join.parentKey(), keys) : routed;
      note(join, routes, keys.size());
    }
    return new Rewritten(projectors, routed);
  }

  private List<Object> replace(
      Found found,
      JoinClause join,
      RemoteIndices parents,
      List<Projector<JoinDocuments>> projectors) {
    if (found.negated()) {
      JoinRules.requireNoProjection(join, "under must_not");
    }
    RemoteIndices children = indices.apply(join);
    ColumnType keyType = parents.type(join.parentKey(), join.path() + ".on");
    JoinRules.requireComparable(join, keyType, children.type(join.childKey(), join.path() + ".on"));
    JsonValue query = JoinClause.childQuery(found.join()).orElseGet(Coordinator::matchAll);
    query.object().single("query type");

    Rewritten inner = rewrite(JoinFinder.find(query, found.negated()), children, true);
    RemoteChildren selected = new RemoteChildren(children, join, query.node());
    projectors.add(new Projector<>(join, selected, inner.projectors()));
    Set<Object> distinct = new HashSet<>();
    children.stream(join.childKey(), query.node(), inner.routed(), batch -> add(batch, distinct));
    List<Object> keys = Keys.convertAll(distinct, keyType).sorted(Keys::compare).toList();

    ObjectNode replacement = found.holder().removeAll().putObject("constant_score");
    replacement.set("filter", parents.source().anyOf(parents.names(), join.parentKey(), keys));
    found.join().object().optional("boost").ifPresent(b -> replacement.set("boost", b.node()));
    trace.count(JoinLog.KEYS_EXCHANGED, keys.size());
    return keys;
  }

  private void add(Batch batch, Set<Object> keys) {
    Column column = batch.column(0);
    for (int position = 0; position < column.start(batch.rows()); position++) {
      Object key = column.valueAt(position);
      if (keys.add(key)) {
        budget.reserve(RemoteIndices.sizeOfKey(key));
      }
    }
  }

  /** A cluster always looks the keys up as terms, whichever algorithm was requested. */
  private void note(JoinClause join, boolean routes, int keys) {
    JoinAlgorithm used = routes ? JoinAlgorithm.ROUTING_JOIN : JoinAlgorithm.INDEX_JOIN;
    String reason = routes ? "to the shards that own them" : "to every shard";
    log.ran(join, used, "Shardbench's coordinator sends the keys as terms " + reason, keys, 1);
    if (join.type() != null && join.type() != used) {
      String because =
          join.type() == JoinAlgorithm.ROUTING_JOIN
              ? "the search cannot be confined to the shards of these keys"
              : "a cluster can only look keys up";
      trace.declined(JoinLog.subject(join), join.type().name(), because, 1);
    }
  }
}
