package dev.shardbench.ci.gate;

import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.OwnData;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.load.HighestRate;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.WritePlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes one experiment of a base and a candidate, in which each variant's baseline is the base's
 * variant of the same name. How to measure, what to write, and which values to draw, is the
 * candidate's to say.
 *
 * @param build the Shardbench that runs the base, if not this one
 */
record SideBySide(Experiment base, Experiment candidate, @Nullable Path build) {

  /** Has only the requests that a variant runs on both sides, which may be none. */
  Experiment experiment() {
    if (base.data().isEmpty() != candidate.data().isEmpty()) {
      throw new ExperimentException(
          candidate.name()
              + ": one side loads 'data' and the other reads existing indices. Compare them as two variants of one file");
    }
    if (candidate.requests().stream().anyMatch(request -> request.workload() instanceof HighestRate)
        && !candidate.limits(Metric.HIGHEST_RATE)) {
      throw new ExperimentException(
          candidate.name()
              + ": a gate does not judge the highest rate, so this one could not fail. Give 'load' a fixed rate, or add an 'expect' with 'highest_rate'");
    }
    List<Request> requests =
        candidate.requests().stream().flatMap(request -> paired(request).stream()).toList();
    List<Variant> variants = new ArrayList<>();
    for (Variant variant : candidate.variants()) {
      if (requests.stream().anyMatch(request -> request.calls().containsKey(variant.name()))) {
        variants.add(earlier(variant.name(), variant.writes()));
        variants.add(variant.as(variant.name(), List.of(inBase(variant.name()))));
      }
    }
    Map<String, Parameter> parameters = new LinkedHashMap<>(base.parameters());
    parameters.putAll(candidate.parameters());
    List<Expectation> expectations = new ArrayList<>(candidate.expectations());
    // A gate does not time the file's variants against each other.
    expectations.removeIf(Expectation.TimeRatio.class::isInstance);
    for (Expectation each : base.expectations()) {
      if (each instanceof Expectation.MayBeRefused) {
        expectations.add(new Expectation.MayBeRefused(each.request(), inBase(each.variant())));
      }
    }
    expectations.removeIf(each -> requests.stream().noneMatch(request -> isAbout(each, request)));
    return candidate.with(variants, parameters, requests, List.copyOf(expectations));
  }

  private static boolean isAbout(Expectation expectation, Request request) {
    String name = expectation.request();
    boolean ofMix =
        name.equals(WorkloadRun.Mix.NAME) && request.workload().mix(List.of()).isPresent();
    return (name.equals(request.name()) || ofMix)
        && request.calls().containsKey(expectation.variant());
  }

  private Optional<Request> paired(Request request) {
    Map<String, Call> calls = new LinkedHashMap<>();
    Set<String> parameters = new TreeSet<>(request.parameters());
    for (Request earlier : base.requests()) {
      if (earlier.name().equals(request.name())) {
        parameters.addAll(earlier.parameters());
        for (Map.Entry<String, Call> call : request.calls().entrySet()) {
          Call before = earlier.calls().get(call.getKey());
          if (before != null) {
            calls.put(inBase(call.getKey()), before);
            calls.put(call.getKey(), call.getValue());
          }
        }
      }
    }
    return calls.isEmpty() ? Optional.empty() : Optional.of(request.with(calls, parameters));
  }

  /** Where the base's data is the candidate's, the two share it and whatever is loaded from it. */
  private Variant earlier(String name, List<WritePlan> writes) {
    Variant variant =
        base.variants().stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
    if (candidate.variants().stream().anyMatch(each -> each.name().equals(inBase(name)))) {
      throw new ExperimentException(
          candidate.name() + ": a gate needs the name '" + inBase(name) + "' for itself");
    }
    Map<String, DataEntry> data = new LinkedHashMap<>(base.data());
    data.entrySet()
        .removeIf(each -> isShared(each.getValue(), candidate.data().get(each.getKey())));
    data.putAll(variant.ownData().entries());
    OwnData own = new OwnData(data, variant.ownData().definitions());
    return new Variant(
        inBase(name), variant.place(), List.of(), variant.target(), own, build, 0, writes, false);
  }

  private static boolean isShared(DataEntry entry, @Nullable DataEntry later) {
    return later != null
        && later.identity().equals(entry.identity())
        && later.options().equals(entry.options());
  }

  private static String inBase(String variant) {
    return variant + " (base)";
  }
}
