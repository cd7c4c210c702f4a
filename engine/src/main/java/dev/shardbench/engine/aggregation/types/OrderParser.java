package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.reduce.BucketOrder;
import dev.shardbench.engine.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads an {@code order}. */
final class OrderParser {
  private OrderParser() {}

  static BucketOrder parse(JsonValue json, List<AggregationRequest> children) {
    List<BucketOrder.Criterion> criteria = new ArrayList<>();
    for (JsonValue element : json.oneOrMany()) {
      Map.Entry<String, JsonValue> criterion = element.object().single("thing to order by");
      JsonValue direction = criterion.getValue();
      criteria.add(
          new BucketOrder.Criterion(
              measure(criterion.getKey(), children, direction), isAscending(direction)));
    }
    if (criteria.isEmpty()) {
      throw json.invalid("[order] cannot be empty");
    }
    if (!(criteria.get(criteria.size() - 1).measure() instanceof BucketOrder.Key)) {
      criteria.addAll(BucketOrder.BY_KEY.criteria());
    }
    return new BucketOrder(List.copyOf(criteria));
  }

  private static boolean isAscending(JsonValue direction) {
    return switch (direction.text().toLowerCase(Locale.ROOT)) {
      case "asc" -> true;
      case "desc" -> false;
      default -> throw direction.expected("asc or desc");
    };
  }

  private static BucketOrder.Measure measure(
      String text, List<AggregationRequest> children, JsonValue place) {
    return switch (text) {
      case "_key" -> new BucketOrder.Key();
      case "_count" -> new BucketOrder.Count();
      default -> OrderPath.parse(text, place).resolve(children);
    };
  }
}
