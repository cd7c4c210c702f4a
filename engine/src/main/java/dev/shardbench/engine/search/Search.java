package dev.shardbench.engine.search;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.shardbench.engine.aggregation.Aggregations;
import dev.shardbench.engine.aggregation.ShardAggregations;
import dev.shardbench.engine.aggregation.ShardScope;
import dev.shardbench.engine.aggregation.collect.MemoryBudget;
import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.aggregation.fastpath.PathChooser;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.local.LocalJoins;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.query.Condition;
import dev.shardbench.engine.request.HitsRequest;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.util.IOSupplier;

/** One search, from its parsed request to its response. */
public record Search(SearchRequest request, SearchResources resources, Instant now, Trace trace) {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER).build();

  /**
   * Searches at least one shard, and returns the response. Tied hits keep the order of the shards.
   *
   * @param startNanos when the request arrived
   */
  public byte[] run(List<Shard> shards, long startNanos) throws IOException {
    try {
      trace.timeSince("parse", startNanos);
      LocalJoins joins = new LocalJoins(resources.joins(), shards, now, trace);
      joins.run(request.query(), request.hits().fields());
      long queryStart = System.nanoTime();
      List<IOSupplier<ShardResult>> tasks = new ArrayList<>(shards.size());
      int threadsPerShard = Math.max(1, resources.threads() / shards.size());
      Map<IndexDefinition, CompiledSearch> plans = new HashMap<>();
      MemoryBudget budget = new MemoryBudget();
      for (Shard shard : shards) {
        CompiledSearch plan =
            plans.computeIfAbsent(shard.index(), index -> plan(index, joins, plans.values()));
        tasks.add(() -> search(shard, plan, threadsPerShard, budget));
      }
      List<ShardResult> results = resources.inParallel(tasks);
      trace.count(Trace.SHARDS_SEARCHED, shards.size());
      trace.timeSince("query", queryStart);
      return respond(results, joins, startNanos);
    } catch (IndexSearcher.TooManyClauses e) {
      throw new LimitExceededException(
          "query", "it has more than the limit of " + e.getMaxClauseCount() + " clauses");
    }
  }

  private CompiledSearch plan(
      IndexDefinition index, LocalJoins joins, Collection<CompiledSearch> others) {
    CompiledSearch plan = CompiledSearch.of(request, index.mapping(), joins);
    for (CompiledSearch other : others) {
      if (plan.order() != null && other.order() != null) {
        other.order().requireComparable(plan.order());
      }
    }
    return plan;
  }

  private ShardResult search(Shard shard, CompiledSearch plan, int threads, MemoryBudget budget)
      throws IOException {
    request.deadline().check();
    PathChooser chooser =
        new PathChooser(resources.fastPaths(), threads, resources.columnCache(), trace);
    Aggregations aggregations = request.aggregations();
    if (aggregations == null && countsByScanning(shard, plan, chooser)) {
      aggregations = new Aggregations(List.of());
    }
    // Aggregating counts the matches anyway.
    int countUpTo = aggregations == null ? request.hits().countUpTo() : HitsRequest.NO_TOTAL;
    ShardHits hits = ShardHits.collect(shard, plan, request.hits(), countUpTo, chooser);
    if (aggregations == null) {
      return new ShardResult(shard, plan, hits, null);
    }
    ShardScope scope =
        new ShardScope(
            shard,
            plan.query(),
            plan.compiler(),
            now,
            resources.executor(),
            chooser,
            resources.ordinals(),
            budget,
            request.deadline());
    return new ShardResult(shard, plan, hits, aggregations.collect(scope));
  }

  /** An exact count reads every match, which the scan of the aggregations does for less. */
  private boolean countsByScanning(Shard shard, CompiledSearch plan, PathChooser chooser) {
    return request.hits().countUpTo() == Integer.MAX_VALUE
        && chooser.isOn(FastPath.COLUMN_FILTERS)
        && Condition.of(plan.query(), shard.mapping()).isPresent();
  }

  private byte[] respond(List<ShardResult> results, LocalJoins joins, long startNanos)
      throws IOException {
    long start = System.nanoTime();
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      json.writeStartObject();
      json.writeNumberField("took", TimeUnit.NANOSECONDS.toMillis(start - startNanos));
      json.writeBooleanField("timed_out", false);
      json.writeObjectFieldStart("_shards");
      json.writeNumberField("total", results.size());
      json.writeNumberField("successful", results.size());
      json.writeNumberField("skipped", 0);
      json.writeNumberField("failed", 0);
      json.writeEndObject();
      new HitsWriter(request.hits(), results, joins, json).write();
      Aggregations aggregations = request.aggregations();
      if (aggregations != null) {
        List<ShardAggregations> parts = results.stream().map(ShardResult::aggregations).toList();
        json.writeFieldName("aggregations");
        aggregations.reduce(parts, json);
      }
      joins.writePlannerBlock(json);
      json.writeEndObject();
    }
    request.deadline().check();
    byte[] response = bytes.toByteArray();
    trace.timeSince("respond", start);
    return response;
  }
}
