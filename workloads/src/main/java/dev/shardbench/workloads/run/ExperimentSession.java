package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.DataSummary;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Traffic;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Clock;
import dev.shardbench.workloads.measure.Sampler;
import dev.shardbench.workloads.measure.Samples;
import dev.shardbench.workloads.measure.StoppingRule;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.Progress;
import dev.shardbench.workloads.targets.Resources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One experiment on its way through a run. It can give its record at any point. */
public final class ExperimentSession {
  private final Experiment experiment;
  private final RunOptions options;
  private final StoppingRule rule;
  private final List<DeployedVariant> variants = new ArrayList<>();
  private final List<List<VerifiedCase>> requests = new ArrayList<>();
  private final Samples samples = new Samples();
  private final Map<String, Double> emptyCallNanos = new HashMap<>();
  private List<DataSummary> data = List.of();

  public ExperimentSession(Experiment experiment, RunOptions options, StoppingRule rule) {
    this.experiment = experiment;
    this.options = options;
    this.rule = rule;
  }

  /** {@code started} is what {@code now} stands for, unless the experiment pins it. */
  public ExperimentRun run(Resources resources, Instant started, Clock clock) {
    RequestResolver resolver = new RequestResolver(experiment, resources, options.seed(), started);
    deploy(resolver, resources);
    verify(resolver, resources.progress());
    measure(clock, resources.progress());
    return record(null);
  }

  private void deploy(RequestResolver resolver, Resources resources) {
    data = resolver.summaries();
    Preflight preflight = new Preflight(experiment, resolver);
    preflight.checkFields();
    preflight.checkSupport();
    for (Variant variant : experiment.variants()) {
      Deployment deployment = variant.target().deploy(resolver.planOf(variant), resources);
      preflight.checkLoadedFields(variant, deployment);
      variants.add(new DeployedVariant(variant, deployment));
    }
  }

  private void verify(RequestResolver resolver, Progress progress) {
    Verifier verifier = new Verifier(resolver, options.gate());
    for (Request request : experiment.requests()) {
      progress.step("Checking the answers to " + request.name());
      requests.add(verifier.verify(request, variants));
    }
    if (!requests.isEmpty() && requests.stream().allMatch(cases -> cases.get(0).findsNothing())) {
      String message =
          requests.stream()
              .map(cases -> requireNonNull(cases.get(0).benchmark().problem()).message())
              .collect(Collectors.joining("\n"));
      requests.clear();
      throw new ExperimentException(message);
    }
  }

  private void measure(Clock clock, Progress progress) {
    Sampler sampler = new Sampler(samples, clock, progress);
    Random random = new Random(options.seed());
    for (int done = 0; ; done++) {
      StoppingRule.Stage stage = rule.next(done, () -> record(null)).orElse(null);
      if (stage == null) {
        return;
      }
      StagePlan.of(experiment, requests, stage.cases(), options, clock, random)
          .ifPresent(
              plan ->
                  sampler.run(
                      plan.schedule(),
                      plan.restarted(),
                      stage.multiple() * options.roundsFor(experiment),
                      stage.multiple() * experiment.restarts()));
      variants.forEach(
          each ->
              each.deployment()
                  .timeEmptyCalls()
                  .ifPresent(nanos -> emptyCallNanos.put(each.name(), nanos)));
    }
  }

  /** True once loading is over and requests are being sent. */
  boolean isDeployed() {
    return variants.size() == experiment.variants().size();
  }

  ExperimentRun record(@Nullable Failure failure) {
    Traffic traffic = experiment.traffic();
    return new ExperimentRun(
        experiment.name(),
        experiment.title(),
        experiment.description(),
        experiment.point(),
        experiment.margin(),
        experiment.caches(),
        data,
        variants.stream()
            .map(each -> each.record(traffic != null, emptyCallNanos.get(each.name())))
            .toList(),
        new RequestRecorder(samples, traffic != null).record(requests),
        experiment.expectations(),
        Preflight.advice(experiment),
        failure,
        traffic == null ? null : traffic.plan(),
        new Stopping(
            rule.rule(), rule.rule() == Stopping.Rule.UNTIMED ? 0 : options.roundsFor(experiment)));
  }
}
