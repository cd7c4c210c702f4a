package dev.shardbench.engine.aggregation.request;

import dev.shardbench.engine.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads an {@code order}, and resolves paths such as {@code recent>price.max}. */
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
      default -> path(text, children, place);
    };
  }

  private static BucketOrder.Path path(
      String text, List<AggregationRequest> children, JsonValue place) {
    String[] names = text.split(">", -1);
    String last = names[names.length - 1];
    boolean bracketed = last.endsWith("]") && last.contains("[");
    int split = bracketed ? last.indexOf('[') : last.lastIndexOf('.');
    String value =
        split < 0 ? null : last.substring(split + 1, last.length() - (bracketed ? 1 : 0));
    names[names.length - 1] = split < 0 ? last : last.substring(0, split);
    List<Integer> steps = new ArrayList<>();
    List<AggregationRequest> candidates = children;
    Statistic statistic = null;
    for (String name : names) {
      List<String> known = candidates.stream().map(AggregationRequest::name).toList();
      if (!known.contains(name)) {
        throw place.invalid(
            "there is no sub-aggregation [" + name + "] to order by; found " + known);
      }
      steps.add(known.indexOf(name));
      AggregationRequest step = candidates.get(known.indexOf(name));
      if (steps.size() == names.length) {
        statistic = statistic(step, value, place);
      } else if (!(step.definition() instanceof Definition.SingleBucket)) {
        throw place.invalid(
            "an order cannot pass through [" + name + "], which is not a single bucket");
      }
      candidates = step.children();
    }
    return new BucketOrder.Path(List.copyOf(steps), statistic);
  }

  private static @Nullable Statistic statistic(
      AggregationRequest target, @Nullable String value, JsonValue place) {
    Definition definition = target.definition();
    if (definition instanceof Definition.Metric metric && metric.statistics().size() > 1) {
      for (Statistic statistic : metric.statistics()) {
        if (statistic.name().toLowerCase(Locale.ROOT).equals(value)) {
          return statistic;
        }
      }
      throw place.invalid(
          "order by one of the values of [" + target.name() + "]: count, min, max, avg or sum");
    }
    boolean isBucket = definition instanceof Definition.SingleBucket;
    if (!isBucket
        && !(definition instanceof Definition.Metric)
        && !(definition instanceof Definition.Cardinality)) {
      throw place.invalid("cannot order by [" + target.name() + "], which has several buckets");
    }
    String only = isBucket ? "doc_count" : "value";
    if (value != null && !value.equals(only)) {
      throw place.invalid("[" + target.name() + "] has no [" + value + "], only [" + only + "]");
    }
    return definition instanceof Definition.Metric metric ? metric.statistics().get(0) : null;
  }
}
