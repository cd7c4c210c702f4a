package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Advice;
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
    return Optional.ofNullable(experiment.last().advice())
        .flatMap(
            advice ->
                run.decisions(experiment).stream()
                    .findFirst()
                    .map(decision -> new AdviceWording(advice, decision)));
  }

  public List<List<String>> rows() {
    return advice.layouts().stream()
        .map(
            each ->
                List.of(
                    each.name(),
                    each.skew() == null ? Numbers.NONE : Numbers.times(each.skew()),
                    each.loads() == 0 ? Numbers.NONE : Numbers.exact(each.loads()),
                    each.behind() == null ? Numbers.NONE : Numbers.change(each.behind()),
                    each.outcome()))
        .toList();
  }

  /** The recommended layout or, with no recommendation, one that looks faster than today's. */
  private Optional<Advice.Layout> best() {
    return decision
        .recommended()
        .or(
            () ->
                decision.choices().stream()
                    .flatMap(each -> each.leader().stream())
                    .findFirst()
                    .map(each -> each.variant().name()))
        .flatMap(
            name -> advice.layouts().stream().filter(each -> each.name().equals(name)).findFirst())
        .filter(each -> !each.definition().isEmpty());
  }

  /** What introduces the {@link #calls}; empty if there are none. */
  public String heading() {
    return best()
        .map(
            each ->
                decision.recommended().isPresent()
                    ? "To set up " + each.name() + ", beside your mapping:"
                    : each.name()
                        + " looks best, but is not shown to be. To set it up, beside your mapping:")
        .orElse("");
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
    Stream<String> routing =
        best().filter(each -> each.key() != null).stream()
            .flatMap(
                each ->
                    Stream.of(
                        "Index, get, update and delete each document with routing set to its "
                            + each.key()
                            + ".",
                        each.routedRequests().isEmpty()
                            ? "No search can be routed, since none always filters on "
                                + each.key()
                                + "."
                            : "Send routing, with the values of "
                                + each.key()
                                + " that they filter on, for these searches and no others: "
                                + String.join(", ", each.routedRequests())
                                + "."));
    return Stream.concat(routing, advice.limits().stream()).toList();
  }
}
