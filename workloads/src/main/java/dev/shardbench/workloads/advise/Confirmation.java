package dev.shardbench.workloads.advise;

import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.run.TotalRatio;
import dev.shardbench.workloads.advise.rules.Change;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.stopping.StoppingRule;
import dev.shardbench.workloads.run.Session;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Measures the chosen changes once more, on fresh index builds and parameter values. They are added
 * one rule at a time, and each step is compared with the one before, so their gains add up.
 */
record Confirmation(Trials trials, StoppingRule rule, AdviceRecorder recorder) {
  static final String ADVISED = "advised";

  /** Of the budget, with no reindex and with one. */
  private static final double SHARE = 0.1;

  private static final double SHARE_WITH_BUILDS = 0.25;

  /** Of the time that is left, for a request to be listed as costly. */
  private static final double COSTLY = 0.1;

  /** One rule's changes, on top of those before. */
  private record Step(Side before, Side after, List<Change> changes) {}

  /**
   * Returns those that held. A change that gains too little is dropped once, and one with a fault
   * whenever it shows.
   */
  List<Change> of(List<Change> chosen) {
    List<Change> changes = chosen;
    for (int attempt = 1; ; attempt++) {
      List<Step> steps = steps(changes);
      List<Change> rewrites = changes.stream().filter(each -> !each.needsReindex()).toList();
      Side advised = side(ADVISED, changes);
      Side alone =
          rewrites.size() == changes.size() ? advised : side(name() + ", rewritten", rewrites);
      List<Side> shown = changes.isEmpty() ? List.of() : List.of(advised);
      List<Side> others = new ArrayList<>(steps.stream().map(Step::after).toList());
      others.addAll(rewrites.isEmpty() ? List.of() : List.of(alone));
      others.removeAll(shown);
      Results results =
          measure(
              shown,
              others,
              attempt,
              changes.stream().anyMatch(Change::needsReindex) ? SHARE_WITH_BUILDS : SHARE);
      List<Change> failed = failed(steps, results, attempt == 1 && !trials.isQuick());
      if (failed.isEmpty()) {
        List<Advice.Change> entries = new ArrayList<>();
        double total = Outcome.total(results.times().nanos(name()));
        for (Step step : steps) {
          entries.add(
              recorder.entry(
                  ADVISED, step.before().changes(), step.changes(), outcome(step, results), total));
        }
        TotalRatio rewritten =
            rewrites.isEmpty()
                ? null
                : results.times().total(alone.name(), name(), alone.requests()).orElse(null);
        finish(others, entries, rewritten, results, changes.isEmpty() ? name() : ADVISED);
        return changes;
      }
      changes = changes.stream().filter(each -> !failed.contains(each)).toList();
    }
  }

  /** For layouts alone, each under its own name. The decision chooses among them. */
  void ofLayouts(List<CandidateLayouts.Candidate> leaders, double share) {
    List<Side> sides =
        leaders.stream().map(each -> side(each.name(), List.of(each.change()))).toList();
    Results results = measure(sides, List.of(), 1, share);
    double total = Outcome.total(results.times().nanos(name()));
    finish(
        List.of(),
        sides.stream()
            .map(
                each ->
                    recorder.entry(
                        each.name(),
                        List.of(),
                        each.changes(),
                        results.outcome(each.name(), name(), each.requests()),
                        total))
            .toList(),
        null,
        results,
        sides.get(0).name());
  }

  private String name() {
    return trials.setups().name();
  }

  /** It runs all requests, against today's variant. */
  private Side side(String name, List<Change> changes) {
    return new Side(
        name,
        changes,
        trials.setups().requests(),
        name.equals(name()) ? List.of() : List.of(name()));
  }

  private List<Step> steps(List<Change> changes) {
    List<List<Change>> groups =
        List.copyOf(
            changes.stream()
                .collect(
                    Collectors.groupingBy(
                        each -> List.of(each.rule(), each.needsReindex() ? each.subject() : ""),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
    List<Step> steps = new ArrayList<>();
    Side before = side(name(), List.of());
    for (int i = 0; i < groups.size(); i++) {
      List<Change> soFar = groups.subList(0, i + 1).stream().flatMap(List::stream).toList();
      List<Change> compared =
          groups.subList(i, Math.min(groups.size(), i + 2)).stream().flatMap(List::stream).toList();
      Side after =
          groups.size() == 1
              ? side(ADVISED, soFar)
              : new Side(
                  name() + ", step " + (i + 1),
                  soFar,
                  trials.affected(compared),
                  List.of(before.name()));
      steps.add(new Step(before, after, groups.get(i)));
      before = after;
    }
    return steps;
  }

  private Results measure(List<Side> shown, List<Side> others, int attempt, double share) {
    Session session = trials.session();
    List<Side> all = new ArrayList<>(List.of(side(name(), List.of())));
    all.addAll(shown);
    all.addAll(others);
    session
        .context()
        .progress()
        .step(
            shown.isEmpty()
                ? "Timing " + name()
                : "Confirming on fresh indices and parameter values");
    session.forget(!shown.isEmpty());
    session.setBudget(trials.budget(shown.isEmpty() ? share / 2 : share));
    session.add(trials.setups().experiment(all, Parameter.CHOOSING + attempt));
    session.measure(rule.keepingVariantsTogether());
    return trials.results();
  }

  private Outcome outcome(Step step, Results results) {
    return results.outcome(
        step.after().name(), step.before().name(), trials.affected(step.changes()));
  }

  /** Rejects the changes that must go. */
  private List<Change> failed(List<Step> steps, Results results, boolean judgeGains) {
    Map<Change, String> failed = new LinkedHashMap<>();
    double left = Outcome.total(results.times().nanos(ADVISED));
    for (Step step : steps) {
      Outcome outcome = outcome(step, results);
      for (Change change : step.changes()) {
        Outcome own =
            results.outcome(
                step.after().name(), step.before().name(), trials.affected(List.of(change)));
        if (!own.fault().isEmpty() || own.ranksDifferently()) {
          failed.put(
              change,
              "on other values, " + (own.ranksDifferently() ? "its hits differ" : own.fault()));
        } else if (judgeGains
            && outcome.fault().isEmpty()
            && !(outcome.gains(trials.margin(), 1)
                && Selection.isWorthIt(change, outcome.saving(), left, trials.margin()))) {
          failed.put(change, "its gain did not hold beside the other changes, on other values");
        }
      }
    }
    // A change may alter a request that it was not expected to, and then it is not known which.
    for (String request :
        failed.isEmpty() && !steps.isEmpty() ? trials.setups().requests() : Set.<String>of()) {
      results
          .wrongAnswer(ADVISED, name(), request)
          .ifPresent(
              fault ->
                  failed.put(steps.get(steps.size() - 1).changes().get(0), "with it, " + fault));
    }
    failed.forEach(recorder::reject);
    return List.copyOf(failed.keySet());
  }

  private void finish(
      List<Side> others,
      List<Advice.Change> changes,
      @Nullable TotalRatio rewritten,
      Results results,
      String best) {
    Session session = trials.session();
    session.drop(others.stream().map(Side::name).toList());
    session.explain();
    Map<String, Double> nanos = results.times().nanos(best);
    double total = Outcome.total(nanos);
    List<Advice.Costly> costly =
        nanos.entrySet().stream()
            .filter(each -> each.getValue() >= COSTLY * total)
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(
                each ->
                    new Advice.Costly(
                        each.getKey(),
                        each.getValue() / total,
                        session.costliestPart(new CaseId(each.getKey(), best))))
            .toList();
    session.advise(recorder.record(changes, costly, rewritten, results.run()));
  }
}
