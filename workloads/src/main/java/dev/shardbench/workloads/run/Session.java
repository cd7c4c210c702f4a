package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Explanation;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.ExtraWork;
import dev.shardbench.workloads.measure.stopping.FixedRounds;
import dev.shardbench.workloads.measure.stopping.StoppingRule;
import dev.shardbench.workloads.measure.stopping.UntilSettled;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Resources;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One experiment on its way through a run. Variants are added, dropped and built again between
 * measurements, and it can give its record at any point.
 */
public final class Session implements AutoCloseable {
  private static final Duration SAVE_EVERY = Duration.ofMinutes(1);

  private final RunContext context;
  private final RunOptions options;
  private final Map<String, DeployedVariant> variants = new LinkedHashMap<>();
  private final Map<String, List<VerifiedCase>> requests = new LinkedHashMap<>();
  private final Map<String, Double> emptyCallNanos = new HashMap<>();
  private final Map<CaseId, Explanation> explanations = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private Experiment experiment;
  private Duration budget;
  private @Nullable RequestResolver resolver;
  private Measuring measuring;
  private @Nullable Advice advice;
  private boolean deploying = true;
  private long savedAt;

  /** It has none of the experiment's variants yet. */
  public Session(Experiment experiment, RunContext context) {
    this.experiment = experiment;
    this.context = context;
    options = context.options();
    budget = options.budgetFor(experiment);
    notes.addAll(experiment.notes());
    notes.addAll(Preflight.advice(experiment, options));
    measuring = new Measuring(List.of(), options.durationsFor(experiment), context, () -> {});
    savedAt = context.clock().nanos();
  }

  public RunContext context() {
    return context;
  }

  /**
   * What a variant of this experiment would be given. Its data is produced, and nothing is loaded.
   */
  public DeploymentPlan planOf(Experiment having, Variant variant) {
    return resolve(having).planOf(variant);
  }

  private RequestResolver resolve(Experiment having) {
    return new RequestResolver(having, context.resources(), options.seed(), context.started());
  }

  /**
   * Deploys those variants of {@code whole} that it lacks, and checks their answers. {@code whole}
   * also has those that it has.
   */
  public void add(Experiment whole) {
    measuring.close();
    experiment = whole;
    deploying = true;
    resolver = resolve(whole);
    List<Variant> added =
        whole.variants().stream().filter(each -> !variants.containsKey(each.name())).toList();
    new Deployer(whole, resolver, context)
        .deploy(added, variants.values(), notes::add)
        .forEach(each -> variants.put(each.name(), each));
    deploying = false;
    Set<String> asked =
        added.stream()
            .flatMap(each -> Stream.concat(Stream.of(each.name()), each.baselines().stream()))
            .collect(Collectors.toSet());
    new Verifier(
            whole,
            resolver,
            options,
            context.clock(),
            context.resources().scratch().newFolder("responses"),
            false)
        .addTo(
            requests,
            variants.values().stream().filter(each -> asked.contains(each.name())).toList(),
            context.progress(),
            this::saveIfDue);
    clear();
  }

  /** Forgets these variants, and deletes the indices that no other needs. */
  public void drop(Collection<String> names) {
    variants.keySet().removeAll(names);
    experiment = experiment.keeping(variants.keySet());
    requests.replaceAll(
        (request, cases) ->
            cases.stream().filter(each -> !names.contains(each.id().variant())).toList());
    requests.values().removeIf(List::isEmpty);
    names.forEach(measuring.sampler()::drop);
    Deployer.keepOnly(
        variants.values().stream().map(DeployedVariant::deployment), context.resources());
  }

  /** Builds every variant's indices again. */
  public void reload() {
    measuring.sampler().reload(builtData());
  }

  /** About what that takes. */
  public Duration reloadTime() {
    return builtData().stream().map(LoadedData::loadTime).reduce(Duration.ZERO, Duration::plus);
  }

  private List<LoadedData> builtData() {
    return cases()
        .map(each -> each.benchmark().data())
        .filter(LoadedData::canReload)
        .distinct()
        .toList();
  }

  private Stream<VerifiedCase> cases() {
    return requests.values().stream().flatMap(List::stream);
  }

  /** Discards all samples, so that the next ones are fresh. */
  public void clear() {
    clear(options.durationsFor(experiment));
  }

  /** The same, for rounds that measure nothing but time. */
  public void clearForTimesAlone() {
    clear(options.durationsFor(experiment).withCounters(false));
  }

  private void clear(Durations durations) {
    measuring.close();
    explanations.clear();
    cases().forEach(each -> each.benchmark().forgetWarmUps());
    measuring = new Measuring(requests.values(), durations, context, this::saveIfDue);
  }

