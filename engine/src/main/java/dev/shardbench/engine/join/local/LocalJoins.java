package dev.shardbench.engine.join.local;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.JoinLog;
import dev.shardbench.engine.join.JoinRules;
import dev.shardbench.engine.join.local.JoinPlanner.Decision;
import dev.shardbench.engine.join.projection.ProjectedFields;
import dev.shardbench.engine.join.projection.ProjectionPlan;
import dev.shardbench.engine.join.projection.Projector;
import dev.shardbench.engine.query.QueryCompiler;
import dev.shardbench.engine.request.FieldRequest;
import dev.shardbench.engine.request.JoinAlgorithm;
import dev.shardbench.engine.request.JoinClause;
import dev.shardbench.engine.request.QuerySpec;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Weight;

/** The joins of one search. Each runs once, inner ones first, and becomes a set of documents. */
public final class LocalJoins {
  private final JoinContext context;
  private final List<Shard> searched;
  private final Instant now;
  private final Trace trace;
  private final JoinLog log;
  private final ParallelExecutor parallel;
  private final JoinPlanner planner;
  private final IdentityHashMap<QuerySpec.Join, JoinMatches> matched = new IdentityHashMap<>(4);
  private ProjectionPlan<SegmentDocuments> projection = new ProjectionPlan<>(List.of(), List.of());

  /** The {@code searched} shards hold the parents of the outermost joins. */
  public LocalJoins(JoinContext context, List<Shard> searched, Instant now, Trace trace) {
    this.context = context;
    this.searched = searched;
    this.now = now;
    this.trace = trace;
    this.log = new JoinLog(trace);
    this.parallel = context.parallel;
    this.planner = context.planner;
  }

  /** Runs the joins of the search's query, and selects the projected names that it asks for. */
  public synchronized void run(QuerySpec query, List<FieldRequest> fields) {
    List<QuerySpec.Join> joins = joinsIn(query);
    if (!joins.isEmpty()) {
      projection = new ProjectionPlan<>(log.fetching(() -> runAll(joins, searched)), fields);
    }
  }

  /** The selected values of the hits that are returned. */
  public synchronized ProjectedFields project(SegmentDocuments hits) {
    return projection.project(hits, context.flatBudget, hits.budget, trace);
  }

  /** Compiles the query that has been {@linkplain #run run}, or an aggregation's filter. */
  public QueryCompiler compiler(IndexMapping mapping) {
    return new QueryCompiler(mapping, now, this::matches);
  }

  /** Writes the response's {@code planner} member, if the search held a join. */
  public synchronized void writePlannerBlock(JsonGenerator json) throws IOException {
    if (!log.isEmpty()) {
      json.writeFieldName("planner");
      log.write(json);
    }
  }

  private synchronized JoinMatches matches(QuerySpec.Join join) {
    if (!matched.containsKey(join)) {
      JoinRules.requireNoProjection(join.clause(), "outside the search's query");
      log.fetching(() -> runAll(List.of(join), searched));
    }
    return Objects.requireNonNull(matched.get(join));
  }

  /** The joins directly within a query. */
  private static List<QuerySpec.Join> joinsIn(QuerySpec query) {
    List<QuerySpec.Join> joins = new ArrayList<>();
    gather(query, false, joins);
    return joins;
  }

  private static void gather(QuerySpec query, boolean negated, List<QuerySpec.Join> joins) {
    if (query instanceof QuerySpec.Join join) {
      if (negated) {
        JoinRules.requireNoProjection(join.clause(), "under must_not");
        gather(join.query(), true, new ArrayList<>());
      }
      joins.add(join);
    } else if (query instanceof QuerySpec.Bool bool) {
      for (List<QuerySpec> clauses : List.of(bool.must(), bool.filter(), bool.should())) {
        clauses.forEach(clause -> gather(clause, negated, joins));
      }
      bool.mustNot().forEach(clause -> gather(clause, true, joins));
    } else if (query instanceof QuerySpec.ConstantScore constant) {
      gather(constant.filter(), negated, joins);
    } else if (query instanceof QuerySpec.Boosted boosted) {
      gather(boosted.query(), negated, joins);
    }
  }

  private List<Projector<SegmentDocuments>> runAll(
      List<QuerySpec.Join> joins, List<Shard> parents) {
    List<Projector<SegmentDocuments>> projectors = new ArrayList<>();
    try {
      for (QuerySpec.Join join : joins) {
        projectors.add(runOne(join, parents));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return projectors;
  }

  private Projector<SegmentDocuments> runOne(QuerySpec.Join join, List<Shard> parentShards)
      throws IOException {
    JoinClause clause = join.clause();
    JoinContext.Sides sides = context.bind(clause, parentShards);
    JoinSide side = sides.children();
    List<Shard> childShards = side.shards();
    List<Projector<SegmentDocuments>> inner = runAll(joinsIn(join.query()), childShards);
    LocalChildren children =
        new LocalChildren(
            sides.parents(), side, weights(join.query(), childShards), keys -> find(side, keys));
    Projector<SegmentDocuments> projector = new Projector<>(clause, children, inner);
    matched.put(join, match(clause, sides.parents(), ChildKeys.of(children)));
    trace.count(Trace.SHARDS_SEARCHED, childShards.size());
    return projector;
  }

  private Map<Shard, Weight> weights(QuerySpec query, List<Shard> shards) throws IOException {
    IdentityHashMap<IndexDefinition, Query> compiled = new IdentityHashMap<>();
    IdentityHashMap<Shard, Weight> weights = new IdentityHashMap<>();
    for (Shard shard : shards) {

      Query filter =
          compiled.computeIfAbsent(
              shard.index(), index -> compiler(index.mapping()).compile(query));
      weights.put(shard, shard.createWeight(filter));
    }
    return weights;
  }

  private JoinMatches match(JoinClause join, JoinSide parents, ChildKeys children) {
    Optional<Decision> earlyPlan =
        log.planning(() -> planner.beforeReading(join, parents, children));
    int segments = parents.columns().size();
    if (earlyPlan.isPresent() && earlyPlan.get().algorithm() == JoinAlgorithm.HASH_JOIN) {
      HashJoin hash = new HashJoin();
      JoinMatches matches = hash.match(parents, children, parallel, trace);
      log.ran(
          join, JoinAlgorithm.HASH_JOIN, earlyPlan.get().reason(), hash.distinctKeys(), segments);
      return matches;
    }
    KeySet keys = children.collect(parallel, trace);
    Decision plan = earlyPlan.orElseGet(() -> log.planning(() -> planner.forKeys(parents, keys)));
    log.ran(join, plan.algorithm(), plan.reason(), keys.size(), segments);
    return KeyExchange.match(parents, keys, plan.algorithm(), parallel, trace);
  }

  private JoinMatches find(JoinSide side, KeySet keys) {
    return KeyExchange.match(side, keys, planner.forKeys(side, keys).algorithm(), parallel, trace);
  }
}
