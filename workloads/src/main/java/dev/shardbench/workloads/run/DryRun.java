package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.CheckedValues;
import dev.shardbench.reports.run.FullSize;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.Workload.Forecast;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.WritePlan;
import dev.shardbench.workloads.track.Corpora;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a run would write and send, and for how long. It starts nothing and contacts nothing.
 */
public final class DryRun {

  /** With its warm-up. */
  private static final Duration FORK_START = Duration.ofSeconds(8);

  /** About what a comparison takes to settle, if it is no close call. */
  private static final int USUAL_ROUNDS = 12;

  private final StringJoiner lines = new StringJoiner("\n");
  private final Experiment experiment;
  private final RunOptions options;
  private final Durations durations;
  private final int rounds;
  private final int launches;
  private final @Nullable Duration budget;

  private DryRun(Experiment experiment, RunOptions options) {
    this.experiment = experiment;
    this.options = options;
    durations = options.durationsFor(experiment, options.budgetFor(experiment));
    OptionalInt fixed = options.roundsFor(experiment);
    rounds = fixed.orElse(USUAL_ROUNDS);
    budget = fixed.isPresent() ? null : options.budgetFor(experiment);
    launches =
        Math.min(
            rounds,
            fixed.isPresent() && servers() > 1 ? options.restartsFor(experiment) : options.forks());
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
        .data()
        .forEach(
            (name, entry) ->
                new Corpora(System.getenv(), any -> {})
                    .describe(entry.spec())
                    .forEach(line -> say(1, name + ": " + line)));
    for (Map.Entry<String, Parameter> each : experiment.parameters().entrySet()) {
      if (each.getValue().pool() instanceof Parameter.FieldValues values
          && Optional.ofNullable(experiment.data().get(values.index()))
              .map(DataEntry::isCopy)
              .orElse(true)) {
        String search = "one search samples " + values.field() + " in " + values.index();
        say(1, "{{" + each.getKey() + "}}: " + search + ", and scores every document that has it");
      }
    }
    if (hasSizes()) {
      String largest =
          grows() ? "grown as far as the budget and the disk allow" : "up to that of its data";
      say(
          1,
          "For 'full_size', each variant is loaded and measured at "
              + FullSize.SIZES
              + " sizes, "
              + largest
              + ". The indices and the calls below are for each size.");
    }
    for (Variant variant : experiment.variants()) {
      List<String> deploying =
          variant
              .target()
              .describe(variant.ownData().options(experiment.data()), experiment.callsOf(variant));
      say(1, variant.name() + ": " + deploying.get(0));
      deploying.stream().skip(1).forEach(line -> say(line.startsWith("- ") ? 3 : 2, line));
      variant.writes().forEach(this::describeWrites);
      variant.target().events().forEach(event -> say(2, "in each block: " + event.text()));
      experiment.requestsOf(variant).forEach(request -> describeCalls(request, variant));
    }
    String loading = "";
    if (experiment.data().values().stream().anyMatch(DataEntry::isCopy)) {
      loading = ", plus the time that the cluster takes for the copies";
    } else if (!experiment.data().isEmpty() && !grows()) {
      loading = ", plus the time to produce and load the data";
    }
    String slow = "Calls slower than " + durations.block().toMillis() + " ms add to that.";
    say(1, "Should take about " + duration() + loading + ". " + slow);
    if (budget != null) {
      String most = "A close call is measured for longer: all measuring takes at most ";
      String usual = "The numbers of timed calls are for " + USUAL_ROUNDS + " rounds. ";
      say(1, usual + most + spell(budget.toSeconds()) + ".");
    }
    RestartBudget.warning(experiment, options).ifPresent(warning -> say(1, warning + "."));
    return lines.toString();
  }

  private boolean hasSizes() {
    return experiment.data().values().stream().anyMatch(entry -> entry.fullSize() != null);
  }

