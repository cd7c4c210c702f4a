package dev.shardbench.reports.text;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.verdict.Candidate;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.GateCheck;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The one sentence that answers an experiment's question. */
public final class DecisionWording {
  private static final int MAX_NAMED = 3;

  private DecisionWording() {}

  public static String sentence(JudgedRun run, Decision decision) {
    return "On " + decision.system() + ", " + clause(run, decision) + ".";
  }

  private static String clause(JudgedRun run, Decision decision) {
    if (decision.experiment().points().stream().anyMatch(point -> point.failure() != null)) {
      return "there is no decision, since the experiment ended early";
    }
    Optional<Comparison> withoutVerdict =
        decision.candidates().stream().flatMap(each -> each.withoutVerdict().stream()).findFirst();
    if (run.run().gate() != null && withoutVerdict.isEmpty()) {
      return ofGate(run, decision);
    }
    List<List<Candidate>> points = decision.byPoint();
    if (points.isEmpty()) {
      return "there is nothing to choose, since no two of its variants were compared";
    }
    List<Candidate> last = points.get(points.size() - 1);
    if (!decision.isChoice()) {
      return withoutVerdict
          .map(each -> "there is no decision: " + invalid(each))
          .orElseGet(
              () ->
                  last.stream()
                      .limit(MAX_NAMED)
                      .map(each -> each.variant().name() + " " + total(each))
                      .collect(Collectors.joining("; ")));
    }
    if (run.run().quick() && withoutVerdict.isEmpty()) {
      return "a quick run decides nothing: "
          + last.get(0).variant().name()
          + " "
          + total(last.get(0));
    }
    if (points.stream().map(DecisionWording::heading).distinct().count() == 1) {
      String everywhere =
          points.size() == 1
              ? ""
              : " at every " + requireNonNull(last.get(0).point().point()).setting();
      return heading(last) + everywhere + ": " + grounds(last);
    }
    return points.stream()
        .map(
            point ->
                "at "
                    + Wording.value(requireNonNull(point.get(0).point().point()))
                    + ", "
                    + heading(point))
        .collect(
            Collectors.joining(
                "; ",
                "it depends on " + requireNonNull(last.get(0).point().point()).setting() + ": ",
                ""));
  }

  private static String ofGate(JudgedRun run, Decision decision) {
    List<GateCheck> checks =
        run.gate().stream()
            .filter(
                check ->
                    check.workload().experiment().equals(decision.experiment().first().name())
                        && concerns(decision, check.workload().variant()))
            .toList();
    if (checks.isEmpty()) {
      return "the gate has only the expectations to judge";
    }
    GateCheck worst = checks.get(0);
    Comparison comparison = worst.comparison();
    long others = checks.stream().filter(check -> check.result() == worst.result()).count() - 1;
    String seen =
        comparison != null && comparison.outcome().interval() != null && worst.failed()
            ? Wording.sentence(comparison)
            : "for "
                + worst.workload().request()
                + " on "
                + worst.workload().variant()
                + ", "
                + worst.differences().stream()
                    .findFirst()
                    .orElse(comparison == null ? "" : comparison.outcome().cause());
    String more =
        others == 0 ? "" : "; the same goes for " + Numbers.count((double) others, "more check");
    return switch (worst.result()) {
      case FAILED -> "the gate fails: " + seen + more;
      case UNDECIDED -> "the gate is undecided: " + seen + more;
      case ACCEPTED -> "the gate accepts the changes that the file lists";
      case PASSED ->
          run.timed()
              ? "the gate rules out a slowdown beyond the margin"
              : "the gate finds the work unchanged";
    };
  }

  /** A variant that only one side has did not run, and concerns every system. */
  private static boolean concerns(Decision decision, String variant) {
    return decision.experiment().last().variant(variant).isEmpty()
        || decision.variants().stream().anyMatch(each -> each.name().equals(variant));
  }

  private static String heading(List<Candidate> point) {
    Candidate first = point.get(0);
    return switch (first.standing()) {
      case BETTER -> "choose " + first.variant().name();
      case WORSE -> "keep " + first.baseline().name();
      case TRADE_OFF -> "it is a trade-off";
      case SAME -> "it makes no difference";
      case UNKNOWN -> "it is not decided";
      case INVALID -> "there is no decision";
    };
  }

