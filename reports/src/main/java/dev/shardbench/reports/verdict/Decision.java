package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.VariantRun;
import java.util.ArrayList;
import java.util.Collection;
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
 * @param checks of a gate, those that concern these variants, with the failed ones first
 */
public record Decision(
    JudgedExperiment experiment,
    String system,
    List<VariantRun> variants,
    List<Candidate> candidates,
    boolean isChoice,
    List<GateCheck> checks) {
  /** Servers come first, and systems that have no comparison of their own last. */
  static List<Decision> all(JudgedExperiment experiment, boolean gate, List<GateCheck> checks) {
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
        .forEach(
            group -> decisions.add(of(experiment, group, !gate && isChoice(group.get(0)), checks)));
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
                    new Decision(
                        experiment,
                        systems(alone.stream()),
                        alone,
                        List.of(),
                        false,
                        concerning(experiment, alone, checks))));
    decisions.sort(
        Comparator.comparing((Decision each) -> each.candidates().isEmpty())
            .thenComparing(each -> each.variants().get(each.variants().size() - 1).embedded()));
    return decisions;
  }

  private static Decision of(
      JudgedExperiment experiment,
      List<Candidate> group,
      boolean isChoice,
      List<GateCheck> checks) {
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
        isChoice,
        concerning(experiment, variants.values(), checks));
  }

  /** A variant that only one side has did not run, and concerns every system. */
  private static List<GateCheck> concerning(
      JudgedExperiment experiment, Collection<VariantRun> variants, List<GateCheck> checks) {
    return checks.stream()
        .filter(check -> check.caseName().experiment().equals(experiment.first().name()))
        .filter(
            check ->
                experiment.last().variant(check.caseName().variant()).isEmpty()
                    || variants.stream()
                        .anyMatch(each -> each.name().equals(check.caseName().variant())))
        .toList();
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
    return isOneSystem(candidate) && candidate.variant().writes() == candidate.baseline().writes();
  }

  /** For each point that has candidates. */
  public List<Choice> choices() {
    return experiment.points().stream()
        .map(this::candidatesAt)
        .filter(each -> !each.isEmpty())
        .map(Choice::of)
        .toList();
  }

  List<Candidate> candidatesAt(ExperimentRun point) {
    return candidates.stream()
        .filter(each -> Objects.equals(each.point().point(), point.point()))
        .toList();
  }

  /** The variant that every point speaks for. A quick run speaks for none. */
  public Optional<String> recommended() {
    List<Optional<String>> picks = choices().stream().map(Choice::pick).distinct().toList();
    return isChoice
            && picks.size() == 1
            && candidates.stream()
                .noneMatch(
                    each -> each.total().settings().quick() || each.total().settings().unfinished())
        ? picks.get(0)
        : Optional.empty();
  }

  /** The comparisons of the checks that failed or, if none did, that are undecided. */
  public List<Comparison> failingComparisons() {
    return checks.stream()
        .filter(
            check ->
                (check.failed() || check.undecided()) && check.result() == checks.get(0).result())
        .flatMap(check -> Stream.ofNullable(check.comparison()))
        .toList();
  }
}
