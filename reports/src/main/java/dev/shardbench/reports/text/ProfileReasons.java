package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Explanation;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The reasons that come from where the time went: a profile's parts, its shards, collections and
 * caches.
 */
record ProfileReasons(Comparison comparison) {
  /** A part is named if it holds this share of all that the slower side's parts add. */
  private static final double MIN_SHARE = 0.4;

  /** A cause must be at least this share of the timed difference. */
  private static final double MIN_SHARE_OF_DIFFERENCE = 0.15;

  private static final double MIN_LOG_RATIO = Math.log(1.05);

  /** With no verdict, a smaller difference may be noise, for which any cause would be made up. */
  private static final double MIN_UNSETTLED_LOG_RATIO = Math.log(1.5);

  private static final double MIN_SHARD_RATIO = 1.3;
  private static final double MIN_HIT_SHARE_GAP = 0.1;
  private static final String FIRST_CALL = "first_call";

  /** Of the timed calls, on the slower side; 0 where there is no difference to explain. */
  private double extraNanos() {
    double least =
        comparison.verdict() == Verdict.INCONCLUSIVE ? MIN_UNSETTLED_LOG_RATIO : MIN_LOG_RATIO;
    if (comparison.metric().equals(Metric.TIME)
        && Math.abs(comparison.outcome().logRatio()) > least) {
      return slower().value(Metric.TIME).orElse(0) - faster().value(Metric.TIME).orElse(0);
    }
    return 0;
  }

  private ComparisonSide slower() {
    return comparison.outcome().logRatio() > 0 ? comparison.variant() : comparison.baseline();
  }

  private ComparisonSide faster() {
    return comparison.outcome().logRatio() > 0 ? comparison.baseline() : comparison.variant();
  }

  /** A server's profile, or the phases of our own code or of an ingest. */
  private static Map<String, Double> parts(ComparisonSide side) {
    Map<String, Double> parts = new TreeMap<>(side.measurement().explanation().partNanos());
    Map<String, Double> phases = side.measurement().phaseNanos();
    phases.forEach(
        (phase, nanos) ->
            parts.put("the phase '" + phase + "'", phase.equals(FIRST_CALL) ? 0 : nanos));
    for (Map.Entry<String, String> nouns : side.workload().partsOfTime().entrySet()) {
      Double nanos = side.values().get(nouns.getKey());
      if (nanos != null) {
        parts.put(nouns.getValue(), nanos);
      }
    }
    return parts;
  }

  /** Such as "most of the difference is in the wildcard clause on product". */
  Optional<String> part() {
    Map<String, Double> more = parts(slower());
    Map<String, Double> less = parts(faster());
    if (extraNanos() <= 0
        || more.isEmpty()
        || less.isEmpty()
        || slower().measurement().timer() != faster().measurement().timer()) {
      return Optional.empty();
    }
    less.forEach((part, nanos) -> more.merge(part, -nanos, Double::sum));
    Map<String, Double> whole =
        more.entrySet().stream()
            .collect(
                Collectors.groupingBy(
                    each -> withoutDetail(each.getKey()),
                    TreeMap::new,
                    Collectors.summingDouble(Map.Entry::getValue)));
    Map.Entry<String, Double> top = Collections.max(whole.entrySet(), Map.Entry.comparingByValue());
    // A profile's times are inflated, so they are shares of each other. Those of an ingest are
    // real.
    double all =
        !slower().workload().partsOfTime().isEmpty()
            ? extraNanos()
            : whole.values().stream().mapToDouble(nanos -> Math.max(0, nanos)).sum();
    if (top.getValue() < MIN_SHARE * all
        || top.getValue() < MIN_SHARE_OF_DIFFERENCE * extraNanos()) {
      return Optional.empty();
    }
    String name =
        more.entrySet().stream()
            .filter(each -> withoutDetail(each.getKey()).equals(top.getKey()))
            .filter(each -> 2 * each.getValue() > top.getValue())
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(top.getKey());
    return Optional.of(
        (2 * top.getValue() > all ? "most" : "much") + " of the difference is in " + name);
  }

  private static String withoutDetail(String part) {
    return part.replaceFirst(" \\([^()]*\\)$", "");
  }

  /** A search waits for its slowest shard. */
  Optional<String> shard() {
    Explanation own = slower().measurement().explanation();
    Explanation other = faster().measurement().explanation();
    if (extraNanos() <= 0
        || other.shardNanos().size() < 2
        || own.shardSkew() < MIN_SHARD_RATIO * other.shardSkew()) {
      return Optional.empty();
    }
    String shard =
        Collections.max(own.shardNanos().entrySet(), Map.Entry.comparingByValue()).getKey();
    String skew = Numbers.times(own.shardSkew()) + " the mean shard's time";
    return Optional.of(shard + " sets the pace in " + slower().name() + ", with " + skew);
  }

  /**
   * One collection that happens to fall into a side's turn shows nothing, so it needs several
   * rounds.
   */
  Optional<String> collections() {
    double more = slower().value(Metric.COLLECTIONS).orElse(0);
    double less = faster().value(Metric.COLLECTIONS).orElse(Double.NaN);
    double least = MIN_SHARE_OF_DIFFERENCE * extraNanos();
    Collection<Double> byRound = slower().rounds().byRound(Metric.COLLECTIONS).values();
    long rounds = byRound.stream().filter(nanos -> nanos > least).count();
    if (extraNanos() > 0 && more - less >= least && more > 2 * less && rounds >= 3) {
      String own = Numbers.time(more) + " of a call in " + slower().name();
      return Optional.of("garbage collection takes " + own + ", against " + Numbers.time(less));
    }
    return Optional.empty();
  }

  List<String> caches() {
    Map<String, Double> mine = comparison.variant().measurement().explanation().cacheHits();
    Map<String, Double> theirs = comparison.baseline().measurement().explanation().cacheHits();
    List<String> clauses = new ArrayList<>();
    for (Map.Entry<String, Double> own : mine.entrySet()) {
      Double other = theirs.get(own.getKey());
      if (other != null && Math.abs(own.getValue() - other) >= MIN_HIT_SHARE_GAP) {
        String hits = "the " + own.getKey() + " hit in " + Numbers.share(own.getValue());
        clauses.add(hits + " of its look-ups instead of " + Numbers.share(other));
      }
    }
    return clauses;
  }
}