  private static String grounds(List<Candidate> point) {
    Candidate first = point.get(0);
    String name = first.variant().name();
    String grounds =
        switch (first.standing()) {
          case BETTER ->
              "it "
                  + advantage(first)
                  + drawback(first).map(text -> ", but " + text).orElse("")
                  + rival(point);
          case TRADE_OFF ->
              name
                  + " "
                  + (first.gains().isEmpty() ? total(first) : against(first.gains().get(0)))
                  + ", but "
                  + drawback(first).orElseGet(() -> total(first))
                  + (!first.isWeighted()
                          && first.worstSearch().isPresent()
                          && first.decisive().size() > 1
                      ? "; give the requests weights to decide"
                      : "");
          case WORSE ->
              name
                  + " "
                  + first
                      .refusal(true)
                      .map(each -> "is refused on " + Wording.request(each.variant()))
                      .orElseGet(
                          () ->
                              first.total().verdict() == Verdict.SLOWER
                                  ? total(first)
                                  : against(first.costs().get(0)));
          case INVALID -> invalid(first.withoutVerdict().orElseThrow());
          case SAME, UNKNOWN ->
              name
                  + " "
                  + total(first)
                  + first.gains().stream()
                      .findFirst()
                      .map(gain -> ", though it " + change(gain, ""))
                      .orElse("");
        };
    String unchecked =
        first.standing() == Candidate.Standing.BETTER
                && first.refusal(false).isEmpty()
                && first.all().stream()
                    .anyMatch(each -> each.answers().status() == AnswerCheck.Status.NOT_CHECKED)
            ? "some answers were not checked"
            : "";
    return Wording.join(
        "; ",
        grounds,
        unchecked,
        others(point, Candidate.Standing.TRADE_OFF, " is a trade-off", " are trade-offs"),
        fasterTradeOff(point),
        others(point, Candidate.Standing.INVALID, " is invalid", " are invalid"));
  }

  /** A server's message may be long, and the report has it below. */
  private static String invalid(Comparison comparison) {
    boolean failed = comparison.variant().failed() || comparison.baseline().failed();
    return comparison.variant().name()
        + " is invalid on "
        + Wording.request(comparison.variant())
        + ", where "
        + (failed ? "a call failed" : comparison.outcome().cause());
  }

  private static String advantage(Candidate best) {
    return best.refusal(false)
        .map(
            each ->
                "answers "
                    + Wording.request(each.variant())
                    + ", which "
                    + best.baseline().name()
                    + " refuses")
        .orElseGet(
            () ->
                best.total().verdict() == Verdict.FASTER
                    ? total(best)
                    : against(best.gains().get(0)));
  }

  private static Optional<String> drawback(Candidate candidate) {
    return candidate
        .ranksDifferently()
        .map(
            each ->
                "returns other hits on "
                    + each.request()
                    + " ("
                    + Wording.overlap(each.answers())
                    + ")")
        .or(() -> candidate.costs().stream().findFirst().map(each -> change(each, "")));
  }

  /** The next best, if their intervals overlap. */
  private static String rival(List<Candidate> point) {
    RatioInterval best = point.get(0).total().interval();
    return point.stream()
        .skip(1)
        .filter(
            each ->
                each.standing() != Candidate.Standing.TRADE_OFF
                    && each.standing() != Candidate.Standing.WORSE)
        .filter(
            each ->
                best != null
                    && Optional.ofNullable(each.total().interval())
                        .filter(own -> own.low() <= best.high())
                        .isPresent())
        .findFirst()
        .map(each -> "; " + each.variant().name() + " may be as good")
        .orElse("");
  }

  /** A variant that was passed over for its cost, though its total beats the chosen one's. */
  private static String fasterTradeOff(List<Candidate> point) {
    Candidate chosen = point.get(0);
    return point.stream()
        .filter(
            each ->
                chosen.standing() == Candidate.Standing.BETTER
                    && each.standing() == Candidate.Standing.TRADE_OFF
                    && each.total().verdict() == Verdict.FASTER
                    && each.total().logRatio() < chosen.total().logRatio())
        .min(Comparator.comparingDouble(each -> each.total().logRatio()))
        .map(
            each ->
                each.variant().name()
                    + " "
                    + total(each)
                    + drawback(each).map(text -> ", but " + text).orElse(""))
        .orElse("");
  }

  private static String others(
      List<Candidate> point, Candidate.Standing standing, String one, String several) {
    List<String> names =
        point.stream()
            .filter(each -> each.standing() == standing && point.get(0).standing() != standing)
            .map(each -> each.variant().name())
            .toList();
    return names.isEmpty() ? "" : String.join(", ", names) + (names.size() == 1 ? one : several);
  }

  private static String against(Comparison comparison) {
    return change(comparison, " than " + comparison.baseline().name());
  }

  /** Such as "is 1.52× faster on one-country (1.43× to 1.61×)". */
  private static String change(Comparison comparison, String than) {
    ComparisonOutcome outcome = comparison.outcome();
    String text =
        comparison.metric().is(Metric.CPU)
            ? "uses "
                + Numbers.times(Math.exp(Math.abs(outcome.logRatio())))
                + (outcome.logRatio() < 0 ? " less" : " more")
                + " CPU time"
                + than
                + " on "
                + comparison.request()
            : "is " + Wording.result(outcome) + than + " on " + Wording.subject(comparison);
    return Wording.withRange(text + Wording.at(comparison.experiment()), outcome);
  }

  /** Such as "is 1.52× faster than unrouted in total time over 3 requests (1.43× to 1.61×)". */
  private static String total(Candidate candidate) {
    ComparisonOutcome total = candidate.total();
    List<Comparison> decisive = candidate.decisive();
    String rest =
        candidate.baseline().name()
            + (decisive.size() == 1
                ? " on " + Wording.subject(decisive.get(0))
                : " in total time over " + decisive.size() + " requests")
            + Wording.at(candidate.point());
    return Wording.withRange(Wording.predicate(total, rest), total);
  }
}
