package dev.shardbench.engine.join.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.SearchSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One side of a join on a cluster.
 *
 * @param names index names and patterns, separated by commas
 * @param routedBy the field whose value routed every document, if there is one
 */
record RemoteIndices(
    SearchSource source, String names, @Nullable String routedBy, ReadCounters counters) {

  /** The heap that a key takes in a set, in a query's tree, and in that query's text and bytes. */
  static long sizeOfKey(Object key) {
    return 64 + 3 * HeapBudget.sizeOf(key);
  }

  ColumnType type(String field, String path) {
    ColumnType type = source.describe(names).columns().get(field);
    if (type == null) {
      throw new InvalidInputException(
          path,
          "field [" + field + "] is not mapped in [" + names + "], or has no type that joins read");
    }
    return type;
  }

  /** Ignores {@code .keyword}, since dynamic mapping gives a string field that multi-field. */
  boolean isRoutedBy(String field) {
    return routedBy != null && withoutKeyword(routedBy).equals(withoutKeyword(field));
  }

  private static String withoutKeyword(String field) {
    return field.endsWith(".keyword") ? field.substring(0, field.lastIndexOf('.')) : field;
  }

  /** Streams a column of the query's matches, from only the shards that the keys route to. */
  void stream(String column, JsonNode query, @Nullable RoutedKeys routed, Consumer<Batch> batches) {
    Read read = Read.of(names, List.of(column));
    if (routed == null || routed.parameter().isEmpty()) {
      source.read(read, query, false, counters, batches);
    } else {
      source.read(read.withKeys(routed.field(), routed.keys()), query, true, counters, batches);
    }
  }

  /** Reads columns of the query's matches that hold any of the keys. */
  BatchDocuments lookUp(
      String key, List<Object> keys, JsonNode query, List<String> columns, HeapBudget budget) {
    List<Batch> batches = new ArrayList<>();
    Read read = Read.of(names, columns).withKeys(key, keys);
    source.read(
        read,
        query,
        isRoutedBy(key),
        counters,
        batch -> {
          budget.reserve(batch.heapBytes());
          batches.add(batch);
        });
    return new BatchDocuments(columns, batches, budget);
  }
}
