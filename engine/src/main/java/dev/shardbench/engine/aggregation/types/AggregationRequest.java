package dev.shardbench.engine.aggregation.types;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One named aggregation, with those that run inside each of its buckets.
 *
 * @param path the names from the top level down, joined by {@code >}
 * @param meta handed back in the response, untouched
 */
public record AggregationRequest(
    String name,
    String path,
    Aggregation aggregation,
    List<AggregationRequest> children,
    @Nullable JsonNode meta) {}
