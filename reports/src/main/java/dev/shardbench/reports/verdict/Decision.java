package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.VariantRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an experiment says of the variants on one system that share a baseline. All servers count as
 * one system here, since a user may choose between two versions.
 *
 * @param variants with the baseline first
 * @param candidates by point; none where a system has one variant
 * @param isChoice false in a gate, between systems and between different writes, where no variant
 *     could replace the other
 */
public record Decision(
    JudgedExperiment experiment,
    String system,
    List<VariantRun> variants,
    List<Candidate> candidates,
    boolean isChoice) {
  /** Servers come first, and systems that have no comparison of their own last. */
  public static List<Decision> all(JudgedRun run, JudgedExperiment experiment) {
    boolean gate = run.run().gate() != null;
    Map<List<?>, List<Comparison>> byPair = new LinkedHashMap<>();
    for (ExperimentRun point : experiment.points()) {
      for (VariantRun variant : point.variants()) {
        variant
            .baselines()
            .forEach(
                baseline ->
                    byPair.put(
                        List.of(Optional.ofNullable(point.point()), variant.name(), baseline),
                        new ArrayList<>()));
      }
    }
    Stream.concat(experiment.comparisons().stream(), experiment.secondary().stream())
        .forEach(
            each ->
                requireNonNull(
                        byPair.get(
                            List.of(
                                Optional.ofNullable(each.experiment().point()),
                                each.variant().name(),
                                each.baseline().name())))
                    .add(each));
    List<Candidate> candidates =
        byPair.values().stream().filter(each -> !each.isEmpty()).map(Candidate::of).toList();
    Set<String> paired =
        candidates.stream()
            .filter(Decision::isOneSystem)
            .flatMap(each -> Stream.of(each.variant().name(), each.baseline().name()))
            .collect(Collectors.toSet());
    Map<List<?>, List<Candidate>> groups = new LinkedHashMap<>();
    for (Candidate each : candidates) {
      if (gate || isOneSystem(each) || !paired.contains(each.variant().name())) {
        groups
            .computeIfAbsent(
                List.of(
                    family(each.variant()),
                    gate ? "" : each.baseline().name(),
                    !gate && isChoice(each)),
                any -> new ArrayList<>())
            .add(each);
      }
    }
    List<Decision> decisions = new ArrayList<>();
    groups
        .values()
        .forEach(group -> decisions.add(of(experiment, group, !gate && isChoice(group.get(0)))));
    Map<String, List<VariantRun>> bySystem =
        experiment.last().variants().stream()
            .collect(
                Collectors.groupingBy(Decision::family, LinkedHashMap::new, Collectors.toList()));
    groups.keySet().forEach(key -> bySystem.remove(key.get(0)));
    bySystem
        .values()
        .forEach(
            alone ->
                decisions.add(
                    new Decision(experiment, systems(alone.stream()), alone, List.of(), false)));
    decisions.sort(
        Comparator.comparing((Decision each) -> each.candidates().isEmpty())
            .thenComparing(each -> each.variants().get(each.variants().size() - 1).embedded()));
    return decisions;
  }

  private static Decision of(JudgedExperiment experiment, List<Candidate> group, boolean isChoice) {
    Map<String, VariantRun> variants = new LinkedHashMap<>();
    group.forEach(
        each ->
            Stream.of(each.baseline(), each.variant())
                .forEach(variant -> variants.put(variant.name(), variant)));
    String family = family(group.get(0).variant());
    return new Decision(
        experiment,
        systems(variants.values().stream().filter(each -> family(each).equals(family))),
        List.copyOf(variants.values()),
        group,
        isChoice);
  }

  private static String systems(Stream<VariantRun> variants) {
    List<String> names = variants.map(VariantRun::system).distinct().toList();
    int last = names.size() - 1;
    return (last == 0 ? "" : String.join(", ", names.subList(0, last)) + " and ") + names.get(last);
  }

  private static String family(VariantRun variant) {
    return variant.embedded() ? variant.system() : "";
  }

  private static boolean isOneSystem(Candidate candidate) {
    return family(candidate.variant()).equals(family(candidate.baseline()));
  }

  private static boolean isChoice(Candidate candidate) {
    return isOneSystem(candidate)
        && Objects.equals(
            candidate.variant().conditions().get("writes"),
            candidate.baseline().conditions().get("writes"));
  }

  /** Each point's candidates, with the one that decides the point first. */
  public List<List<Candidate>> byPoint() {
    Comparator<Candidate> order =
        Comparator.comparing(Candidate::standing)
            .thenComparingDouble(
                each ->
                    each.standing() == Candidate.Standing.TRADE_OFF
                        ? each.gains().stream()
                            .mapToDouble(gain -> gain.outcome().logRatio())
                            .findFirst()
                            .orElse(0)
                        : each.total().logRatio());
    return experiment.points().stream()
        .map(
            point ->
                candidates.stream()
                    .filter(each -> Objects.equals(each.point().point(), point.point()))
                    .sorted(order)
                    .toList())
        .filter(each -> !each.isEmpty())
        .toList();
  }

  /** The variant that every point speaks for. A quick run speaks for none. */
  public Optional<String> recommended() {
    List<Optional<String>> picks = byPoint().stream().map(Decision::pick).distinct().toList();
    boolean quick = candidates.stream().anyMatch(each -> each.total().settings().quick());
    return isChoice && !quick && picks.size() == 1 ? picks.get(0) : Optional.empty();
  }

  /** Of one point's candidates, in their order. */
  public static Optional<String> pick(List<Candidate> point) {
    Candidate first = point.get(0);
    return switch (first.standing()) {
      case BETTER -> Optional.of(first.variant().name());
      case WORSE -> Optional.of(first.baseline().name());
      default -> Optional.empty();
    };
  }
}
