package dev.shardbench.workloads.advise;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Advice;
import dev.shardbench.workloads.advise.rules.Change;
import dev.shardbench.workloads.advise.rules.Rule;
import dev.shardbench.workloads.advise.rules.Rules;
import dev.shardbench.workloads.advise.rules.Setup;
import dev.shardbench.workloads.advise.rules.Terms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses changes greedily: it tries what the rules propose for the costly requests, and builds on
 * what gains.
 */
final class Selection {
  /**
   * A change whose requests take less of the time is not tried, and a rewrite must save this much.
   */
  private static final double MIN_SHARE = 0.01;

  private static final int MAX_REWRITE_PASSES = 3;

  /** So many changes that exclude each other get an index build in any case. */
  private static final int FIRST_ALTERNATIVES = 2;

  /** A further one gets it if requests that those leave out take this much of the time. */
  private static final double MIN_SHARE_LEFT_OUT = 0.2;

  /** Of today's indices and the advised ones, before and in the confirmation. */
  private static final int RESERVED_BUILDS = 3;

  private final Trials trials;
  private final Setups setups;
  private final Set<Rule.Kind> kinds;
  private final AdviceRecorder recorder;
  private final Map<Change, Double> savings = new LinkedHashMap<>();
  private final Set<List<?>> tried = new HashSet<>();

  /** By request, the weighted time with the chosen changes. */
  private final Map<String, Double> nanos;

  private long spareBuilds;

  /**
   * Index builds may take as long as the budget. The session holds today's variant, whose times
   * these are.
   */
  Selection(
      Trials trials, Set<Rule.Kind> kinds, AdviceRecorder recorder, Map<String, Double> today) {
    this.trials = trials;
    this.kinds = kinds;
    this.recorder = recorder;
    setups = trials.setups();
    nanos = new LinkedHashMap<>(today);
    spareBuilds =
        Math.max(
            1,
            trials.budget(1).toMillis() / Math.max(1, trials.session().reloadTime().toMillis())
                - RESERVED_BUILDS);
  }

  List<Change> chosen() {
    return Rules.inOrder(savings.keySet());
  }

  /** Of the time that is left. */
  double share(Collection<String> requests) {
    return sum(nanos, requests) / Math.max(1, Outcome.total(nanos));
  }

  /** Returns how many of these further index builds fit. */
  int takeBuilds(int wanted) {
    int taken = (int) Math.max(0, Math.min(wanted, spareBuilds));
    spareBuilds -= taken;
    return taken;
  }

  /** Once a mapping has mended the worst request, others count that did not. */
  void chooseRewritesAndIndices() {
    for (int turn = 0; turn < 2; turn++) {
      boolean gained = true;
      for (int pass = 1; gained && pass <= MAX_REWRITE_PASSES; pass++) {
        gained =
            choose(
                candidates(
                    each -> each.terms().aim() == Terms.Aim.SAME_ANSWERS && !each.needsReindex()),
                pass < MAX_REWRITE_PASSES);
      }
      if (!chooseIndices()) {
        break;
      }
    }
    dropSmallGains();
  }

  private boolean chooseIndices() {
    return choose(
        candidates(each -> each.terms().aim() == Terms.Aim.SAME_ANSWERS && each.needsReindex()),
        false);
  }

  /** Measures what would gain at some other price. */
  void listOffers() {
    choose(
        candidates(
            each ->
                each.terms().aim() == Terms.Aim.OTHER_ANSWERS
                    || each.terms().aim() == Terms.Aim.LESS_DISK),
        false);
    candidates(each -> each.terms().aim() == Terms.Aim.UNDER_WRITES).stream()
        .limit(1)
        .forEach(each -> choose(List.of(each), false));
  }

  /** What has not been tried on those requests as they are now, the most costly first. */
  private List<Change> candidates(Predicate<Change> wanted) {
    Setup setup = setups.with(chosen());
    List<Change> proposed =
        Rules.ALL.stream()
            .filter(rule -> kinds.contains(rule.about().kind()))
            .flatMap(rule -> rule.propose(setup).stream())
            .filter(wanted)
            .filter(
                each ->
                    share(each.requests()) >= MIN_SHARE
                        && savings.keySet().stream().noneMatch(each::excludes))
            .sorted(Comparator.comparingDouble(each -> -share(each.requests())))
            .toList();
    List<Change> fresh = new ArrayList<>();
    for (Change each : proposed) {
      if (each.terms().isDeclined()) {
        recorder.reject(each, "declined: " + String.join(", and ", each.terms().objections()));
      } else if (tried.add(List.of(AdviceRecorder.key(each), inputsOfTrial(each, setup)))) {
        if (each.needsReindex() && !isWorthABuild(each, fresh)) {
          recorder.skip(each, "others of its kind concern more of the time");
        } else if (changesAnything(each)) {
          fresh.add(each);
        }
      }
    }
    return fresh;
  }

  private boolean isWorthABuild(Change change, List<Change> before) {
    List<Change> alternatives = before.stream().filter(change::excludes).toList();
    Set<String> leftOut = new HashSet<>(change.requests());
    alternatives.forEach(each -> leftOut.removeAll(each.requests()));
    return alternatives.size() < FIRST_ALTERNATIVES || share(leftOut) >= MIN_SHARE_LEFT_OUT;
  }

