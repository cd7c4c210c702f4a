package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.CheckedValues;
import dev.shardbench.reports.run.Explanation;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.Timer;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.Probes;
import dev.shardbench.workloads.measure.Sampler;
import dev.shardbench.workloads.measure.Samples;
import dev.shardbench.workloads.measure.Workload;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.LoadedData;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts what was seen of each request into the run record's terms. */
record RequestRecorder(
    Samples samples, Sampler sampler, Map<CaseId, Explanation> explanations, Detail detail) {
  /** How much is recorded. Each has all that the one before it has. */
  enum Detail {
    /** What is needed to judge, which is cheap enough to record between rounds. */
    VERDICTS,
    REPORTS,
    /** Also each counter's sum over the calls. */
    TOTALS
  }

  private static final int SHOWN_CALLS = 3;
  private static final int MAX_CALL_CHARACTERS = 20_000;

  /** Under load the mix comes first. */
  List<RequestRun> record(List<List<VerifiedCase>> requests) {
    List<RequestRun> runs = new ArrayList<>();
    List<LoadedData> data =
        requests.stream()
            .flatMap(List::stream)
            .map(each -> each.benchmark().data())
            .distinct()
            .toList();
    List<List<VerifiedCase>> mixed =
        requests.stream().filter(cases -> !cases.get(0).findsNothing()).toList();
    List<String> names = mixed.stream().map(cases -> cases.get(0).request().name()).toList();
    for (Workload.Mix mix :
        mixed.stream().limit(1).flatMap(first -> workload(first).mix(names).stream()).toList()) {
      List<Measurement> all = mixed.get(0).stream().map(each -> mix(each, mixed, data)).toList();
      List<Metric> metrics = metrics(mix.record(), mix.probes(), all);
      runs.add(
          new RequestRun(WorkloadRun.Mix.NAME, mix.record(), null, null, null, metrics, null, all));
    }
    for (List<VerifiedCase> cases : requests) {
      Request own = cases.get(0).request();
      WorkloadRun kind = workload(cases).record();
      List<Measurement> all = cases.stream().map(each -> measurement(each, cases, data)).toList();
      List<Metric> metrics = metrics(kind, workload(cases).probes(), all);
      CheckedValues checked = checkedValues(cases.get(0));
      runs.add(
          new RequestRun(
              own.name(),
              kind,
              own.margin(),
              own.weight(),
              own.rules().emptyInLog(),
              metrics,
              checked,
              all));
    }
    return runs;
  }

  private Workload workload(List<VerifiedCase> cases) {
    return sampler.asScheduled(cases.get(0).request().workload());
  }

  /** Leaves out those that no sample has, unless their lack is itself a result. */
  private static List<Metric> metrics(
      WorkloadRun workload, Probes probes, List<Measurement> measurements) {
    Set<String> kept = new HashSet<>(List.of(Metric.TIME.name(), workload.decisiveMetric().name()));
    measurements.forEach(
        each -> each.samples().forEach(sample -> kept.addAll(sample.values().keySet())));
    return probes.metrics().stream()
        .filter(metric -> kept.contains(metric.name()) || metric.percent().isPresent())
        .toList();
  }

  private @Nullable CheckedValues checkedValues(VerifiedCase one) {
    return one.request().parameters().isEmpty()
        ? null
        : new CheckedValues(
            one.checked().all().size(),
            one.checked().coverage(),
            samples.strata(one.id().request()));
  }

  private Measurement measurement(VerifiedCase one, List<VerifiedCase> all, List<LoadedData> data) {
    boolean shown = detail != Detail.VERDICTS;
    BenchmarkCase benchmark = one.benchmark();
    RequestProfile profile = one.profile();
    Map<String, Double> phases = samples.phaseNanos(one.id());
    if (one.isForked() && profile.answered()) {
      phases.put("first_call", profile.firstCallNanos());
    }
    Map<String, Double> counters = profile.counters();
    if (detail == Detail.TOTALS) {
      counters.putAll(profile.totals());
    }
    List<String> notes = new ArrayList<>(benchmark.notes());
    notes.addAll(one.notes());

    return new Measurement(
        one.id().variant(),
        one.request().callOf(one.deployed().variant()).text(),
        IntStream.range(0, shown ? SHOWN_CALLS : 0)
            .mapToObj(benchmark::call)
            .map(Call::text)
            .distinct()
            .filter(text -> text.length() <= MAX_CALL_CHARACTERS)
            .toList(),
        one.isForked() ? Timer.FORK : Timer.HTTP,
        data.indexOf(benchmark.data()),
        one.answers(),
        sampling(one, all),
        profile.emptyShare(one.checked()),
        counters,
        phases,
        profile.paths(),
        notes,
        benchmark.problem(),
        samples.of(one.id()),
        samples.histogram(one.id()),
        shown ? samples.serviceHistogram(one.id()) : null,
        explanations.getOrDefault(one.id(), Explanation.NONE));
  }

  /** All of a variant's calls together. */
  private Measurement mix(
      VerifiedCase first, List<List<VerifiedCase>> requests, List<LoadedData> data) {
    CaseId id = new CaseId(WorkloadRun.Mix.NAME, first.id().variant());
    Problem problem =
        requests.stream()
            .flatMap(List::stream)
            .filter(each -> each.id().variant().equals(id.variant()))
            .flatMap(each -> Stream.ofNullable(each.benchmark().problem()))
            .findFirst()
            .orElse(null);
    return new Measurement(
        id.variant(),
        "all requests together",
        List.of(),
        Timer.HTTP,
        data.indexOf(first.benchmark().data()),
        Map.of(),
        sampling(first, requests.get(0)),
        0,
        Map.of(),
        Map.of(),
        List.of(),
        first.benchmark().notes(),
        problem,
        samples.of(id),
        samples.histogram(id),
        detail == Detail.VERDICTS ? null : samples.serviceHistogram(id),
        Explanation.NONE);
  }

  private static Map<String, Sampling> sampling(VerifiedCase one, List<VerifiedCase> all) {
    Map<String, Sampling> byBaseline = new LinkedHashMap<>();
    all.stream()
        .filter(one::hasBaseline)
        .forEach(baseline -> byBaseline.put(baseline.id().variant(), one.sampling(baseline)));
    return byBaseline;
  }
}
