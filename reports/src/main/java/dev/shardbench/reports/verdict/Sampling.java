package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Round;
import dev.shardbench.reports.run.Timer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What one sample of a comparison is, which decides what its interval covers. */
public enum Sampling {
  /** A round, with a fresh JVM on each side. */
  FORKS,
  /** A round, with both sides on one server. */
  ONE_SERVER,
  /** The mean of the rounds between two restarts of both servers. */
  RESTARTS,
  /** A round, with the sides in different processes of which a server was not restarted. */
  NO_RESTART,
  /** A fork of a JMH run, with no partner on the other side. */
  UNPAIRED;

  static Sampling of(Side variant, Side baseline) {
    if (variant.measurement().timer() == Timer.IMPORTED) {
      return UNPAIRED;
    }
    String server = variant.setup().server();
    String other = baseline.setup().server();
    boolean launched = server != null && other != null;
    if (launched
        && !Objects.equals(server, other)
        && variant.timedRounds().stream().mapToInt(Round::launch).distinct().count() > 1) {
      return RESTARTS;
    }
    if (variant.measurement().timer() == Timer.FORK
        && baseline.measurement().timer() == Timer.FORK
        && Objects.equals(server, other)) {
      return FORKS;
    }
    return launched && Objects.equals(server, other) ? ONE_SERVER : NO_RESTART;
  }

  /** ln(variant / baseline) for each sample, by its round or launch. Unpaired rounds give none. */
  Map<Integer, Double> samples(Side variant, Side baseline, Metric metric) {
    Map<Integer, Double> baselineCosts = new HashMap<>();
    baseline.rounds(metric).forEach(round -> baselineCosts.put(round.round(), metric.cost(round)));
    return variant.rounds(metric).stream()
        .filter(round -> baselineCosts.containsKey(round.round()))
        .collect(
            Collectors.groupingBy(
                round -> this == RESTARTS ? round.launch() : round.round(),
                TreeMap::new,
                Collectors.averagingDouble(
                    round ->
                        Math.log(
                            metric.cost(round)
                                / Objects.requireNonNull(baselineCosts.get(round.round()))))));
  }

  /** "round", "restart" or "fork". */
  public String unit() {
    return this == RESTARTS ? "restart" : this == UNPAIRED ? "fork" : "round";
  }
}
