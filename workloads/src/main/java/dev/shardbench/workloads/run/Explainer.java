package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.Explanation;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.Samples;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** After the rounds, asks the warm servers where the time of each request goes. */
record Explainer(Experiment experiment, RequestResolver resolver, Samples samples) {
  /** Times that are closer leave nothing to explain. */
  private static final double MIN_RATIO = 1.05;

  /** Each takes some twenty calls on every variant, outside the budget. */
  static final int MAX_REQUESTS = 100;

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

  /** For the cases of one request. Nothing is sent unless it {@code mayProfile}. */
  Map<CaseId, Explanation> explain(List<VerifiedCase> cases, boolean mayProfile) {
    // With writes, the timed indices are gone, and the loaded ones would explain nothing.
    boolean differ = mayProfile && spread(cases) >= MIN_RATIO && !experiment.hasWrites();
    double slowest =
        cases.stream().mapToDouble(each -> each.benchmark().estimatedNanos()).max().orElseThrow();
    int values =
        (int) Math.max(1, Math.min(MAX_VALUES, TIME_FOR_A_PASS.toNanos() / Math.max(1, slowest)));
    Map<CaseId, Explanation> all = new HashMap<>();
    for (VerifiedCase each : cases) {
      Map<String, List<String>> changes = new HashMap<>();
      for (VerifiedCase baseline : cases.stream().filter(each::hasBaseline).toList()) {
        changes.put(baseline.id().variant(), RequestDiff.between(side(baseline), side(each)));
      }
      boolean profiled = differ && each.profile().first().isPresent();
      Explanation found = profiled ? profile(each, values) : Explanation.NONE;
      all.put(each.id(), found.withChanges(changes));
    }
    return all;
  }

  /**
   * The clause, aggregation or phase that takes the most of a case's time; empty if none is known.
   */
  String costliestPart(VerifiedCase one) {
    return profile(one, MAX_VALUES).partNanos().entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse("");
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
      List<Driver.Profile> profiles = new ArrayList<>();
      for (int position = 0; position < values; position++) {
        Call call = one.benchmark().call(position);
        Stream<Driver.Reply> replies =
            Stream.generate(() -> session.execute(call, true)).limit(PASSES);
        replies
            .flatMap(reply -> Stream.ofNullable(reply.profile()))
            .reduce(Explainer::lowest)
            .ifPresent(profiles::add);
      }
      return explanation(profiles, hits);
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
      for (Map.Entry<String, Driver.LookUps> each : benchmark.driver().cacheLookUps().entrySet()) {
        Driver.LookUps earlier = before.getOrDefault(each.getKey(), each.getValue());
        long hits = each.getValue().hits() - earlier.hits();
        long misses = each.getValue().misses() - earlier.misses();
        shares.put(each.getKey(), (double) hits / Math.max(1, hits + misses));
      }
    }
    return shares;
  }

  private static Driver.Profile lowest(Driver.Profile one, Driver.Profile other) {
    Map<String, Long> parts = new HashMap<>(one.partNanos());
    Map<String, Long> shards = new HashMap<>(one.shardNanos());
    other.partNanos().forEach((part, nanos) -> parts.merge(part, nanos, Math::min));
    other.shardNanos().forEach((shard, nanos) -> shards.merge(shard, nanos, Math::min));
    return new Driver.Profile(parts, shards);
  }

  private static Explanation explanation(
      List<Driver.Profile> calls, Map<String, Double> cacheHits) {
    Map<String, Double> parts = new HashMap<>();
    Map<String, Double> shards = new HashMap<>();
    double count = calls.size();
    for (Driver.Profile call : calls) {
      call.partNanos().forEach((part, nanos) -> parts.merge(part, nanos / count, Double::sum));
      call.shardNanos().forEach((shard, nanos) -> shards.merge(shard, nanos / count, Double::sum));
    }
    boolean sameShards = calls.stream().allMatch(call -> call.shardNanos().size() == shards.size());
    return new Explanation(parts, sameShards ? shards : Map.of(), cacheHits, Map.of(), null);
  }
}
