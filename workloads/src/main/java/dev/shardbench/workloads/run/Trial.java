package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.reports.run.DataSummary;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.ExperimentException;
import dev.shardbench.workloads.experiment.Load;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Contest;
import dev.shardbench.workloads.measure.Rounds;
import dev.shardbench.workloads.measure.Series;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.target.ClusterIndices;
import dev.shardbench.workloads.target.HttpEndpoint;
import dev.shardbench.workloads.target.LoadedVariant;
import dev.shardbench.workloads.target.Progress;
import dev.shardbench.workloads.target.Workbench;
import dev.shardbench.workloads.worker.CallException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One experiment on its way through a run. It can give its record at any stage. */
public final class Trial {
  static final int EMPTY_CALLS = 2000;

  private final Experiment experiment;
  private final Workbench workbench;
  private final RunOptions options;
  private final Progress progress;
  private final Map<String, Dataset> data = new LinkedHashMap<>();
  private final Map<String, LoadedVariant> variants = new LinkedHashMap<>();
  private final List<CheckedRequest> requests = new ArrayList<>();
  private final Map<String, Double> emptyCallNanos = new HashMap<>();
  private final Random random;
  private @Nullable Mix mix;
  private boolean warm;

  Trial(Experiment experiment, Workbench workbench, RunOptions options, Progress progress) {
    this.experiment = experiment;
    this.workbench = workbench;
    this.options = options;
    this.progress = progress;
    this.random = new Random(options.seed());
  }

  /** Loads the variants and checks their answers. */
  void prepare() {
    Material material = new Material(experiment, workbench, options.seed());
    experiment.data().forEach((name, entry) -> data.put(name, workbench.produce(name, entry)));
    Preflight.checkFields(experiment, material);
    Preflight.checkSupport(experiment, material);
    for (Variant variant : experiment.variants()) {
      LoadedVariant loaded = workbench.load(experiment, variant);
      Preflight.checkLoadedFields(experiment, loaded, material);
      variants.put(variant.name(), loaded);
    }
    for (Request request : experiment.requests()) {
      progress.step("Checking the answers to " + request.name());
      List<LoadedVariant> running =
          variants.values().stream()
              .filter(each -> request.calls().containsKey(each.variant().name()))
              .toList();
      try (Scratch responses = Scratch.create("responses")) {
        requests.add(
            CheckedRequest.check(request, running, material, options.gate(), responses.path()));
      }
    }
    List<CheckedRequest> real =
        requests.stream().filter(each -> each.emptiness().isEmpty()).toList();
    if (real.isEmpty() && !requests.isEmpty()) {
      String message =
          requests.stream()
              .flatMap(each -> each.emptiness().stream())
              .collect(Collectors.joining("\n"));
      requests.clear();
      throw new ExperimentException(message);
    }
    Load load = experiment.load();
    mix =
        load == null || real.isEmpty()
            ? null
            : new Mix(load.of(real.stream().map(CheckedRequest::request).toList()), real);
  }

  /** Times every request on every variant. */
  public void measure() {
    measure((request, variant) -> true, 1);
  }

  /**
   * Times the chosen requests and variants in fresh rounds, which replace their earlier ones. Under
   * load the requests cannot be taken apart, so all are timed.
   *
   * @param chosen takes the names of a request and a variant
   * @param multiple of the experiment's rounds and restarts
   */
  public void measure(BiPredicate<String, String> chosen, int multiple) {
    List<Contest> contests = new ArrayList<>();
    Set<LocalCluster> restarted = new LinkedHashSet<>();
    for (CheckedRequest request : requests) {
      List<CheckedRequest.Entrant> entrants =
          request.toMeasure().stream()
              .filter(
                  each ->
                      mix != null || chosen.test(request.request().name(), each.variant().name()))
              .toList();
      if (!entrants.isEmpty()) {
        List<Series> series = entrants.stream().map(CheckedRequest.Entrant::series).toList();
        series.forEach(Series::beginStage);
        boolean hasParameters = !request.request().parameters().isEmpty();
        contests.add(new Contest(series, hasParameters, options.pace(), random));
        entrants.forEach(entrant -> restarted.addAll(rivalServers(entrant)));
      }
    }
    if (!contests.isEmpty()) {
      new Rounds(
              contests,
              mix == null ? null : mix.contest(options, random),
              List.copyOf(restarted),
              options.pace(),
              random,
              progress)
          .measure(
              multiple * options.roundsFor(experiment), multiple * experiment.restarts(), warm);
    }
    if (!warm) {
      timeEmptyCalls();
    }
    warm = true;
  }

  /** Two servers' JVMs settle differently, and only restarts can average that out. */
  private Set<LocalCluster> rivalServers(CheckedRequest.Entrant entrant) {
    Set<LocalCluster> servers =
        Stream.concat(Stream.of(entrant.variant().name()), entrant.answers().keySet().stream())
            .flatMap(name -> Stream.ofNullable(requireNonNull(variants.get(name)).indices()))
            .map(ClusterIndices::cluster)
            .filter(LocalCluster.class::isInstance)
            .map(LocalCluster.class::cast)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    ClusterIndices own = requireNonNull(variants.get(entrant.variant().name())).indices();
    boolean onServer = own != null && own.cluster() instanceof LocalCluster;
    return onServer && servers.size() > 1 ? servers : Set.of();
  }

  private void timeEmptyCalls() {
    Map<Cluster, OptionalDouble> medians = new HashMap<>();
    variants.forEach(
        (name, variant) -> {
          ClusterIndices indices = variant.indices();
          if (indices != null) {
            medians
                .computeIfAbsent(indices.cluster(), unused -> emptyCall(indices))
                .ifPresent(nanos -> emptyCallNanos.put(name, nanos));
          }
        });
  }

  /** Empty if a call fails, which costs only this figure. */
  private static OptionalDouble emptyCall(ClusterIndices indices) {
    try (HttpEndpoint.Session session = new HttpEndpoint(indices).open()) {
      // A cluster far away gets fewer calls.
      long end = System.nanoTime() + Duration.ofSeconds(2).toNanos();
      List<Long> nanos = new ArrayList<>();
      while (nanos.size() < 5 || (nanos.size() < EMPTY_CALLS && System.nanoTime() < end)) {
        OptionalLong time = session.timeEmptyCall();
        if (time.isEmpty()) {
          return OptionalDouble.empty();
        }
        nanos.add(time.getAsLong());
      }
      Collections.sort(nanos);
      return OptionalDouble.of(nanos.get(nanos.size() / 2).doubleValue());
    } catch (CallException e) {
      return OptionalDouble.empty();
    }
  }

  /** True once loading is over and requests are being sent. */
  boolean hasAsked() {
    return variants.size() == experiment.variants().size();
  }

  public ExperimentRun record() {
    return record(null);
  }

  ExperimentRun record(@Nullable Failure failure) {
    List<DataSummary> summaries = new ArrayList<>();
    data.forEach(
        (name, set) ->
            summaries.add(
                new DataSummary(name, set.documents(), set.deleted(), set.fingerprint())));
    return new ExperimentRun(
        experiment.name(),
        experiment.title(),
        experiment.description(),
        experiment.point(),
        experiment.margin(),
        experiment.caches(),
        summaries,
        variants.values().stream()
            .map(each -> each.record(emptyCallNanos.get(each.variant().name())))
            .toList(),
        Stream.concat(
                Stream.ofNullable(mix).map(Mix::record),
                requests.stream().map(CheckedRequest::record))
            .toList(),
        experiment.expectations(),
        Preflight.advice(experiment),
        failure,
        experiment.load() == null ? null : experiment.load().plan());
  }
}
