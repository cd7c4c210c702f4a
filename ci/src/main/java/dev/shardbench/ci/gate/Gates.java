package dev.shardbench.ci.gate;

import dev.shardbench.reports.run.Acceptance;
import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.CounterBaseline;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.SweepPoint;
import dev.shardbench.reports.verdict.Settling;
import dev.shardbench.reports.verdict.TimedGate;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.run.Runner;
import dev.shardbench.workloads.targets.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs experiments as a gate.
 *
 * @param variants the only ones to run; all if there are none
 */
public record Gates(List<String> variants, RunOptions options, Progress progress) {
  /** Threads decide some paths, and a baseline must hold on machines with any number of cores. */
  private static final int EXACT_THREADS = 2;

  /**
   * What a timed gate's candidates are held against.
   *
   * @param files one for each candidate
   * @param build the Shardbench that runs them, if not this one
   * @param sharedFiles once the files are parsed, the data that they take from the work tree
   */
  public record Base(
      String name,
      List<ExperimentFile> files,
      @Nullable Path build,
      Supplier<List<String>> sharedFiles) {}

  public RunRecord timed(
      List<ExperimentFile> files, Base base, boolean strict, Consumer<RunRecord> soFar) {
    List<List<Experiment>> candidates = parse(files);
    List<List<Experiment>> bases = narrowed(ExperimentFile.parseAll(base.files(), options.quick()));
    List<List<Experiment>> sweeps = new ArrayList<>();
    List<Acceptance> accepted = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      sweeps.add(sideBySide(bases.get(file), candidates.get(file), base.build()));
      // Once a change is in the base, its acceptance would only hide the next slowdown.
      boolean sameFile = base.files().get(file).equals(files.get(file));
      List<Acceptance> spent = sameFile ? List.of() : bases.get(file).get(0).accepted();
      candidates.get(file).get(0).accepted().stream()
          .filter(each -> !spent.contains(each))
          .forEach(accepted::add);
    }
    List<CaseName> removed = onlyIn(bases, candidates);
    List<CaseName> added = onlyIn(candidates, bases);
    GateTerms.Timed terms =
        new GateTerms.Timed(
            base.name(), strict, accepted, removed, added, base.sharedFiles().get());
    Settling settling = new Settling(new TimedGate(terms, JudgingRules.current(false)));
    return new Runner(options, progress, run -> soFar.accept(run.heldTo(terms)))
        .run(sweeps, Runner.Procedure.comparing(settling::states))
        .heldTo(terms);
  }

  /** Collects counters and paths, and times nothing. */
  public RunRecord count(
      List<ExperimentFile> files, CounterBaseline.Counting counting, Consumer<RunRecord> soFar) {
    List<ExperimentFile> pinned =
        files.stream().map(file -> file.with(file.choices().withThreads(EXACT_THREADS))).toList();
    List<List<Experiment>> sweeps = parse(pinned).stream().map(Gates::untimed).toList();
    return new Runner(options.forGate(counting), progress, soFar)
        .run(sweeps, Runner.Procedure.comparing(run -> List.of()));
  }

  private static List<Experiment> untimed(List<Experiment> sweep) {
    List<Experiment> untimed = new ArrayList<>();
    for (Experiment point : sweep) {
      if (!point.requests().isEmpty()) {
        List<Expectation> kept =
            point.expectations().stream().filter(each -> !each.needsTiming()).toList();
        untimed.add(
            point
                .with(point.variants(), point.parameters(), point.requests(), kept)
                .withoutFullSize());
      }
    }
    return List.copyOf(untimed);
  }

  private List<List<Experiment>> parse(List<ExperimentFile> files) {
    List<List<Experiment>> sweeps = ExperimentFile.parseAll(files, options.quick());
    Set<String> known = new LinkedHashSet<>();
    sweeps.forEach(sweep -> sweep.get(0).variants().forEach(each -> known.add(each.name())));
    for (String name : variants) {
      if (!known.contains(name)) {
        throw new ExperimentException(
            "No variant '" + name + "' to run. There are: " + String.join(", ", known));
      }
    }
    return narrowed(sweeps);
  }

  private List<List<Experiment>> narrowed(List<List<Experiment>> sweeps) {
    return variants.isEmpty()
        ? sweeps
        : sweeps.stream()
            .map(sweep -> sweep.stream().map(point -> point.keeping(variants)).toList())
            .toList();
  }

  private static List<Experiment> sideBySide(
      List<Experiment> bases, List<Experiment> candidates, @Nullable Path build) {
    return candidates.stream()
        .flatMap(
            candidate ->
                bases.stream()
                    .filter(base -> Objects.equals(value(base.point()), value(candidate.point())))
                    .map(base -> new SideBySide(base, candidate, build).experiment()))
        .filter(experiment -> !experiment.requests().isEmpty())
        .toList();
  }

  private static @Nullable String value(@Nullable SweepPoint point) {
    return point == null ? null : point.value().asText();
  }

  private static List<CaseName> onlyIn(List<List<Experiment>> side, List<List<Experiment>> other) {
    Set<CaseName> only = workloads(side);
    only.removeAll(workloads(other));
    return List.copyOf(only);
  }

  private static Set<CaseName> workloads(List<List<Experiment>> sweeps) {
    Set<CaseName> all = new LinkedHashSet<>();
    for (Experiment point : sweeps.stream().flatMap(List::stream).toList()) {
      for (Request request : point.requests()) {
        for (String variant : request.calls().keySet()) {
          all.add(CaseName.of(point.name(), point.point(), request.name(), variant));
        }
      }
    }
    return all;
  }
}
