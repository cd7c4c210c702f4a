package dev.shardbench.ci.gate;

import dev.shardbench.reports.run.Acceptance;
import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Explanation;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.Host;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.run.Timer;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.run.Runner;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes a gate's record of two sides' JMH results, with a request for each series. */
public record JmhGate(JmhResults base, JmhResults candidate, double margin) {
  private static final String EXPERIMENT = "jmh";
  private static final String BASE = "base";
  private static final String CANDIDATE = "candidate";

  /** An entry's {@code request} names a series, or a benchmark and so all of its series. */
  public List<Acceptance> acceptedBy(ExperimentFile file) {
    Map<String, JmhSeries> all = new LinkedHashMap<>(base.series());
    all.putAll(candidate.series());
    List<String> names =
        Stream.concat(all.keySet().stream(), all.values().stream().map(JmhSeries::benchmark))
            .toList();
    List<Acceptance> accepted = new ArrayList<>();
    for (Acceptance entry : file.accepted(EXPERIMENT, names)) {
      for (Map.Entry<String, JmhSeries> series : all.entrySet()) {
        String name = series.getKey();
        if (entry.request() == null
            || List.of(name, series.getValue().benchmark()).contains(entry.request())) {
          accepted.add(new Acceptance(EXPERIMENT, name, null, entry.upTo(), entry.reason()));
        }
      }
    }
    return accepted;
  }

  public RunRecord record(List<Acceptance> accepted, boolean strict, RunOptions options) {
    List<RequestRun> requests = new ArrayList<>();
    for (Map.Entry<String, JmhSeries> entry : candidate.series().entrySet()) {
      JmhSeries before = base.series().get(entry.getKey());
      JmhSeries after = entry.getValue();
      if (before != null) {
        List<Measurement> sides =
            List.of(
                measurement(BASE, before, List.of()),
                measurement(CANDIDATE, after, after.changesSince(before, margin)));
        List<Metric> metrics = List.of(Metric.GEOMETRIC_TIME, Metric.ALLOCATION);
        WorkloadRun workload = new WorkloadRun.Rounds();
        requests.add(
            new RequestRun(entry.getKey(), workload, null, null, null, metrics, null, sides));
      }
    }
    ExperimentRun experiment =
        new ExperimentRun(
            EXPERIMENT,
            "Did the JMH results get slower?",
            candidate.label() + " against " + base.label(),
            null,
            margin,
            false,
            List.of(),
            List.of(variant(BASE, List.of()), variant(CANDIDATE, List.of(BASE))),
            requests,
            List.of(),
            List.of(),
            null,
            new Stopping(Stopping.Rule.IMPORTED, 0, null),
            null,
            null,
            null);
    List<CaseName> removed = onlyIn(base, candidate);
    List<CaseName> added = onlyIn(candidate, base);
    GateTerms terms =
        new GateTerms.Timed(base.label(), strict, accepted, removed, added, List.of());
    return new RunRecord(
        RunRecord.FORMAT_VERSION,
        Runner.version(),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        0,
        false,
        options.command(),
        null,
        List.of(experiment),
        terms,
        List.of(),
        JudgingRules.current(options.allowUndecided()));
  }

  private static List<CaseName> onlyIn(JmhResults side, JmhResults other) {
    return side.series().keySet().stream()
        .filter(name -> !other.series().containsKey(name))
        .map(name -> new CaseName(EXPERIMENT, null, name, CANDIDATE))
        .toList();
  }

  private static VariantRun variant(String name, List<String> baselines) {
    Host host = new Host(Host.Kind.EXISTING, 0, Map.of());
    return new VariantRun(name, baselines, "JMH", host, 0, Map.of(), Map.of(), List.of(), null);
  }

  private static Measurement measurement(String variant, JmhSeries series, List<String> changes) {
    List<String> notes = new ArrayList<>(changes);
    if (series.mixesJvms()) {
      notes.add("the pooled runs differ in their JDK or JVM options");
    }
    return new Measurement(
        variant,
        "",
        List.of(),
        Timer.IMPORTED,
        0,
        Map.of(),
        variant.equals(BASE) ? Map.of() : Map.of(BASE, Sampling.UNPAIRED),
        0,
        Map.of(),
        Map.of(),
        List.of(),
        notes,
        null,
        series.samples(),
        null,
        null,
        Explanation.NONE);
  }
}
