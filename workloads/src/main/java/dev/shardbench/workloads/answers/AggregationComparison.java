package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares the results of aggregations, guided by the requests that asked for them. */
record AggregationComparison(
    MappedFields fields, Findings findings, TruncatedTerms truncated, TopHits topHits) {
  /** The rule for {@code top_hits}. */
  record TopHits(Reordering reordering, RankLookUp inBaseline, RankLookUp inVariant) {}

  /** The rule for terms whose result may not be exact. */
  interface TruncatedTerms {
    boolean covers(Aggregated baseline, Aggregated variant);

    /** Whether pipeline aggregations can be expected to agree. */
    default boolean comparesPipelines() {
      return true;
    }

    void compare(
        Place path, Aggregated baseline, Aggregated variant, AggregationComparison comparison);
  }

  /** Compares a bucket, a metric or the root: its own values, and the aggregations inside it. */
  void compareBucket(Place path, Aggregated baseline, Aggregated variant) {
    for (String name : Findings.names(baseline.result(), variant.result())) {
      Place at = path.plus("." + name);
      Aggregated left = baseline.child(name);
      Aggregated right = variant.child(name);
      if (left != null && right != null) {
        compareAggregation(at, left, right);
      } else if (name.equals("buckets")
          && baseline.result().has(name)
          && variant.result().has(name)) {
        compareBuckets(path, baseline, variant);
      } else if (!name.equals(Aggregated.ERROR_BOUND)
          && Findings.isComparable(name, baseline.result(), variant.result())) {
        Tolerance tolerance = tolerance(name, baseline, variant);
        findings.compare(at, value(baseline, name), value(variant, name), tolerance);
      }
    }
  }

  private Tolerance tolerance(String value, Aggregated baseline, Aggregated variant) {
    return new Tolerance.Both(
        baseline.aggregation().tolerance(value, baseline.result(), fields),
        variant.aggregation().tolerance(value, variant.result(), fields));
  }

  /** Percentiles that come as a list get their keys as names, which no tolerance loosens. */
  private static JsonNode value(Aggregated metric, String name) {
    JsonNode value = metric.result().path(name);
    if (!name.equals("values") || !value.path(0).has("key")) {
      return value;
    }
    ObjectNode keyed = JsonNodeFactory.instance.objectNode();
    value.forEach(each -> keyed.set(each.path("key").asText(), each.path("value")));
    return keyed;
  }

  private void compareAggregation(Place path, Aggregated baseline, Aggregated variant) {
    Aggregation aggregation = baseline.aggregation();
    if (aggregation.type().equals("top_hits")) {
      HitList left = topHits.inBaseline().topHits(baseline);
      HitList right = topHits.inVariant().topHits(variant);
      new HitComparison(left, right, fields, topHits.reordering())
          .compare(path.plus(".hits"), findings);
    } else if (aggregation.isTerms() && truncated.covers(baseline, variant)) {
      truncated.compare(path, baseline, variant, this);
    } else if (aggregation.dependsOnLayout() && aggregation.equals(variant.aggregation())) {
      Findings own = new Findings();
      new AggregationComparison(fields, own, truncated, topHits)
          .compareBucket(path, baseline, variant);
      if (own.hasDifferences() && !aggregation.type().equals("percentiles")) {
        findings.skip("Estimates or samples differ, as they may between layouts.");
      } else if (!own.hasDifferences() || !isNearInRank(baseline, variant)) {
        findings.add(own);
      }
    } else if (!aggregation.isPipeline() || truncated.comparesPipelines()) {
      compareBucket(path, baseline, variant);
    }
  }

  /** Where values are sparse, a small error in rank is a large one in value. */
  private boolean isNearInRank(Aggregated baseline, Aggregated variant) {
    List<JsonNode> lows = percentiles(topHits.inBaseline().shiftedPercentiles(baseline, -1));
    List<JsonNode> highs = percentiles(topHits.inBaseline().shiftedPercentiles(baseline, 1));
    List<JsonNode> values = percentiles(Optional.of(variant));
    Tolerance tolerance = tolerance("values", baseline, variant);
    return values.size() == lows.size()
        && values.size() == highs.size()
        && IntStream.range(0, values.size())
            .allMatch(i -> tolerance.between(lows.get(i), values.get(i), highs.get(i)));
  }

  private static List<JsonNode> percentiles(Optional<Aggregated> metric) {
    return metric.stream()
        .flatMap(each -> value(each, "values").valueStream())
        .filter(JsonNode::isNumber)
        .toList();
  }

  private void compareBuckets(Place path, Aggregated baseline, Aggregated variant) {
    Map<String, Aggregated> left = byComparableKey(baseline);
    Map<String, Aggregated> right = byComparableKey(variant);

    Set<String> keys = new LinkedHashSet<>(left.keySet());
    keys.addAll(right.keySet());
    boolean bothFull = left.size() == right.size() && left.size() == baseline.aggregation().size();
    for (String key : keys) {
      Aggregated first = left.get(key);
      Aggregated second = right.get(key);
      Place at = path.element(key);
      if (first != null && second != null) {
        compareBucket(at, first, second);
      } else if (bothFull && tie(orLast(first, left), orLast(second, right))) {
        findings.note("Some buckets tie for the last place, where either may be returned.");
      } else {
        findings.differ(at, describe(first), describe(second));
      }
    }
    if (!findings.hasDifferences()
        && left.size() == right.size()
        && baseline.result().path("buckets").isArray()) {
      compareOrder(path, left, right);
    }
  }

  /** Keys of a float field are spelled as floats, so that they match keys widened to doubles. */
  private Map<String, Aggregated> byComparableKey(Aggregated result) {
    Tolerance tolerance = fields.valueTolerance(result.aggregation().field());
    if (!result.aggregation().isTerms() || tolerance.equals(Tolerance.exact())) {
      return result.bucketsByKey();
    }
    Map<String, Aggregated> buckets = new LinkedHashMap<>();
    for (Map.Entry<String, Aggregated> bucket : result.bucketsByKey().entrySet()) {
      String rounded = tolerance.canonical(bucket.getValue().result().path("key"));
      buckets.put(buckets.containsKey(rounded) ? bucket.getKey() : rounded, bucket.getValue());
    }
    return buckets;
  }

  void compareOrder(Place path, Map<String, Aggregated> left, Map<String, Aggregated> right) {
    Iterator<Map.Entry<String, Aggregated>> others = right.entrySet().iterator();
    int position = 0;
    for (Map.Entry<String, Aggregated> bucket : left.entrySet()) {
      Map.Entry<String, Aggregated> other = others.next();
      if (!bucket.getKey().equals(other.getKey()) && !tie(bucket.getValue(), other.getValue())) {
        findings.differ(
            path.plus(", the key of bucket " + position), bucket.getKey(), other.getKey());
        return;
      }
      position++;
    }
  }

  private static Aggregated orLast(@Nullable Aggregated bucket, Map<String, Aggregated> all) {
    return bucket != null ? bucket : List.copyOf(all.values()).get(all.size() - 1);
  }

  /**
   * Whether two terms may stand in either order. Keys break ties alike everywhere, unless one side
   * has them as text and the other as numbers, or the order is by a metric that carries rounding.
   */
  private boolean tie(Aggregated first, Aggregated second) {
    String order = first.aggregation().orderedBy();
    if (!first.aggregation().isTerms() || order.equals("_key")) {
      return false;
    }
    Aggregated left = first;
    Aggregated right = second;
    String value = "";
    for (String step :
        first.child(order) != null ? List.of(order) : List.of(order.split("[>.]", -1))) {
      Aggregated leftChild = left.child(step);
      Aggregated rightChild = right.child(step);
      if (leftChild == null || rightChild == null) {
        value = step;
        break;
      }
      left = leftChild;
      right = rightChild;
    }
    if (!left.result().has(value)) {
      value = left.result().has("value") ? "value" : "doc_count";
    }
    Tolerance tolerance = left.aggregation().tolerance(value, left.result(), fields);
    boolean keyTypesDiffer =
        first.result().path("key").isTextual() != second.result().path("key").isTextual();
    return (keyTypesDiffer || !(tolerance instanceof Tolerance.Rounding))
        && tolerance(value, left, right)
            .same(left.result().path(value), right.result().path(value));
  }

  private static String describe(@Nullable Aggregated bucket) {
    return bucket == null
        ? Findings.ABSENT
        : "a bucket of " + bucket.count() + (bucket.count() == 1 ? " document" : " documents");
  }
}
