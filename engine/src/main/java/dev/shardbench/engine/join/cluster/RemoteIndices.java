package dev.shardbench.engine.join.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.join.projection.JoinDocuments;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.Column;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.Read.KeySet;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.SearchSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  private static final long BOXED_BYTES = 32;

  /** The request line is limited to 4,096 bytes, and a URL-encoded character may take nine. */
  private static final int MAX_PARAMETER_LENGTH = 400;

  /** The value of the {@code routing} parameter, if the keys can be written as one. */
  static Optional<String> routing(List<Object> keys) {
    return keys.size() > MAX_PARAMETER_LENGTH
        ? Optional.empty()
        : Keys.asRouting(keys).filter(routing -> routing.length() <= MAX_PARAMETER_LENGTH);
  }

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
  void stream(String column, JsonNode query, @Nullable KeySet routed, Consumer<Batch> batches) {
    Read read = new Read(names, List.of(column), List.of(), routed, null);
    source.read(read, query, routed != null, counters, batches);
  }

  /** Reads columns of the query's matches that hold any of the keys. */
  JoinDocuments lookUp(
      String key, List<Object> keys, JsonNode query, List<String> columns, HeapBudget budget) {
    List<Batch> batches = new ArrayList<>();
    Read read = Read.of(names, columns).withKeys(key, keys);
    Consumer<Batch> reserve = batch -> budget.reserve(batch.heapBytes());
    source.read(read, query, isRoutedBy(key), counters, reserve.andThen(batches::add));
    return field -> values(batches, columns.indexOf(field), budget);
  }

  private static List<List<Object>> values(List<Batch> batches, int position, HeapBudget budget) {
    List<List<Object>> rows = new ArrayList<>();
    for (Batch batch : batches) {
      Column column = batch.column(position);
      budget.reserve(
          batch.rows() * JoinDocuments.LIST_BYTES + column.start(batch.rows()) * BOXED_BYTES);
      for (int row = 0; row < batch.rows(); row++) {
        List<Object> values = new ArrayList<>(column.end(row) - column.start(row));
        for (int value = column.start(row); value < column.end(row); value++) {
          values.add(column.valueAt(value));
        }
        rows.add(values);
      }
    }
    return rows;
  }
}
