package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.LoadPlan;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.Timer;
import dev.shardbench.workloads.experiment.Load;
import dev.shardbench.workloads.measure.LoadContest;
import dev.shardbench.workloads.measure.Series;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** All of an experiment's requests together, as each variant bears them under load. */
final class Mix {
  private final Load load;
  private final List<CheckedRequest> requests;
  private final Map<String, LoadContest.Side> sides = new LinkedHashMap<>();

  /** Every variant runs every request, so the entrants of all requests line up. */
  Mix(Load load, List<CheckedRequest> requests) {
    this.load = load;
    this.requests = requests;
    for (CheckedRequest.Entrant entrant : requests.get(0).entrants()) {
      String variant = entrant.variant().name();
      List<Series> parts = entrantsOf(variant).map(CheckedRequest.Entrant::series).toList();
      sides.put(variant, new LoadContest.Side(parts.get(0).blank(), parts));
    }
  }

  /** A variant that cannot be timed on some request would bear a lighter mix, so it sits out. */
  LoadContest contest(RunOptions options, Random random) {
    List<LoadContest.Side> fit =
        sides.values().stream()
            .filter(
                side ->
                    requests.stream()
                        .allMatch(
                            request ->
                                request.toMeasure().stream()
                                    .anyMatch(each -> side.requests().contains(each.series()))))
            .toList();
    fit.forEach(side -> side.mix().beginStage());
    return new LoadContest(fit, load.plan(), block(load, options), random);
  }

  static Duration block(Load load, RunOptions options) {
    return options.quick() ? Duration.ofMillis(300) : load.block();
  }

  RequestRun record() {
    return new RequestRun(
        LoadPlan.MIX, null, sides.keySet().stream().map(this::measurement).toList());
  }

  private Measurement measurement(String variant) {

    Series series = requireNonNull(sides.get(variant)).mix();
    return new Measurement(
        variant,
        "weights " + load.plan().mix(),
        Timer.HTTP,
        Map.of(),
        0,
        Map.of(),
        Map.of(),
        List.of(),
        List.of(),
        entrantsOf(variant)
            .flatMap(each -> Stream.ofNullable(each.evidence().problem()))
            .findFirst()
            .orElse(series.problem()),
        series.screening(),
        series.rounds(),
        series.histogram(),
        series.serviceHistogram());
  }

  private Stream<CheckedRequest.Entrant> entrantsOf(String variant) {
    return requests.stream()
        .flatMap(request -> request.entrants().stream())
        .filter(each -> each.variant().name().equals(variant));
  }
}
