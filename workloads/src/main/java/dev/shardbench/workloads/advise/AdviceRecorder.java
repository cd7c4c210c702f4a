package dev.shardbench.workloads.advise;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Host;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    layouts.add(layout(today, null, null, "the baseline", Map.of()));
    for (CandidateLayouts.Candidate each : candidates) {
      String name = each.variant().name();
      String lost = elimination.survivors().contains(name) ? "not ruled out" : "out: slower";
      String tried = faults.getOrDefault(name, finalists.contains(name) ? "measured again" : lost);
      String outcome = each.flaw() == null ? tried : "not tried: " + each.flaw();
      layouts.add(layout(name, each.key(), each.skew(), outcome, each.definition()));
    }
    layouts.sort(
        Comparator.comparing(
            Advice.Layout::behind, Comparator.nullsLast(Comparator.naturalOrder())));
    return new Advice(layouts, limits(run));
  }

  private Advice.Layout layout(
      String name,
      @Nullable String key,
      @Nullable Double skew,
      String outcome,
      Map<String, JsonNode> definition) {
    Double behind = elimination.behind(name).orElse(null);
    List<String> requests = routed.getOrDefault(name, List.of());
    return new Advice.Layout(
        name, key, skew, elimination.builds(name), behind, outcome, definition, requests);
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
    List<String> limits = new ArrayList<>();
    if (!elimination.isSettled()) {
      limits.add(
          "The search ended before it was settled, so a layout that is not ruled out may be over 5% better. Run it in full, or raise the budget.");
    }
    limits.add("This was one client on " + where + ". Few processors favour few shards.");
    limits.add(
        "It could not see more nodes working at once, many clients, indexing, recovery and rebalancing, or how shards and keys will grow.");
    return limits;
  }
}
