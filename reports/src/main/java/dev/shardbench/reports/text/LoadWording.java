package dev.shardbench.reports.text;

import dev.shardbench.reports.run.LoadPlan;
import dev.shardbench.reports.run.UnderLoad;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.Metric;
import dev.shardbench.reports.verdict.Side;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The words for an experiment under load. */
public final class LoadWording {
  static final String SATURATED = "was saturated";

  private LoadWording() {}

  /** Such as "p95 latency". */
  public static String metric(Side side, Metric metric) {
    String time = side.atFixedRate() ? "latency" : "service time";
    return switch (metric) {
      case TIME -> "mean " + time;
      case P95 -> "p95 " + time;
      case THROUGHPUT -> "throughput";
    };
  }

  /** What a side's mean time is called, under load or not. */
  public static String timeHeading(Side side) {
    return side.experiment().load() == null
        ? "Time per call"
        : Wording.heading(metric(side, Metric.TIME));
  }

  static Map<String, String> conditions(LoadPlan load) {
    Map<String, String> conditions = new LinkedHashMap<>();
    Double rate = load.rate();
    conditions.put("clients", Integer.toString(load.clients()));
    conditions.put(
        "rate",
        rate == null
            ? "closed loop"
            : Numbers.exact(rate) + "/s, " + (load.poisson() ? "Poisson" : "fixed"));
    if (load.mix().size() > 1) {
      double total = load.mix().values().stream().mapToDouble(Double::doubleValue).sum();
      conditions.put(
          "mix",
          load.mix().entrySet().stream()
              .map(
                  each ->
                      each.getKey()
                          + " "
                          + Numbers.percent(Math.rint(1000 * each.getValue() / total) / 1000))
              .collect(Collectors.joining(", ")));
    }
    return conditions;
  }

  /** A clause to follow the variant's name, if it missed its rate or its backlog grew. */
  public static Optional<String> saturation(Side side) {
    LoadPlan plan = side.experiment().load();
    Double rate = plan == null ? null : plan.rate();
    if (rate == null) {
      return Optional.empty();
    }
    List<UnderLoad> rounds = side.blocks();
    List<UnderLoad> missed = side.saturatedBlocks();
    if (missed.isEmpty()) {
      return Optional.empty();
    }

    return Optional.of(
        SATURATED
            + (missed.size() == rounds.size()
                ? ""
                : " in " + missed.size() + " of " + rounds.size() + " rounds")
            + ", achieving "
            + Numbers.rate(
                missed.stream().mapToDouble(UnderLoad::throughput).average().orElseThrow())
            + " of "
            + Numbers.exact(rate)
            + "/s"
            + (side.limitedByDriver() ? "; Shardbench's own driver was the limit" : ""));
  }

  /** A sentence for each variant and sweep point that missed its rate. */
  static List<String> saturations(JudgedExperiment experiment) {
    return experiment.sides().stream()
        .filter(Side::isMix)
        .flatMap(
            mix ->
                saturation(mix)
                    .map(text -> mix.name() + Wording.at(mix.experiment()) + " " + text + ".")
                    .stream())
        .toList();
  }
}
