package dev.shardbench.engine.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A search cluster, which also understands Elasticsearch's queries. As the engine's joins do, it
 * reads a field's doc values where it has any.
 */
public interface SearchSource extends Source {
  /**
   * Like {@link #read(Read, ReadCounters, Consumer)}, for the documents that also match {@code
   * query}.
   *
   * @param routedByKey the index is routed by the read's key column, so a key need only be looked
   *     up in the shard that owns it
   */
  void read(
      Read read,
      JsonNode query,
      boolean routedByKey,
      ReadCounters counters,
      Consumer<Batch> batches);

  /**
   * The query clause that matches the documents holding any of the keys, which are of the column's
   * own type. It fails if the server cannot search that column exactly.
   */
  JsonNode anyOf(String indices, String column, List<Object> keys);

  /** Whether any of the indices maps a field or an object of this name, of whatever type. */
  boolean maps(String indices, String field);

  /**
   * Sends a whole search body, with URL parameters such as {@code routing}, and returns the
   * response as it came. A response that is cut short, or lacks some shards or clusters, is a
   * failure.
   */
  byte[] search(
      String indices, JsonNode body, Map<String, String> parameters, ReadCounters counters);
}
