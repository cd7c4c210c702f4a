package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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
  /** Servers come first, and uncompared systems last. One that is only a baseline has none. */
  static List<Decision> all(JudgedExperiment experiment, boolean gate, List<GateCheck> checks) {
    List<Candidate> candidates = candidates(experiment);
    Set<String> paired =
        candidates.stream()
            .filter(Decision::isOneSystem)
            .flatMap(each -> Stream.of(each.variant().name(), each.baseline().name()))
            .collect(Collectors.toSet());
    Map<String, List<VariantRun>> uncompared = new LinkedHashMap<>();
    for (VariantRun variant : experiment.last().variants()) {
      uncompared.computeIfAbsent(family(variant), any -> new ArrayList<>()).add(variant);
    }
    Map<List<?>, List<Candidate>> groups = new LinkedHashMap<>();
    for (Candidate each : candidates) {
      if (gate || isOneSystem(each) || !paired.contains(each.variant().name())) {
        String family = family(each.variant());
        List<?> key =
            gate ? List.of(family) : List.of(family, each.baseline().name(), isChoice(each));
        groups.computeIfAbsent(key, any -> new ArrayList<>()).add(each);
        uncompared.remove(family);
      }
      uncompared.remove(family(each.baseline()));
    }
    List<Decision> decisions = new ArrayList<>();
    for (List<Candidate> group : groups.values()) {
      decisions.add(of(experiment, group, !gate && isChoice(group.get(0)), checks));
    }
    for (List<VariantRun> alone : uncompared.values()) {
      List<GateCheck> own = concerning(experiment, alone, checks);
      decisions.add(
          new Decision(experiment, systems(alone.stream()), alone, List.of(), false, own));
    }
    decisions.sort(
        Comparator.comparing((Decision each) -> each.candidates().isEmpty())
            .thenComparing(each -> each.variants().get(each.variants().size() - 1).embedded()));
    return decisions;
  }

  /** By point, variant and baseline. */
  private static List<Candidate> candidates(JudgedExperiment experiment) {
    Map<List<?>, List<Comparison>> byPair = new LinkedHashMap<>();
    for (ExperimentRun point : experiment.points()) {
      for (VariantRun variant : point.variants()) {
        for (String baseline : variant.baselines()) {
          byPair.put(
              Arrays.asList(point.point(), List.of(variant.name(), baseline)), new ArrayList<>());
        }
      }
    }
    for (Comparison each : experiment.deciding()) {
      requireNonNull(byPair.get(Arrays.asList(each.experiment().point(), each.pair()))).add(each);
    }
    return byPair.values().stream()
        .filter(each -> !each.isEmpty())
        .map(
            all ->
                Candidate.of(
                    all,
                    experiment
                        .projection(all.get(0).experiment())
                        .<Function<List<Comparison>, RatioInterval>>map(each -> each::total)
                        .orElse(TimeChange::total)))
        .toList();
  }

  private static Decision of(
      JudgedExperiment experiment,
      List<Candidate> group,
      boolean isChoice,
      List<GateCheck> checks) {
    Map<String, VariantRun> variants = new LinkedHashMap<>();
    for (Candidate each : group) {
      variants.put(each.baseline().name(), each.baseline());
      variants.put(each.variant().name(), each.variant());
    }
    String family = family(group.get(0).variant());
    List<VariantRun> all = List.copyOf(variants.values());
    String system = systems(all.stream().filter(each -> family(each).equals(family)));
    return new Decision(
        experiment, system, all, group, isChoice, concerning(experiment, all, checks));
  }

  /** A variant that only one side has did not run, and concerns every system. */
  private static List<GateCheck> concerning(
      JudgedExperiment experiment, List<VariantRun> variants, List<GateCheck> checks) {
    Set<String> others = new HashSet<>();
    experiment.last().variants().forEach(each -> others.add(each.name()));
    variants.forEach(each -> others.remove(each.name()));
    return checks.stream()
        .filter(check -> check.caseName().experiment().equals(experiment.first().name()))
        .filter(check -> !others.contains(check.caseName().variant()))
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

  /** The size that it is for, at the last point of a sweep; 0 if that is not known. */
  public long documents() {
    return documents(experiment.last());
  }

  public long documents(ExperimentRun point) {
    return point.fullSize() != null
        ? point.fullSize().documents()
        : point.variant(variants.get(0).name()).map(point::documents).orElse(0L);
  }

  /** Whether that is beyond the largest size that was measured. */
  public boolean projected() {
    return experiment.projections().stream().anyMatch(each -> each.full().projected());
  }

  /** For each point that has candidates. */
  public List<Choice> choices() {
    return experiment.points().stream()
        .map(this::candidatesAt)
        .filter(each -> !each.isEmpty())
        .map(Choice::of)
        .toList();
  }

  public List<Candidate> candidatesAt(ExperimentRun point) {
    return candidates.stream()
        .filter(each -> Objects.equals(each.point().point(), point.point()))
        .toList();
  }

  /** The variant that every point speaks for. A quick run speaks for none. */
  public Optional<String> recommended() {
    if (foundNoChange()) {
      return Optional.of(variants.get(0).name());
    }
    List<Optional<String>> picks = choices().stream().map(Choice::pick).distinct().toList();
    boolean full =
        candidates.stream()
            .map(each -> each.total().settings())
            .noneMatch(settings -> settings.quick() || settings.unfinished());
    return isChoice && full && picks.size() == 1 ? picks.get(0) : Optional.empty();
  }

  /** Whether {@code advise} ended with nothing to compare with its first variant. */
  public boolean foundNoChange() {
    return experiment.last().advice() != null && candidates.isEmpty() && !experiment.invalid();
  }

  /** Of all the searches that its variants were timed on. */
  public EmptyAnswers emptyAnswers() {
    Set<String> names = variants.stream().map(VariantRun::name).collect(Collectors.toSet());
    return EmptyAnswers.of(
        experiment.sides().stream()
            .filter(side -> names.contains(side.name()) && !side.isMix() && !side.findsNothing()));
  }

  /** The comparisons of the checks that failed or, if none did, that are undecided. */
  public List<Comparison> failingComparisons() {
    return checks.stream()
        .filter(check -> check.failed() || check.undecided())
        .filter(check -> check.result() == checks.get(0).result())
        .flatMap(check -> Stream.ofNullable(check.comparison()))
        .toList();
  }
}
