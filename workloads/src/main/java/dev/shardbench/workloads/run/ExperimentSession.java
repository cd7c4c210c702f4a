package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.DataSummary;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Explanation;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Traffic;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.Clock;
import dev.shardbench.workloads.measure.Sampler;
import dev.shardbench.workloads.measure.Samples;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.StoppingRule;
import dev.shardbench.workloads.measure.TrafficVariant;
import dev.shardbench.workloads.measure.UntilSettled;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Progress;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.WriteDriver;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One experiment on its way through a run. */
public final class ExperimentSession implements Job {
  private final Experiment experiment;
  private final RunOptions options;
  private final StoppingRule rule;
  private final List<DeployedVariant> variants = new ArrayList<>();
  private final List<List<VerifiedCase>> requests = new ArrayList<>();
  private final Samples samples = new Samples();
  private final Map<String, Double> emptyCallNanos = new HashMap<>();
  private final Map<CaseId, Explanation> explanations = new HashMap<>();
  private final List<String> notes = new ArrayList<>();
  private List<DataSummary> data = List.of();
  private @Nullable Schedule schedule;

  public ExperimentSession(Experiment experiment, RunOptions options, StoppingRule rule) {
    this.experiment = experiment;
    this.options = options;
    this.rule = rule;
    notes.addAll(experiment.notes());
    notes.addAll(Preflight.advice(experiment, options));
  }

  @Override
  public ExperimentRun run(Resources resources, Instant started, Clock clock) {
    RequestResolver resolver = prepare(resources, started, clock);
    if (options.exact() == null) {
      measure(resolver, clock, resources.progress());
    }
    return record(null);
  }

  /** Deploys the variants, and checks their answers. */
  RequestResolver prepare(Resources resources, Instant started, Clock clock) {
    RequestResolver resolver = new RequestResolver(experiment, resources, options.seed(), started);
    deploy(resolver, resources);
    verify(
        new Verifier(
            experiment,
            resolver,
            options,
            clock,
            resources.scratch().newFolder("responses"),
            false),
        resources.progress());
    return resolver;
  }

  /** Each request's cases. */
  List<List<VerifiedCase>> requests() {
    return requests;
  }

  private void deploy(RequestResolver resolver, Resources resources) {
    data = resolver.summaries();
    Preflight preflight = new Preflight(experiment, resolver);
    preflight.checkFields();
    preflight.checkWrites(options.trafficBlock(experiment));
    preflight.checkSupport();
    notes.addAll(resolver.notes());
    notes.addAll(preflight.notes());
    for (Variant variant : experiment.variants()) {
      Deployment deployment = variant.target().deploy(resolver.planOf(variant), resources);
      if (variant.planted().reload()) {
        experiment.callsOf(variant).stream()
            .map(deployment::data)
            .distinct()
            .filter(LoadedData::canReload)
            .forEach(LoadedData::reload);
      }
      preflight.checkLoadedFields(variant, deployment);
      WriteDriver writer =
          experiment.hasWrites()
              ? deployment
                  .writeDriver(TrafficVariant.writingTime(options.trafficBlock(experiment)))
                  .orElseThrow()
              : null;
      variants.add(new DeployedVariant(variant, deployment, writer));
    }
  }

  private void verify(Verifier verifier, Progress progress) {
    for (Request request : experiment.requests()) {
      progress.step(
          request.writes()
              ? "Running " + request.name() + " once on each variant, to count its documents"
              : "Checking the answers to " + request.name());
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
    new WritesCheck(verifier, progress).addTo(requests, variants);
  }

  private void measure(RequestResolver resolver, Clock clock, Progress progress) {
    schedule = Schedules.of(experiment, requests, options, clock).orElse(null);
    if (schedule != null) {
      try (Sampler sampler = new Sampler(schedule, samples, clock, progress)) {
        OptionalInt rounds = options.roundsFor(experiment);
        if (rounds.isPresent()) {
          sampler.fixedRounds(rounds.getAsInt(), options.restartsFor(experiment), options.forks());
        } else {
          new UntilSettled(sampler, options.budgetFor(experiment), clock, progress)
              .run(() -> rule.states(record(null, RequestRecorder.Detail.VERDICTS)));
        }
        Explainer explainer = new Explainer(experiment, resolver, samples);
        requests.forEach(cases -> explanations.putAll(explainer.explain(cases)));
        if (options.profile()) {
          requests.stream()
              .sorted(Comparator.comparingDouble(cases -> -explainer.spread(cases)))
              .limit(StackSampler.MAX_REQUESTS)
              .forEach(cases -> sampleStacks(cases, sampler, progress));
        }
      }
    }
    for (DeployedVariant each : variants) {
      each.deployment().timeEmptyCalls().ifPresent(nanos -> emptyCallNanos.put(each.name(), nanos));
    }
  }

  private void sampleStacks(List<VerifiedCase> cases, Sampler sampler, Progress progress) {
    String request = cases.get(0).request().name();
    List<BenchmarkCase> ours =
        cases.stream()
            .map(VerifiedCase::benchmark)
            .filter(
                each ->
                    each.problem() == null
                        && !each.jvms().isEmpty()
                        && !samples.of(each.id()).isEmpty())
            .toList();
    if (ours.size() < 2) {
      notes.add(
          request
              + " has no flame graph, which needs two timed variants on the engine or on servers that Shardbench starts.");
      return;
    }
    sampler.warmUp(ours);
    progress.step("Sampling the stacks of " + request);
    try {
      new StackSampler(ours, options.quick())
          .sample()
          .forEach(
              (id, stacks) ->
                  explanations.computeIfPresent(id, (any, known) -> known.with(stacks)));
    } catch (ServerException | CallException e) {
      progress.step(String.valueOf(e.getMessage()));
      notes.add(
          request
              + " has no flame graph, since a JVM could not be sampled. The console has the cause.");
    }
  }

  @Override
  public boolean isDeployed() {
    return variants.size() == experiment.variants().size();
  }

  @Override
  public ExperimentRun record(@Nullable Failure failure) {
    boolean totals = options.exact() != null && !options.exact().format1();
    return record(failure, totals ? RequestRecorder.Detail.TOTALS : RequestRecorder.Detail.REPORTS);
  }

  private ExperimentRun record(@Nullable Failure failure, RequestRecorder.Detail detail) {
    TrafficPlan traffic =
        Optional.ofNullable(schedule)
            .flatMap(Schedule::traffic)
            .or(() -> Optional.ofNullable(experiment.traffic()).map(Traffic::plan))
            .orElse(null);
    return new ExperimentRun(
        experiment.name(),
        experiment.title(),
        experiment.description(),
        experiment.point(),
        experiment.margin(),
        experiment.caches(),
        data,
        variants.stream()
            .map(each -> each.record(experiment, emptyCallNanos.get(each.name())))
            .toList(),
        new RequestRecorder(samples, traffic, experiment.hasWrites(), explanations, detail)
            .record(requests),
        experiment.expectations(),
        notes,
        failure,
        traffic,
        options.stoppingFor(experiment),
        null);
  }
}
