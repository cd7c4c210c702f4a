package dev.shardbench.reports.text;

import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The words for an experiment under load. */
public final class TrafficWording {
  static final String SATURATED = "was saturated";

  private TrafficWording() {}

  static Map<String, String> conditions(TrafficPlan traffic) {
    Map<String, String> conditions = new LinkedHashMap<>();
    Double rate = traffic.rate();
    LatencyLimit limit = traffic.limit();
    String arrivals = traffic.poisson() ? ", Poisson" : ", fixed";
    conditions.put("clients", (limit == null ? "" : "up to ") + traffic.clients());
    if (limit != null) {
      conditions.put(
          "rate",
          limit.nanos().entrySet().stream()
              .map(each -> each.getKey() + " within " + Numbers.time((double) each.getValue()))
              .collect(Collectors.joining(" and ", "the highest with ", arrivals)));
    } else {
      conditions.put("rate", rate == null ? "closed loop" : Numbers.exact(rate) + "/s" + arrivals);
    }
    if (traffic.mix().size() > 1) {
      double total = traffic.mix().values().stream().mapToDouble(Double::doubleValue).sum();
      StringJoiner shares = new StringJoiner(", ");
      traffic
          .mix()
          .forEach((name, weight) -> shares.add(name + " " + Numbers.share(weight / total)));
      conditions.put("mix", shares.toString());
    }
    return conditions;
  }

  /**
   * A clause to follow the variant's name, if it missed its rate, its backlog grew, or it has no
   * highest rate.
   */
  public static Optional<String> saturation(ComparisonSide side) {
    if (!side.roundsWithoutRate().isEmpty()) {
      return Optional.of(
          side.lacksHighestRate()
              ? side.whyNoHighestRate()
              : "had no highest rate in "
                  + side.roundsWithoutRate().size()
                  + " of "
                  + side.timedSamples().size()
                  + " rounds, which are left out");
    }
    TrafficPlan plan = side.experiment().traffic();
    Double rate = plan == null ? null : plan.rate();
    List<Sample> missed = side.saturatedSamples();
    if (rate == null || missed.isEmpty()) {
      return Optional.empty();
    }
    int rounds = side.mixSamples().size();
    String when =
        missed.size() == rounds ? "" : " in " + missed.size() + " of " + rounds + " rounds";
    double achieved =
        missed.stream().collect(Collectors.averagingDouble(each -> each.value(Metric.THROUGHPUT)));
    String rates = Numbers.rate(achieved) + " of " + Numbers.exact(rate) + "/s";
    String driver = side.limitedByDriver() ? "; Shardbench's own driver was the limit" : "";
    return Optional.of(SATURATED + when + ", achieving " + rates + driver);
  }

  /** A sentence for each variant and sweep point that missed its rate. */
  static List<String> saturations(JudgedExperiment experiment) {
    return experiment.sides().stream()
        .filter(ComparisonSide::isMix)
        .flatMap(
            mix ->
                saturation(mix)
                    .map(text -> mix.name() + Wording.at(mix.experiment()) + " " + text + ".")
                    .stream())
        .toList();
  }
}
