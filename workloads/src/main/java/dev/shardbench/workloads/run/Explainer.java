package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.Explanation;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.Samples;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** After the rounds, asks the warm servers where the time of each request goes. */
record Explainer(Experiment experiment, RequestResolver resolver, Samples samples) {
  /** Times that are closer leave nothing to explain. */
  private static final double MIN_RATIO = 1.05;

  private static final int MAX_VALUES = 5;

  /** Of each value's times the lowest counts, since a pause would pass for a cause. */
  private static final int PASSES = 2;

  private static final Duration TIME_FOR_A_PASS = Duration.ofMillis(200);
  private static final int CALLS_FOR_CACHES = 20;

  /** The largest of the cases' mean times over the smallest. */
  double spread(List<VerifiedCase> cases) {
    DoubleSummaryStatistics means =
        cases.stream()
            .flatMapToDouble(each -> samples.meanNanos(each.id()).stream())
            .summaryStatistics();
    return means.getCount() < 2 ? 1 : means.getMax() / means.getMin();
  }

  /** For the cases of one request. */
  Map<CaseId, Explanation> explain(List<VerifiedCase> cases) {
    // With writes, the timed indices are gone, and the loaded ones would explain nothing.
    boolean differ = spread(cases) >= MIN_RATIO && !experiment.hasWrites();
    double slowest =
        cases.stream().mapToDouble(each -> each.benchmark().estimatedNanos()).max().orElseThrow();
    int values =
        (int) Math.max(1, Math.min(MAX_VALUES, TIME_FOR_A_PASS.toNanos() / Math.max(1, slowest)));
    Map<CaseId, Explanation> all = new HashMap<>();
    for (VerifiedCase each : cases) {
      Map<String, List<String>> changes = new HashMap<>();
      cases.stream()
          .filter(each::hasBaseline)
          .forEach(
              baseline ->
                  changes.put(
                      baseline.id().variant(), RequestDiff.between(side(baseline), side(each))));
      all.put(
          each.id(),
          (differ && each.profile().first().isPresent() ? profile(each, values) : Explanation.NONE)
              .withChanges(changes));
    }
    return all;
  }

  private RequestDiff.Side side(VerifiedCase one) {
    Variant variant = one.deployed().variant();
    return new RequestDiff.Side(one.request().callOf(variant), resolver.mappingsOf(variant));
  }

  /** Somebody else's indices get no further profiled call. A failure here spoils no verdict. */
  private Explanation profile(VerifiedCase one, int values) {
    if (!resolver.ownsDataOf(one.deployed().variant())) {
      return explanation(one.profile().first().stream().toList(), Map.of());
    }
    Driver driver = one.benchmark().driver();
    try (Driver.Session session = driver.open()) {
      Map<String, Double> hits = cacheHits(one.benchmark(), session);
      return explanation(
          IntStream.range(0, values)
              .mapToObj(one.benchmark()::call)
              .flatMap(
                  call ->
                      IntStream.range(0, PASSES)
                          .boxed()
                          .flatMap(pass -> Stream.ofNullable(session.execute(call, true).profile()))
                          .reduce(Explainer::lowest)
                          .stream())
              .toList(),
          hits);
    } catch (CallException e) {
      return Explanation.NONE;
    }
  }

  private static Map<String, Double> cacheHits(BenchmarkCase benchmark, Driver.Session session) {
    Map<String, Driver.LookUps> before = benchmark.driver().cacheLookUps();
    Map<String, Double> shares = new HashMap<>();
    if (!before.isEmpty()) {
      IntStream.range(0, CALLS_FOR_CACHES)
          .forEach(position -> session.execute(benchmark.call(position), false));
      benchmark
          .driver()
          .cacheLookUps()
          .forEach(
              (cache, after) -> {
                long hits = after.hits() - before.getOrDefault(cache, after).hits();
                long misses = after.misses() - before.getOrDefault(cache, after).misses();
                shares.put(cache, (double) hits / Math.max(1, hits + misses));
              });
    }
    return shares;
  }

  private static Driver.Profile lowest(Driver.Profile one, Driver.Profile other) {
    BinaryOperator<Map<String, Long>> lower =
        (first, second) ->
            Stream.of(first, second)
                .flatMap(each -> each.entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Math::min));
    return new Driver.Profile(
        lower.apply(one.partNanos(), other.partNanos()),
        lower.apply(one.shardNanos(), other.shardNanos()));
  }

  private static Explanation explanation(
      List<Driver.Profile> calls, Map<String, Double> cacheHits) {
    Function<Function<Driver.Profile, Map<String, Long>>, Map<String, Double>> mean =
        times ->
            calls.stream()
                .flatMap(call -> times.apply(call).entrySet().stream())
                .collect(
                    Collectors.groupingBy(
                        Map.Entry::getKey,
                        Collectors.summingDouble(each -> (double) each.getValue() / calls.size())));
    boolean sameShards =
        calls.stream().map(call -> call.shardNanos().keySet()).distinct().count() == 1;
    return new Explanation(
        mean.apply(Driver.Profile::partNanos),
        sameShards ? mean.apply(Driver.Profile::shardNanos) : Map.of(),
        cacheHits,
        Map.of(),
        null);
  }
}