  /**
   * A change is tried again when these differ. A setting is judged by the time of all requests, so
   * a gain that was too small a part of it may count once the index has changed.
   */
  private List<?> inputsOfTrial(Change change, Setup setup) {
    return switch (change.rule().kind()) {
      case REWRITES -> change.requests().stream().map(setup.requests()::get).toList();
      case MAPPINGS -> List.of();
      case SETTINGS, LAYOUTS ->
          chosen().stream().filter(Change::needsReindex).map(AdviceRecorder::key).toList();
    };
  }

  /** It is applied before some of the chosen changes, and may then find nothing to do. */
  private boolean changesAnything(Change change) {
    return !setups
        .with(Stream.concat(chosen().stream(), Stream.of(change)).toList())
        .equals(setups.with(chosen()));
  }

  /**
   * Tries them, and returns whether any was chosen.
   *
   * @param oneForEachRequest leaves a request's other gains to be tried again, on top of its
   *     largest
   */
  private boolean choose(List<Change> candidates, boolean oneForEachRequest) {
    List<List<Change>> builds =
        trials.pack(candidates.stream().filter(Change::needsReindex).toList());
    List<Change> late =
        builds.stream().skip(takeBuilds(builds.size())).flatMap(List::stream).toList();
    late.forEach(each -> recorder.skip(each, "the budget has no time for another index build"));
    List<Change> affordable = candidates.stream().filter(each -> !late.contains(each)).toList();
    if (affordable.isEmpty()) {
      return false;
    }
    trials
        .session()
        .context()
        .progress()
        .step(
            "Trying "
                + affordable.stream()
                    .map(each -> each.rule().name())
                    .distinct()
                    .collect(Collectors.joining(", ")));
    List<Change> base = chosen();
    Set<String> changed = new HashSet<>();
    Map<Change, Outcome> outcomes = trials.run(base, affordable);
    Map<String, Double> before = Map.copyOf(nanos);
    for (Change each :
        affordable.stream()
            .sorted(Comparator.comparingDouble(one -> -requireNonNull(outcomes.get(one)).saving()))
            .toList()) {
      Outcome outcome = requireNonNull(outcomes.get(each));
      if (isFit(base, each, outcome, before)
          && (!oneForEachRequest || Collections.disjoint(changed, each.requests()))) {
        if (savings.keySet().stream().anyMatch(each::excludes)) {
          recorder.reject(each, "another of its kind gains more");
        } else {
          adopt(each, outcome, before);
          changed.addAll(each.requests());
        }
      }
    }
    return !changed.isEmpty();
  }

  /**
   * The same for a layout, which was measured elsewhere. On top of it, the index may gain from
   * more.
   */
  void consider(Change change, Outcome outcome) {
    Map<String, Double> before = Map.copyOf(nanos);
    if (isFit(chosen(), change, outcome, before)) {
      adopt(change, outcome, before);
      chooseIndices();
      dropSmallGains();
    }
  }

  /** Whether it can be recommended. If not, it is rejected or listed apart. */
  private boolean isFit(
      List<Change> base, Change change, Outcome outcome, Map<String, Double> before) {
    Terms terms = change.terms();
    double total = Outcome.total(before);
    if (!outcome.fault().isEmpty()) {
      recorder.reject(change, outcome.fault());
    } else if (terms.aim() == Terms.Aim.LESS_DISK
        ? outcome.disk() * (1 + trials.margin()) > 1
        : !trials.isClear(outcome)) {
      recorder.reject(change, "no gain beyond the margin");
    } else if (terms.aim() == Terms.Aim.SAME_ANSWERS
        && !outcome.ranksDifferently()
        && terms.conditions().stream().allMatch(Advice.Condition::shown)) {
      return true;
    } else {
      // A trial's machine may be faster or slower than the survey's, so its saving is scaled.
      recorder.listApart(
          base,
          change,
          outcome,
          Outcome.total(outcome.before())
              * total
              / Math.max(1, sum(before, outcome.before().keySet())));
    }
    return false;
  }

  private void adopt(Change change, Outcome outcome, Map<String, Double> before) {
    recorder.accept(change);
    savings.put(
        change,
        sum(before, outcome.before().keySet())
            * outcome.saving()
            / Outcome.total(outcome.before()));
    outcome
        .after()
        .forEach(
            (request, time) ->
                nanos.computeIfPresent(
                    request,
                    (any, now) ->
                        Math.min(
                            now,
                            before.getOrDefault(request, now)
                                * time
                                / outcome.before().getOrDefault(request, time))));
    // The confirmation builds an index for each such change.
    spareBuilds -= change.needsReindex() ? 1 : 0;
  }

  private static double sum(Map<String, Double> nanos, Collection<String> requests) {
    return requests.stream().mapToDouble(each -> nanos.getOrDefault(each, 0.0)).sum();
  }

  private void dropSmallGains() {
    for (Change each : chosen()) {
      if (!isWorthIt(
          each, requireNonNull(savings.get(each)), Outcome.total(nanos), trials.margin())) {
        savings.remove(each);
        recorder.reject(each, "its gain is too small a part of the total");
      }
    }
  }

  /** A reindex must save the margin of the time that is left. */
  static boolean isWorthIt(Change change, double saving, double left, double margin) {
    return saving >= (change.needsReindex() ? margin : MIN_SHARE) * left;
  }
}
