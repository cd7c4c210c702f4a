package dev.shardbench.workloads.answers;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares the results of aggregations, guided by the requests that asked for them. */
record AggregationComparison(MappedFields fields, Findings findings, TruncatedTerms truncated) {
  /** The rule for terms whose result may not be exact. */
  interface TruncatedTerms {
    default boolean covers(Aggregated baseline, Aggregated variant) {
      return baseline.errorBound() != 0 || variant.errorBound() != 0;
    }

    /** Whether pipeline aggregations can be expected to agree. */
    default boolean comparesPipelines() {
      return true;
    }

    void compare(
        String path, Aggregated baseline, Aggregated variant, AggregationComparison comparison);
  }

  /** Compares a bucket, a metric or the root: its own values, and the aggregations inside it. */
  void compareBucket(String path, Aggregated baseline, Aggregated variant) {
    Aggregation looser =
        variant.aggregation().precisionThreshold() < baseline.aggregation().precisionThreshold()
            ? variant.aggregation()
            : baseline.aggregation();
    for (String name : Findings.names(baseline.result(), variant.result())) {
      Aggregated left = baseline.child(name);
      Aggregated right = variant.child(name);
      if (left != null && right != null) {
        compareAggregation(path + "." + name, left, right);
      } else if (name.equals("buckets")
          && baseline.result().has(name)
          && variant.result().has(name)) {
        compareBuckets(path, baseline, variant);
      } else if (!name.equals(Aggregated.ERROR_BOUND)) {
        findings.compareProperty(
            path, name, baseline.result(), variant.result(), looser.tolerance(name, fields));
      }
    }
  }

  private void compareAggregation(String path, Aggregated baseline, Aggregated variant) {
    Aggregation aggregation = baseline.aggregation();
    if (aggregation.type().equals("top_hits")) {
      new HitComparison(hits(baseline), hits(variant), fields).compare(path + ".hits", findings);
    } else if (aggregation.isTerms() && truncated.covers(baseline, variant)) {
      truncated.compare(path, baseline, variant, this);
    } else if (!aggregation.isPipeline() || truncated.comparesPipelines()) {
      compareBucket(path, baseline, variant);
    }
  }

  private static HitList hits(Aggregated topHits) {
    return new HitList(topHits.aggregation().settings(), topHits.result().path("hits"));
  }

  private void compareBuckets(String path, Aggregated baseline, Aggregated variant) {
    Map<String, Aggregated> left = byComparableKey(baseline);
    Map<String, Aggregated> right = byComparableKey(variant);
    List<Aggregated> leftOrder = List.copyOf(left.values());
    List<Aggregated> rightOrder = List.copyOf(right.values());
    Set<String> keys = new LinkedHashSet<>(left.keySet());
    keys.addAll(right.keySet());
    boolean bothFull = left.size() == right.size() && left.size() == baseline.aggregation().size();
    for (String key : keys) {
      Aggregated first = left.get(key);
      Aggregated second = right.get(key);
      String at = path + "[" + key + "]";
      if (first != null && second != null) {
        compareBucket(at, first, second);
      } else if (bothFull && tiesWithLast(first, rightOrder, second, leftOrder)) {
        findings.note("Some buckets tie for the last place, where either may be returned.");
      } else {
        findings.differ(at, describe(first), describe(second));
      }
    }
    if (!findings.hasDifferences() && baseline.result().path("buckets").isArray()) {
      compareOrder(path, left, right);
    }
  }

  /** Keys of a float field are spelled as floats, so that a widened one finds its partner. */
  private Map<String, Aggregated> byComparableKey(Aggregated result) {
    Tolerance tolerance = fields.valueTolerance(result.aggregation().field());
    if (!result.aggregation().isTerms() || tolerance.equals(Tolerance.exact())) {
      return result.bucketsByKey();
    }
    Map<String, Aggregated> buckets = new LinkedHashMap<>();
    result
        .bucketsByKey()
        .forEach(
            (key, bucket) -> {
              String rounded = tolerance.canonical(bucket.result().path("key"));
              buckets.put(buckets.containsKey(rounded) ? key : rounded, bucket);
            });
    return buckets;
  }

  private void compareOrder(
      String path, Map<String, Aggregated> left, Map<String, Aggregated> right) {
    Iterator<Map.Entry<String, Aggregated>> others = right.entrySet().iterator();
    int position = 0;
    for (Map.Entry<String, Aggregated> bucket : left.entrySet()) {
      Map.Entry<String, Aggregated> other = others.next();
      if (!bucket.getKey().equals(other.getKey()) && !tie(bucket.getValue(), other.getValue())) {
        findings.differ(path + ", the key of bucket " + position, bucket.getKey(), other.getKey());
        return;
      }
      position++;
    }
  }

  private boolean tiesWithLast(
      @Nullable Aggregated first,
      List<Aggregated> right,
      @Nullable Aggregated second,
      List<Aggregated> left) {
    return first != null
        ? tie(first, right.get(right.size() - 1))
        : second != null && tie(left.get(left.size() - 1), second);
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
    Tolerance tolerance = left.aggregation().tolerance(value, fields);
    boolean keyTypesDiffer =
        first.result().path("key").isTextual() != second.result().path("key").isTextual();
    return (keyTypesDiffer || !(tolerance instanceof Tolerance.Rounding))
        && tolerance.same(left.result().path(value), right.result().path(value));
  }

  private static String describe(@Nullable Aggregated bucket) {
    return bucket == null
        ? Findings.ABSENT
        : "a bucket of " + bucket.count() + (bucket.count() == 1 ? " document" : " documents");
  }
}
