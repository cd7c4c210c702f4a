package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Traffic;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.MeasurementDurations;
import dev.shardbench.workloads.operation.Call;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Tells what a run would write and send, and for how long. It starts nothing and contacts nothing.
 */
public final class DryRun {
  /** Calls are timed for a fixed while, so their number is given for a call of this length. */
  private static final Duration ASSUMED_CALL = Duration.ofMillis(10);

  private static final Duration FORK_START = Duration.ofMillis(800);
  private static final Duration SERVER_START = Duration.ofSeconds(15);

  private final StringJoiner lines = new StringJoiner("\n");
  private final Experiment experiment;
  private final MeasurementDurations durations;
  private final int rounds;
  private final Duration trafficBlock;

  private DryRun(Experiment experiment, RunOptions options) {
    this.experiment = experiment;
    durations = options.durations();
    rounds = options.roundsFor(experiment);
    trafficBlock =
        experiment.traffic() == null ? Duration.ZERO : options.trafficBlock(experiment.traffic());
  }

  public static String describe(List<List<Experiment>> sweeps, RunOptions options) {
    return sweeps.stream()
        .flatMap(List::stream)
        .map(experiment -> new DryRun(experiment, options).describe())
        .collect(
            Collectors.joining("\n\n", "", "\n\nDry run: nothing was started, written or sent."));
  }

  private String describe() {
    lines.add(experiment.heading());
    experiment
        .parameters()
        .forEach(
            (name, parameter) -> {
              if (parameter.pool() instanceof Parameter.FieldValues values
                  && experiment.data().isEmpty()) {
                say(
                    1,
                    "{{"
                        + name
                        + "}}: one search samples "
                        + values.field()
                        + " in "
                        + values.index()
                        + ", and scores every document that has it");
              }
            });
    for (Variant variant : experiment.variants()) {
      List<String> deploying =
          variant.target().describe(experiment.data().keySet(), experiment.callsOf(variant));
      say(1, variant.name() + ": " + deploying.get(0));
      deploying.stream().skip(1).forEach(line -> say(line.startsWith("- ") ? 3 : 2, line));
      experiment.requestsOf(variant).forEach(request -> describeCalls(request, variant));
    }
    say(
        1,
        "Should take about "
            + duration()
            + (experiment.data().isEmpty() ? "" : ", plus the time to produce and load the data")
            + ". Calls slower than "
            + durations.block().toMillis()
            + " ms add to that.");
    return lines.toString();
  }

  private void describeCalls(Request request, Variant variant) {
    Call call = request.callOf(variant);
    say(2, "sends " + request.name() + ":");
    call.text().lines().forEach(line -> say(3, line));
    String kind =
        "- "
            + (call.indices().isEmpty()
                ? "the query"
                : "POST /INDEX/" + call.operation().endpoint());
    int values = request.parameters().isEmpty() ? 1 : Verifier.SAMPLED_CALLS;
    say(3, kind + ": up to " + values + " as written, to check the answers");
    call.operation()
        .followUps(experiment.ownsDataOf(variant), values)
        .forEach(line -> say(3, kind + " " + line));
    int cases = experiment.requests().stream().mapToInt(each -> each.calls().size()).sum();
    Duration warmUp =
        Collections.max(
            List.of(durations.minWarmUp().dividedBy(cases), durations.block().multipliedBy(3)));
    Traffic traffic = experiment.traffic();
    if (traffic == null) {
      say(
          3,
          kind
              + ": to warm up and time it, one at a time: "
              + assumed(busy(variant, call).multipliedBy(rounds).plus(warmUp)));
      return;
    }
    TrafficPlan plan = traffic.plan();
    double share =
        plan.mix().getOrDefault(request.name(), 0.0)
            / plan.mix().values().stream().mapToDouble(weight -> weight).sum();
    Duration unpaced = trafficBlock.multipliedBy((long) Math.ceil(share * plan.clients()));
    say(
        3,
        kind
            + ": to warm up, from up to "
            + plan.clients()
            + " clients with no pause: "
            + assumed(warmUp.plus(unpaced)));
    say(
        3,
        kind
            + ": to time it, from "
            + plan.clients()
            + " clients: "
            + (plan.rate() == null
                ? assumed(unpaced.multipliedBy(rounds))
                : String.format(
                    Locale.ROOT,
                    "about %,.0f",
                    plan.rate() * share * rounds * trafficBlock.toMillis() / 1000)));
  }

  /** How long a round sends this call. */
  private Duration busy(Variant variant, Call call) {
    return durations
        .block()
        .plus(variant.target().isForked(call) ? durations.forkWarmUp() : Duration.ZERO);
  }

  private static String assumed(Duration busy) {
    return String.format(
        Locale.ROOT,
        "about %,d if each takes %d ms",
        busy.dividedBy(ASSUMED_CALL),
        ASSUMED_CALL.toMillis());
  }

  private String duration() {
    Duration round = trafficBlock.multipliedBy(experiment.variants().size());
    Duration warmUp = Duration.ZERO;
    for (Variant variant : experiment.variants()) {
      for (Call call : experiment.callsOf(variant)) {
        boolean forked = variant.target().isForked(call);
        round =
            round.plus(
                trafficBlock.isZero()
                    ? busy(variant, call).plus(forked ? FORK_START : Duration.ZERO)
                    : Duration.ZERO);
        warmUp = warmUp.plus(forked ? Duration.ZERO : durations.block().multipliedBy(3));
      }
    }
    warmUp =
        warmUp.isZero()
            ? warmUp
            : Collections.min(List.of(durations.maxWarmUp(), warmUp.plus(durations.minWarmUp())));
    long servers =
        experiment.variants().stream()
            .flatMap(each -> each.target().serverToStart().stream())
            .distinct()
            .count();
    int restarts = servers > 1 ? Math.min(rounds, experiment.restarts()) : 0;
    long seconds =
        round
                .multipliedBy(rounds)
                .plus(warmUp.multipliedBy(Math.max(1, restarts)))
                .plus(SERVER_START.multipliedBy(servers * (1 + restarts)))
                .toSeconds()
            + 5;
    return seconds < 120 ? seconds + " seconds" : Math.round(seconds / 60.0) + " minutes";
  }

  private void say(int depth, String text) {
    lines.add("  ".repeat(depth) + text);
  }
}