  /** Whether the run chooses the largest size, and builds it within the budget. */
  private boolean grows() {
    return hasSizes()
        && !options.quick()
        && experiment.data().values().stream()
            .noneMatch(entry -> entry.fullSize() != null && entry.documents() != null);
  }

  private void describeWrites(WritePlan writes) {
    say(
        2,
        "in each block: clones the loaded indices, searches the clones, and deletes them. Writes: "
            + writes.text());
    say(3, "- GET /_nodes/data:true/stats/fs: 1, for the free disk");
    say(3, "- PUT /INDEX/_settings, PUT /INDEX/_clone/INDEX, DELETE /INDEX: 1 each for each index");
    say(
        3,
        "- POST /INDEX/_bulk: "
            + writes.bulkSizes(WritePlan.writingTime(durations.loadBlock())).size());
    say(
        3,
        "- POST /INDEX/_count, POST /INDEX/_refresh, GET /INDEX/_stats: a few each, and more while segments merge");
    say(3, "- POST /INDEX/_mget: for the acknowledged writes, after a block with a failed bulk");
  }

  private void describeCalls(Request request, Variant variant) {
    Call call = request.callOf(variant);
    say(2, "sends " + request.name() + ":");
    variant.target().withOwnIndices(call).text().lines().forEach(line -> say(3, line));
    String kind = call.indices().isEmpty() ? "the query" : call.operation().kind();
    int values = request.parameters().isEmpty() ? 1 : CheckedValues.MAX_VALUES;
    List<String> checks =
        new ArrayList<>(List.of(kind + ": up to " + values + " as written, to check the answers"));
    call.operation()
        .followUps(experiment.ownsDataOf(variant), values)
        .forEach(line -> checks.add(kind + " " + line));
    int cases = experiment.requests().stream().mapToInt(each -> each.calls().size()).sum();
    Duration warmUp =
        Collections.max(
            List.of(durations.minWarmUp().dividedBy(cases), durations.block().multipliedBy(3)));
    Duration valuesTime =
        Forecast.ASSUMED_CALL.multipliedBy(durations.strata() && values > 1 ? values : 0);
    Forecast forecast =
        new Forecast(request.name(), kind, checks, durations, rounds, warmUp, valuesTime);
    request.workload().describe(forecast).forEach(line -> say(3, "- " + line));
  }

  private long servers() {
    return experiment.variants().stream()
        .flatMap(each -> each.target().serverToStart().stream())
        .distinct()
        .count();
  }

  private String duration() {
    Duration round = Duration.ZERO;
    Duration warmUp = Duration.ZERO;
    boolean anyForked = false;
    for (Variant variant : experiment.variants()) {
      round =
          round.plus(
              variant.target().events().isEmpty() ? Duration.ZERO : RestartBudget.SERVER_START);
      for (Request request : experiment.requestsOf(variant)) {
        boolean forked = variant.target().isForked(request.callOf(variant));
        anyForked |= forked;
        round = round.plus(request.workload().timeInRound(request.name(), durations));
        warmUp = warmUp.plus(forked ? Duration.ZERO : durations.block().multipliedBy(3));
      }
    }
    int sizes = hasSizes() ? FullSize.SIZES : 1;
    round = round.multipliedBy(sizes);
    warmUp = warmUp.multipliedBy(sizes);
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
            .plus(RestartBudget.SERVER_START.multipliedBy(servers() * restarts));
    long building =
        grows()
            ? Math.round(SizeChooser.BUILDING_SHARE * options.budgetFor(experiment).toSeconds())
            : 0;
    long seconds =
        Math.min(
            building + measuring.toSeconds(), budget == null ? Long.MAX_VALUE : budget.toSeconds());
    return spell(seconds + RestartBudget.SERVER_START.toSeconds() * servers() + 5);
  }

  private static String spell(long seconds) {
    return seconds < 120 ? seconds + " seconds" : Math.round(seconds / 60.0) + " minutes";
  }

  private void say(int depth, String text) {
    lines.add("  ".repeat(depth) + text);
  }
}
