package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.reduce.BucketOrder;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.JsonValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is left of a path in an {@code order}, such as {@code recent>price.max}.
 *
 * @param names the aggregations that it has yet to pass through
 * @param value the part after the dot, if any
 */
public record OrderPath(List<String> names, @Nullable String value, JsonValue place) {

  static OrderPath parse(String text, JsonValue place) {
    String[] names = text.split(">", -1);
    String last = names[names.length - 1];
    boolean bracketed = last.endsWith("]") && last.contains("[");
    int split = bracketed ? last.indexOf('[') : last.lastIndexOf('.');
    String value =
        split < 0 ? null : last.substring(split + 1, last.length() - (bracketed ? 1 : 0));
    names[names.length - 1] = split < 0 ? last : last.substring(0, split);
    return new OrderPath(List.of(names), value, place);
  }

  /** Follows the first name to one of these aggregations, which resolves the rest. */
  BucketOrder.SubAggregation resolve(List<AggregationRequest> candidates) {
    List<String> known = candidates.stream().map(AggregationRequest::name).toList();
    int position = known.indexOf(names.get(0));
    if (position < 0) {
      throw invalid(
          "there is no sub-aggregation [" + names.get(0) + "] to order by; found " + known);
    }
    AggregationRequest step = candidates.get(position);
    OrderPath rest = new OrderPath(names.subList(1, names.size()), value, place);
    return new BucketOrder.SubAggregation(position, step.aggregation().sortValue(step, rest));
  }

  void requireEndsAt(AggregationRequest step) {
    if (!names.isEmpty()) {
      throw invalid(
          "an order cannot pass through [" + step.name() + "], which is not a single bucket");
    }
  }

  /** For an aggregation with one value, whose name may be left out. */
  void requireValue(AggregationRequest step, String only) {
    requireEndsAt(step);
    if (value != null && !value.equals(only)) {
      throw invalid("[" + step.name() + "] has no [" + value + "], only [" + only + "]");
    }
  }

  InvalidInputException invalid(String problem) {
    return place.invalid(problem);
  }
}
