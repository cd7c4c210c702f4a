package dev.shardbench.engine.aggregation;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.shardbench.engine.aggregation.fastpath.PathChooser;
import dev.shardbench.engine.aggregation.types.AggregationParser;
import dev.shardbench.engine.aggregation.types.AggregationRequest;
import dev.shardbench.engine.aggregation.types.AggregationWriter;
import dev.shardbench.engine.json.JsonValue;
import java.io.IOException;
import java.util.List;

/** The aggregations of a request: parse them once, collect on each shard, and reduce. */
public record Aggregations(List<AggregationRequest> requests) {
  /** The trace's counter for the size of the column cache after the search. */
  public static final String COLUMN_CACHE_BYTES = "column_cache_bytes";

  /** Reads the value of {@code aggs}. */
  public static Aggregations parse(JsonValue json) {
    return new Aggregations(AggregationParser.parse(json));
  }

  public ShardAggregations collect(ShardScope scope) throws IOException {
    return new ShardAggregations(requests, scope);
  }

  /** Writes the value of {@code aggregations} in a response. The shards must still be open. */
  public void reduce(List<ShardAggregations> shards, JsonGenerator out) throws IOException {
    AggregationWriter.write(requests, shards.stream().map(shard -> shard.collectors).toList(), out);
    if (!shards.isEmpty()) {
      PathChooser chooser = shards.get(0).scope.chooser();
      chooser.trace().count(COLUMN_CACHE_BYTES, chooser.cache().bytes());
    }
  }
}
