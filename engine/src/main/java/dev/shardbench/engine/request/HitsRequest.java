package dev.shardbench.engine.request;

import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.json.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of the matching documents a search returns, and what of each.
 *
 * @param sort empty for the order of falling score
 * @param searchAfter the sort values that hits must come after; empty for none
 * @param collapse the field of which each value gives at most one hit
 * @param countUpTo the total is exact up to here; {@link #NO_TOTAL} leaves it out
 */
public record HitsRequest(
    int from,
    int size,
    List<SortKey> sort,
    List<JsonValue> searchAfter,
    @Nullable Scalar collapse,
    SourceFilter source,
    List<FieldRequest> fields,
    int countUpTo,
    boolean trackScores) {
  public static final int NO_TOTAL = -1;

  private static final int MAX_WINDOW = 10_000;
  private static final int DEFAULT_SIZE = 10;
  private static final int DEFAULT_COUNT_UP_TO = 10_000;

  /** Reads its own keys from the body of a search. */
  public static HitsRequest parse(JsonObject body) {
    int from = body.integerAtLeast("from", 0, 0);
    int size = body.integerAtLeast("size", 0, DEFAULT_SIZE);
    if ((long) from + size > MAX_WINDOW) {
      throw new LimitExceededException(
          "from + size is " + ((long) from + size) + ", more than the limit of " + MAX_WINDOW);
    }
    SourceFilter unasked =
        body.optional("stored_fields").map(HitsRequest::storedFields).orElse(SourceFilter.WHOLE);
    List<SortKey> sort = body.optional("sort").map(SortKey::parseAll).orElse(List.of());
    List<JsonValue> after = body.optional("search_after").map(JsonValue::list).orElse(List.of());
    if (body.has("search_after") && (sort.isEmpty() || after.size() != sort.size())) {
      throw body.required("search_after")
          .invalid("expected a value for each key of a [sort] by fields");
    }
    if (!after.isEmpty() && (from > 0 || body.has("collapse"))) {
      throw body.invalid("[search_after] cannot be combined with [from] or [collapse]");
    }
    return new HitsRequest(
        from,
        size,
        sort,
        after,
        body.optional("collapse")
            .map(json -> json.object("field").required("field").scalar())
            .orElse(null),
        body.optional("_source").map(SourceFilter::parse).orElse(unasked),
        body.optional("fields")
            .map(fields -> fields.list().stream().map(FieldRequest::parse).toList())
            .orElse(List.of()),
        body.optional("track_total_hits").map(HitsRequest::countUpTo).orElse(DEFAULT_COUNT_UP_TO),
        body.bool("track_scores", false));
  }

  /** For a page after the first. */
  public HitsRequest following() {
    return new HitsRequest(
        0, size, sort, searchAfter, collapse, source, fields, countUpTo, trackScores);
  }

  /** No mapped field is stored, so the key only leaves out a source that is not asked for. */
  private static SourceFilter storedFields(JsonValue json) {
    for (JsonValue name : json.oneOrMany()) {
      if (name.text().startsWith("_")) {
        throw name.invalid("[" + name.text() + "] is not supported in [stored_fields]");
      }
    }
    return new SourceFilter(false, List.of(), List.of());
  }

  private static int countUpTo(JsonValue json) {
    return switch (json.text()) {
      case "true" -> Integer.MAX_VALUE;
      case "false" -> NO_TOTAL;
      default -> json.integerAtLeast(NO_TOTAL);
    };
  }
}
