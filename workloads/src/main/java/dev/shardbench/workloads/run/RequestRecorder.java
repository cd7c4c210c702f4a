package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.Timer;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.Probes;
import dev.shardbench.workloads.measure.Samples;
import dev.shardbench.workloads.operation.Call;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Puts what was seen of each request into the run record's terms. */
record RequestRecorder(Samples samples, boolean underTraffic) {
  private static final int SHOWN_CALLS = 3;
  private static final int MAX_CALL_CHARACTERS = 20_000;

  /** Under traffic the mix comes first. */
  List<RequestRun> record(List<List<VerifiedCase>> requests) {
    List<RequestRun> runs = new ArrayList<>();
    List<List<VerifiedCase>> mixed =
        requests.stream().filter(cases -> !cases.get(0).findsNothing()).toList();
    if (underTraffic && !mixed.isEmpty()) {
      runs.add(
          new RequestRun(
              TrafficPlan.MIX,
              null,
              Probes.MIX.metrics(),
              mixed.get(0).stream().map(each -> mix(each, mixed)).toList()));
    }
    for (List<VerifiedCase> cases : requests) {
      Request request = cases.get(0).request();
      runs.add(
          new RequestRun(
              request.name(),
              request.margin(),
              (underTraffic ? Probes.TRAFFIC : Probes.ROUNDS).metrics(),
              cases.stream().map(each -> measurement(each, cases)).toList()));
    }
    return runs;
  }

  private Measurement measurement(VerifiedCase one, List<VerifiedCase> all) {
    BenchmarkCase benchmark = one.benchmark();
    RequestProfile profile = one.profile();
    Map<String, Double> phases = samples.phaseNanos(one.id());
    if (one.isForked() && profile.answered()) {
      phases.put("first_call", profile.firstCallNanos());
    }
    List<String> notes = new ArrayList<>(benchmark.driver().notes());
    notes.addAll(one.notes());
    if (!benchmark.warmedUp()) {
      notes.add("Its times had not settled when the warm-up ended.");
    }
    return new Measurement(
        one.id().variant(),
        one.request().callOf(one.deployed().variant()).text(),
        benchmark.calls(0, SHOWN_CALLS).stream()
            .map(Call::text)
            .distinct()
            .filter(text -> text.length() <= MAX_CALL_CHARACTERS)
            .toList(),
        one.isForked() ? Timer.FORK : Timer.HTTP,
        one.answers(),
        sampling(one, all),
        profile.emptyShare(),
        profile.counters(),
        phases,
        profile.paths(),
        notes,
        benchmark.problem(),
        samples.of(one.id()),
        samples.histogram(one.id()),
        samples.serviceHistogram(one.id()));
  }

  /** All of a variant's calls together. */
  private Measurement mix(VerifiedCase first, List<List<VerifiedCase>> requests) {
    CaseId id = new CaseId(TrafficPlan.MIX, first.id().variant());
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
        Map.of(),
        sampling(first, requests.get(0)),
        0,
        Map.of(),
        Map.of(),
        List.of(),
        List.of(),
        problem,
        samples.of(id),
        samples.histogram(id),
        samples.serviceHistogram(id));
  }

  private static Map<String, Sampling> sampling(VerifiedCase one, List<VerifiedCase> all) {
    Map<String, Sampling> byBaseline = new LinkedHashMap<>();
    all.stream()
        .filter(one::hasBaseline)
        .forEach(baseline -> byBaseline.put(baseline.id().variant(), one.sampling(baseline)));
    return byBaseline;
  }
}
