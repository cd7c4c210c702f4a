package dev.shardbench.workloads.advise;

import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Host;
import dev.shardbench.reports.run.TotalRatio;
import dev.shardbench.workloads.advise.rules.Change;
import dev.shardbench.workloads.advise.rules.Setup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what became of each change, in the run record's terms. */
final class AdviceRecorder {
  private final Setups setups;
  private final Map<List<Object>, Advice.Rejected> rejected = new LinkedHashMap<>();
  private final Map<List<Object>, Advice.Change> apart = new LinkedHashMap<>();
  private final List<Advice.Layout> layouts = new ArrayList<>();
  private final Set<String> limits = new LinkedHashSet<>();

  AdviceRecorder(Setups setups) {
    this.setups = setups;
  }

  /** Equal when a rule proposes the same change again. */
  static List<Object> key(Change change) {
    return List.of(change.rule(), change.subject(), change.text());
  }

  void reject(Change change, String outcome) {
    rejected.put(
        key(change),
        new Advice.Rejected(
            change.rule().name(), change.text(), List.copyOf(change.requests()), outcome));
  }

  /** Keeps the outcome of an earlier trial. */
  void skip(Change change, String reason) {
    if (!rejected.containsKey(key(change))) {
      reject(change, "not tried: " + reason);
    }
  }

  /** An earlier trial may have found no gain in it. */
  void accept(Change change) {
    rejected.remove(key(change));
  }

  /** {@code total} is the weighted time of all requests with the base. */
  void listApart(List<Change> base, Change change, Outcome outcome, double total) {
    accept(change);
    // A trial's baseline may be the server's first index build, which a cold JVM slows twofold.
    Advice.Change entry = entry("", base, List.of(change), outcome.withoutIndexing(), total);
    apart.merge(
        List.of(change.rule(), change.subject()),
        entry,
        (old, found) -> old.saves() > found.saves() ? old : found);
  }

  void addLayouts(List<Advice.Layout> tried) {
    layouts.addAll(tried);
  }

  void addLimit(String limit) {
    limits.add(limit);
  }

  /** For changes of one rule, on top of the base. */
  Advice.Change entry(
      String variant, List<Change> base, List<Change> changes, Outcome outcome, double total) {
    Change first = changes.get(0);
    Setup after = setups.with(Stream.concat(base.stream(), changes.stream()).toList());
    return new Advice.Change(
        first.rule().name(),
        variant,
        changes.stream().map(Change::text).distinct().collect(Collectors.joining("; ")),
        changes.stream().flatMap(each -> each.affected(after).stream()).distinct().toList(),
        outcome.quoted(),
        outcome.saving() / Math.max(1, total),
        new Advice.Cost(
            first.needsReindex(), outcome.disk(), outcome.indexing(), first.rule().cost()),
        first.rule().reason()
            + (outcome.ranksDifferently()
                ? " Here the scores changed, and some hits with them."
                : ""),
        changes.stream().flatMap(each -> each.terms().conditions().stream()).distinct().toList(),
        Diff.between(setups.with(base), after));
  }

  Advice record(
      List<Advice.Change> changes,
      List<Advice.Costly> costly,
      @Nullable TotalRatio rewritesAlone,
      ExperimentRun run) {
    Host host = run.variants().get(0).host();
    String where =
        host.kind() == Host.Kind.EXISTING
            ? "the cluster at hand"
            : (host.nodes() > 1 ? "nodes that share one machine" : "one node")
                + " with "
                + Runtime.getRuntime().availableProcessors()
                + " processors";
    addLimit(
        "This was one client on "
            + where
            + "."
            + (layouts.isEmpty() ? "" : " Few processors favour few shards."));
    addLimit(
        "It could not see more nodes working at once, many clients, recovery and rebalancing, or how shards and keys will grow.");
    return new Advice(
        layouts,
        List.copyOf(limits),
        changes,
        apart.values().stream().sorted(Comparator.comparingDouble(each -> -each.saves())).toList(),
        List.copyOf(rejected.values()),
        costly,
        rewritesAlone);
  }
}
