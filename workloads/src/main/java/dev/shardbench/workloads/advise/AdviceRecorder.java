package dev.shardbench.workloads.advise;

import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.run.DataSummary;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Host;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Puts what became of each layout into the run record's terms.
 *
 * @param faults by layout, why it is out
 * @param routed by layout, the requests that it sends with routing
 */
record AdviceRecorder(
    Elimination elimination,
    List<String> finalists,
    Map<String, String> faults,
    Map<String, List<String>> routed) {
  Advice record(List<CandidateLayouts.Candidate> candidates, ExperimentRun run) {
    String today = run.variants().get(0).name();
    List<Advice.Layout> layouts = new ArrayList<>();
    layouts.add(
        new Advice.Layout(
            today,
            null,
            null,
            elimination.builds(today),
            elimination.behind(today).orElse(null),
            "the baseline",
            Map.of(),
            List.of()));
    for (CandidateLayouts.Candidate each : candidates) {
      String name = each.variant().name();
      String timed =
          finalists.contains(name)
              ? "measured again"
              : elimination.survivors().contains(name) ? "not ruled out" : "out: slower";
      layouts.add(
          new Advice.Layout(
              name,
              each.key(),
              each.skew(),
              elimination.builds(name),
              elimination.behind(name).orElse(null),
              each.flaw() != null ? "not tried: " + each.flaw() : faults.getOrDefault(name, timed),
              each.definition(),
              routed.getOrDefault(name, List.of())));
    }
    layouts.sort(
        Comparator.comparing(
            Advice.Layout::behind, Comparator.nullsLast(Comparator.naturalOrder())));
    return new Advice(layouts, limits(run));
  }

  private List<String> limits(ExperimentRun run) {
    Host host = run.variants().get(0).host();
    String where =
        host.kind() == Host.Kind.EXISTING
            ? "the cluster at hand"
            : (host.nodes() > 1 ? "nodes that share one machine" : "one node")
                + " with "
                + Runtime.getRuntime().availableProcessors()
                + " processors";
    return Stream.of(
            elimination.isSettled()
                ? ""
                : "The search ended before it was settled, so a layout that is not ruled out may be over 5% better. Run it in full, or raise the budget.",
            String.format(
                Locale.ROOT,
                "This was one client on %s, and %,d documents. Few processors and little data favour few shards.",
                where,
                run.data().stream().mapToLong(DataSummary::documents).sum()),
            "It could not see more nodes working at once, many clients, indexing, recovery and rebalancing, or how shards and keys will grow.")
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
