package dev.shardbench.datasets;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One data entry of an experiment. The constructor throws {@link DataException}.
 *
 * @param mappings in Elasticsearch's syntax; null leaves all to the generator or to inference
 * @param limit how many records to read; {@link #NO_LIMIT} for all
 * @param id the field that holds the id; null numbers the documents from 1, on through copies
 * @param deleted the share of documents to delete after loading
 * @param autoIds whether a server makes the ids
 * @param drop the dotted names of fields to leave out
 */
public record DataSpec(
    Origin origin,
    @Nullable JsonNode mappings,
    long limit,
    int copies,
    @Nullable String id,
    double deleted,
    boolean autoIds,
    List<String> drop) {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  public static final int MAX_COPIES = 100_000;

  public DataSpec {
    mappings = mappings == null ? null : mappings.deepCopy();
    if (mappings != null && !mappings.isObject()) {
      throw new DataException("mappings must be a map, such as {properties: {...}}");
    }
    if (limit < 1) {
      throw new DataException("limit must be 1 or more, not " + limit);
    }
    if (copies < 1 || copies > MAX_COPIES) {
      throw new DataException("copies must be from 1 to " + MAX_COPIES + ", not " + copies);
    }
    if (copies > 1 && id != null) {
      throw new DataException("copies cannot go with id: each copy would overwrite the one before");
    }
    if (autoIds && (id != null || deleted > 0)) {
      throw new DataException("ids: auto cannot go with id or deleted, which need ids of our own");
    }
    drop = List.copyOf(drop);
    if (!(deleted >= 0 && deleted <= 1)) {
      throw new DataException("deleted must be a share from 0 to 1, not " + deleted);
    }
  }

  public DataSpec with(Origin other) {
    return new DataSpec(other, mappings, limit, copies, id, deleted, autoIds, drop);
  }

  /** All of the origin's records, once, with nothing deleted. */
  public DataSpec(Origin origin, @Nullable JsonNode mappings) {
    this(origin, mappings, NO_LIMIT, 1, null, 0, false, List.of());
  }
}
