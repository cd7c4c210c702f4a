package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.verdict.Candidate;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the command advise adds to a decision: the candidates, and how to set up the best. */
public record AdviceWording(Advice advice, Decision decision) {
  public static final List<String> HEAD =
      List.of("Layout", "Skew", "Builds", "Against the leader", "Outcome");

  public static Optional<AdviceWording> of(JudgedRun run, JudgedExperiment experiment) {
    Advice advice = experiment.last().advice();
    Optional<Decision> first = run.decisions(experiment).stream().findFirst();
    return advice == null ? Optional.empty() : first.map(each -> new AdviceWording(advice, each));
  }

  public List<List<String>> rows() {
    return advice.layouts().stream().map(AdviceWording::row).toList();
  }

  private static List<String> row(Advice.Layout layout) {
    String skew = layout.skew() == null ? Numbers.NONE : Numbers.times(layout.skew());
    String builds = layout.loads() == 0 ? Numbers.NONE : Numbers.exact(layout.loads());
    String behind = layout.behind() == null ? Numbers.NONE : Numbers.change(layout.behind());
    return List.of(layout.name(), skew, builds, behind, layout.outcome());
  }

  /** The recommended layout or, with no recommendation, one that looks faster than today's. */
  private Optional<Advice.Layout> best() {
    Optional<Candidate> leader =
        decision.choices().stream().flatMap(each -> each.leader().stream()).findFirst();
    String name =
        decision.recommended().orElse(leader.map(each -> each.variant().name()).orElse(null));
    return advice.layouts().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .filter(each -> !each.definition().isEmpty());
  }

  /** What introduces the {@link #calls}; empty if there are none. */
  public String heading() {
    Advice.Layout best = best().orElse(null);
    if (best == null) {
      return "";
    }
    return decision.recommended().isPresent()
        ? "To set up " + best.name() + ", beside your mapping:"
        : best.name() + " looks best, but is not shown to be. To set it up, beside your mapping:";
  }

  /** For Kibana's console. */
  public String calls() {
    return best().stream()
        .flatMap(each -> each.definition().entrySet().stream())
        .map(index -> "PUT /" + index.getKey() + "\n" + index.getValue())
        .collect(Collectors.joining("\n"));
  }

  /** The routing that the best layout needs, and then what the run could not see. */
  public List<String> notes() {
    Advice.Layout best = best().orElse(null);
    if (best == null || best.key() == null) {
      return advice.limits();
    }
    String key = best.key();
    String routed = String.join(", ", best.routedRequests());
    String writes =
        "Index, get, update and delete each document with routing set to its " + key + ".";
    String searches =
        best.routedRequests().isEmpty()
            ? "No search can be routed, since none always filters on " + key + "."
            : "Send routing, with the values of "
                + key
                + " that they filter on, for these searches and no others: "
                + routed
                + ".";
    return Stream.concat(Stream.of(writes, searches), advice.limits().stream()).toList();
  }
}