  /**
   * From now on this share of a case's calls is made again, and none of any other case's.
   *
   * @param fewValuesSeed picks a few parameter values that bear all of it
   */
  public void slowDown(CaseId id, double share, OptionalLong fewValuesSeed) {
    cases()
        .forEach(
            each ->
                each.benchmark()
                    .slowDown(
                        !each.id().equals(id)
                            ? new ExtraWork(position -> 0)
                            : fewValuesSeed.isEmpty()
                                ? new ExtraWork(position -> share)
                                : requireNonNull(resolver)
                                    .parameters()
                                    .distinct(each.request())
                                    .onFewValues(share, fewValuesSeed.getAsLong())));
  }

  /** Makes so many more rounds in fresh JVMs, and returns what the last took. */
  public Duration measure(int rounds) {
    measuring.run(sampler -> new FixedRounds(rounds, 1, 1).run(sampler, context.progress()));
    return Duration.ofNanos(measuring.sampler().roundNanos());
  }

  /**
   * Measures until the rule is met or the time is spent, unless the rounds are fixed. An exact gate
   * measures nothing.
   */
  public void measure(StoppingRule rule, Duration most) {
    budget = most;
    Stopping stopping = options.stoppingFor(experiment, most);
    if (stopping.rule() == Stopping.Rule.FIXED_ROUNDS) {
      measuring.run(
          sampler ->
              new FixedRounds(stopping.rounds(), options.restartsFor(experiment), options.forks())
                  .run(sampler, context.progress()));
    } else if (stopping.rule() == Stopping.Rule.UNTIL_SETTLED) {
      measuring.run(
          sampler ->
              new UntilSettled(sampler, most, context.clock(), context.progress())
                  .run(() -> rule.states(record(null, RequestRecorder.Detail.VERDICTS))));
    }
  }

  /** After the rounds, finds out why the variants differ. */
  public void explain() {
    if (options.exact() == null) {
      Explainer explainer =
          new Explainer(experiment, requireNonNull(resolver), measuring.samples());
      requests.values().forEach(cases -> explanations.putAll(explainer.explain(cases)));
      if (options.profile()) {
        requests.values().stream()
            .sorted(Comparator.comparingDouble(cases -> -explainer.spread(cases)))
            .limit(StackSampler.MAX_REQUESTS)
            .forEach(
                cases ->
                    StackSampler.of(cases, measuring, context, notes::add)
                        .forEach(
                            (id, stacks) ->
                                explanations.computeIfPresent(
                                    id, (any, known) -> known.with(stacks))));
      }
      variants.forEach(
          (name, each) ->
              each.deployment()
                  .timeEmptyCalls()
                  .ifPresent(nanos -> emptyCallNanos.put(name, nanos)));
    }
  }

  /** The requests that this variant sends with routing, for some of their checked values. */
  public List<String> routedRequests(String variant) {
    return cases()
        .filter(
            each ->
                each.id().variant().equals(variant)
                    && each.checked().all().stream()
                        .anyMatch(
                            value ->
                                each.benchmark()
                                    .call(value.position())
                                    .options()
                                    .containsKey(Call.ROUTING)))
        .map(each -> each.id().request())
        .toList();
  }

  public void advise(Advice given) {
    advice = given;
  }

  /** True unless it has yet to load its variants. */
  boolean isDeployed() {
    return !deploying;
  }

  private void saveIfDue() {
    if (context.clock().nanos() - savedAt >= SAVE_EVERY.toNanos()) {
      context.soFar().accept(record(Runner.NOT_ENDED));
      savedAt = context.clock().nanos();
    }
  }

  public ExperimentRun record(@Nullable Failure failure) {
    boolean totals = options.exact() != null && options.exact().totals();
    return record(failure, totals ? RequestRecorder.Detail.TOTALS : RequestRecorder.Detail.REPORTS);
  }

  private ExperimentRun record(@Nullable Failure failure, RequestRecorder.Detail detail) {
    return new ExperimentRun(
        experiment.name(),
        experiment.title(),
        experiment.description(),
        experiment.point(),
        experiment.margin(),
        experiment.caches(),
        resolver == null ? List.of() : resolver.summaries(),
        variants.values().stream()
            .map(each -> each.record(experiment, emptyCallNanos.get(each.name())))
            .toList(),
        new RequestRecorder(measuring.samples(), measuring.sampler(), explanations, detail)
            .record(List.copyOf(requests.values())),
        experiment.expectations(),
        Stream.concat(notes.stream(), measuring.notes().stream()).toList(),
        failure,
        options.stoppingFor(experiment, budget),
        measuring.hostLoad(),
        advice);
  }

  /** Its indices stay until the next session shows whether it needs them. */
  @Override
  public void close() {
    measuring.close();
    if (!Scratch.isJvmStopping()) {
      context
          .resources()
          .all(Resources.Temporary.class)
          .forEach(each -> context.resources().delete(each, each.file()));
    }
  }
}
