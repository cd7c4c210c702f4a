package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Traffic;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.MeasurementDurations;
import dev.shardbench.workloads.measure.TrafficVariant;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.WritePlan;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a run would write and send, and for how long. It starts nothing and contacts nothing.
 */
public final class DryRun {
  /** Calls are timed for a fixed while, so their number is given for a call of this length. */
  private static final Duration ASSUMED_CALL = Duration.ofMillis(10);

  /** With its warm-up. */
  private static final Duration FORK_START = Duration.ofSeconds(8);

  private static final Duration SERVER_START = Duration.ofSeconds(15);

  private static final int USUAL_WARM_UP_LOADS = 10;
  private static final int BLOCKS_IN_A_SEARCH = 3;

  /** About what a comparison takes to settle, if it is no close call. */
  private static final int USUAL_ROUNDS = 12;

  private final StringJoiner lines = new StringJoiner("\n");
  private final Experiment experiment;
  private final MeasurementDurations durations;
  private final int rounds;
  private final int launches;
  private final @Nullable Duration budget;
  private final Duration trafficBlock;

  private DryRun(Experiment experiment, RunOptions options) {
    this.experiment = experiment;
    durations = options.durationsFor(experiment);
    OptionalInt fixed = options.roundsFor(experiment);
    rounds = fixed.orElse(USUAL_ROUNDS);
    budget = fixed.isPresent() ? null : options.budgetFor(experiment);
    launches =
        Math.min(
            rounds,
            fixed.isPresent() && servers() > 1 ? options.restartsFor(experiment) : options.forks());
    trafficBlock = experiment.traffic() == null ? Duration.ZERO : options.trafficBlock(experiment);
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
    experiment.notes().forEach(note -> say(1, "Note: " + note));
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
          variant
              .target()
              .describe(variant.ownData().options(experiment.data()), experiment.callsOf(variant));
      say(1, variant.name() + ": " + deploying.get(0));
      deploying.stream().skip(1).forEach(line -> say(line.startsWith("- ") ? 3 : 2, line));
      describeWrites(variant);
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
    if (budget != null) {
      say(
          1,
          "The numbers of timed calls are for "
              + USUAL_ROUNDS
              + " rounds. A close call is measured for longer: all measuring takes at most "
              + spell(budget.toSeconds())
              + ".");
    }
    return lines.toString();
  }

  private void describeWrites(Variant variant) {
    WritePlan writes = variant.writes();
    if (writes != null) {
      say(
          2,
          "in each block: clones the loaded indices, searches the clones, and deletes them. Writes: "
              + writes.text());
      say(3, "- GET /_nodes/data:true/stats/fs: 1 before all blocks, for the free disk");
      say(
          3,
          "- PUT /INDEX/_settings, PUT /INDEX/_clone/INDEX, DELETE /INDEX: 1 each for each index");
      say(
          3,
          "- POST /INDEX/_bulk: "
              + writes.bulkSizes(TrafficVariant.writingTime(trafficBlock)).size());
      say(
          3,
          "- POST /INDEX/_count, POST /INDEX/_refresh, GET /INDEX/_stats: a few each, and more while segments merge");
    }
  }

  private void describeCalls(Request request, Variant variant) {
    Call call = request.callOf(variant);
    say(2, "sends " + request.name() + ":");
    call.text().lines().forEach(line -> say(3, line));
    if (call.writes()) {
      say(
          3,
          "- a whole load: 1 to count the documents, about "
              + USUAL_WARM_UP_LOADS
              + " to warm up, and 1 in each round");
      return;
    }
    String kind = "- " + (call.indices().isEmpty() ? "the query" : call.operation().kind());
    int values = request.parameters().isEmpty() ? 1 : Verifier.SWEPT_VALUES;
    say(3, kind + ": up to " + values + " as written, to check the answers");
    call.operation()
        .followUps(experiment.ownsDataOf(variant), values)
        .forEach(line -> say(3, kind + " " + line));
    int cases = experiment.requests().stream().mapToInt(each -> each.calls().size()).sum();
    Duration warmUp =
        Collections.max(
            List.of(durations.minWarmUp().dividedBy(cases), durations.block().multipliedBy(3)));
    Duration sweep =
        durations.sweep() && values > 1 ? ASSUMED_CALL.multipliedBy(values) : Duration.ZERO;
    Traffic traffic = experiment.traffic();
    if (traffic == null) {
      say(
          3,
          kind
              + ": to warm up and time it, one at a time: "
              + assumed(durations.block().multipliedBy(rounds).plus(warmUp).plus(sweep)));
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
    if (plan.limit() != null || traffic.choosesRate()) {
      say(
          3,
          kind
              + ": to time it, from up to "
              + plan.clients()
              + " clients: "
              + (traffic.choosesRate()
                  ? assumed(trafficBlock.multipliedBy(rounds).dividedBy(4))
                  : "at rising rates, until the server breaks the limit, and at up to twice that rate for moments"));
      return;
    }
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

  private static String assumed(Duration busy) {
    return String.format(
        Locale.ROOT,
        "about %,d if each takes %d ms",
        busy.dividedBy(ASSUMED_CALL),
        ASSUMED_CALL.toMillis());
  }

  private long servers() {
    return experiment.variants().stream()
        .flatMap(each -> each.target().serverToStart().stream())
        .distinct()
        .count();
  }

  private String duration() {
    Traffic traffic = experiment.traffic();
    Duration block =
        experiment.hasWrites() ? TrafficVariant.writingTime(trafficBlock) : trafficBlock;
    int blocks = traffic != null && traffic.plan().limit() != null ? BLOCKS_IN_A_SEARCH : 1;
    Duration round = block.multipliedBy((long) blocks * experiment.variants().size());
    Duration warmUp = Duration.ZERO;
    boolean anyForked = false;
    for (Variant variant : experiment.variants()) {
      for (Call call : experiment.callsOf(variant)) {
        boolean forked = variant.target().isForked(call);
        anyForked |= forked;
        round = round.plus(trafficBlock.isZero() ? durations.block() : Duration.ZERO);
        warmUp = warmUp.plus(forked ? Duration.ZERO : durations.block().multipliedBy(3));
      }
    }
    warmUp =
        warmUp.isZero()
            ? warmUp
            : Collections.min(List.of(durations.maxWarmUp(), warmUp.plus(durations.minWarmUp())));
    int restarts = servers() > 1 ? launches : 0;
    Duration measuring =
        round
            .multipliedBy(rounds)
            .plus(warmUp.multipliedBy(Math.max(1, restarts)))
            .plus(
                Collections.min(List.of(FORK_START, durations.maxWarmUp()))
                    .multipliedBy(anyForked ? launches : 0))
            .plus(SERVER_START.multipliedBy(servers() * restarts));
    long seconds =
        budget == null
            ? measuring.toSeconds()
            : Math.min(measuring.toSeconds(), budget.toSeconds());
    return spell(seconds + SERVER_START.toSeconds() * servers() + 5);
  }

  private static String spell(long seconds) {
    return seconds < 120 ? seconds + " seconds" : Math.round(seconds / 60.0) + " minutes";
  }

  private void say(int depth, String text) {
    lines.add("  ".repeat(depth) + text);
  }
}
