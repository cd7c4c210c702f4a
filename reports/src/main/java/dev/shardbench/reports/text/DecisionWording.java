package dev.shardbench.reports.text;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.SweepPoint;
import dev.shardbench.reports.verdict.Candidate;
import dev.shardbench.reports.verdict.Candidate.Standing;
import dev.shardbench.reports.verdict.Choice;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.GateCheck;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The one sentence that answers an experiment's question. */
public final class DecisionWording {
  private static final int MAX_NAMED = 3;

  private DecisionWording() {}

  public static String sentence(JudgedRun run, Decision decision) {
    String clauses =
        Wording.join(
            "; ",
            clause(run, decision),
            EmptyWording.beside(decision),
            ConditionWording.beside(decision),
            SizeWording.beside(decision));
    return "On " + decision.system() + SizeWording.atFullSize(decision) + ", " + clauses + ".";
  }

  private static String clause(JudgedRun run, Decision decision) {
    if (decision.experiment().points().stream().anyMatch(point -> point.failure() != null)) {
      String soFar =
          totals(decision.candidates().stream().filter(each -> each.total().interval() != null));
      return Wording.join("; ", "there is no decision, since the experiment ended early", soFar);
    }
    Optional<Comparison> invalid =
        decision.candidates().stream().flatMap(each -> each.invalid().stream()).findFirst();
    if (run.run().gate() != null && invalid.isEmpty()) {
      return ofGate(run, decision.checks());
    }
    List<Choice> points = decision.choices();
    if (decision.foundNoChange()) {
      return "keep "
          + decision.variants().get(0).name()
          + ": no change was shown to be faster with the same answers";
    }
    if (points.isEmpty()) {
      return "there is nothing to choose, since no two of its variants were compared";
    }
    Choice last = points.get(points.size() - 1);
    if (!decision.isChoice()) {
      return invalid
          .map(each -> "there is no decision: " + invalid(each))
          .orElseGet(() -> totals(last.candidates().stream()));
    }
    if (run.run().quick() && invalid.isEmpty()) {
      return "a quick run decides nothing: " + totals(Stream.of(last.first()));
    }
    if (points.stream().map(DecisionWording::heading).distinct().count() == 1) {
      String everywhere = points.size() == 1 ? "" : " at every " + point(last).setting();
      return heading(last) + everywhere + ": " + grounds(last);
    }
    return points.stream()
        .map(point -> "at " + Wording.value(point(point)) + ", " + heading(point))
        .collect(Collectors.joining("; ", "it depends on " + point(last).setting() + ": ", ""));
  }

  private static SweepPoint point(Choice choice) {
    return requireNonNull(choice.first().point().point());
  }

  private static String totals(Stream<Candidate> candidates) {
    return candidates
        .limit(MAX_NAMED)
        .map(each -> each.variant().name() + " " + total(each))
        .collect(Collectors.joining("; "));
  }

  private static String ofGate(JudgedRun run, List<GateCheck> checks) {
    if (checks.isEmpty()) {
      return "the gate has only the expectations to judge";
    }
    GateCheck worst = checks.get(0);

    long others = checks.stream().filter(check -> check.result() == worst.result()).count() - 1;
    String seen = seen(worst);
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

  private static String seen(GateCheck check) {
    Comparison comparison = check.comparison();
    if (comparison != null && comparison.outcome().interval() != null && check.failed()) {
      return Wording.sentence(comparison);
    }
    String cause = comparison == null ? "" : comparison.outcome().cause();
    String place = "for " + check.caseName().request() + " on " + check.caseName().variant();
    return place + ", " + check.differences().stream().findFirst().orElse(cause);
  }

  private static String heading(Choice choice) {
    Candidate first = choice.first();
    return switch (choice.keepsBaseline() ? Standing.WORSE : first.standing()) {
      case BETTER -> "choose " + first.variant().name();
      case WORSE -> "keep " + first.baseline().name();
      case TRADE_OFF -> "it is a trade-off";
      case SAME -> "it makes no difference";
      case CLOSE -> "the difference is too small to decide on";
      case UNKNOWN -> "it is not decided";
      case INVALID -> "there is no decision";
    };
  }

  private static String grounds(Choice choice) {
    Candidate first = choice.first();
    StringJoiner clauses = new StringJoiner("; ");
    if (choice.keepsBaseline() && first.standing() != Standing.WORSE) {
      clauses.add("nothing was shown to be faster");
    }
    clauses.add(mainGround(first));
    if (choice.pick().isPresent() && first.restsOnEmptyAnswers()) {
      clauses.add("this rests on empty answers alone");
    }
    if (first.standing() == Standing.BETTER) {
      choice.rival().ifPresent(each -> clauses.add(each.variant().name() + " may be as good"));
      if (first.refusal(false).isEmpty()
          && first.all().stream()
              .filter(each -> !each.isTooEmpty())
              .anyMatch(each -> each.answers().status() == AnswerCheck.Status.NOT_CHECKED)) {
        clauses.add("some answers were not checked");
      }
    }
    Optional<Comparison> loss = choice.largestLoss().filter(each -> !isNamed(each, choice));
    return Wording.join(
        "; ",
        clauses.toString(),
        others(choice, Standing.TRADE_OFF, " is a trade-off", " are trade-offs"),
        choice.fasterTradeOff().map(each -> totals(Stream.of(each)) + but(each)).orElse(""),
        others(choice, Standing.INVALID, " is invalid", " are invalid"),
        loss.map(each -> "the largest loss: " + each.variant().name() + " " + change(each, ""))
            .orElse(""));
  }

  private static String mainGround(Candidate first) {
    String name = first.variant().name() + " ";
    return switch (first.standing()) {
      case BETTER -> "it " + advantage(first) + but(first);
      case TRADE_OFF -> name + tradeOff(first);
      case WORSE -> name + disadvantage(first);
      case INVALID -> invalid(first.invalid().orElseThrow());
      case CLOSE -> {
        String margin = Numbers.percent(first.total().settings().margin());
        yield name + total(first) + ", which is inside the margin of " + margin;
      }
      case SAME, UNKNOWN -> {
        String gain =
            first.gains().isEmpty() ? "" : ", though it " + change(first.gains().get(0), "");
        yield name + total(first) + gain;
      }
    };
  }

  private static String tradeOff(Candidate first) {
    String gain = first.gains().isEmpty() ? total(first) : against(first.gains().get(0));
    String cost = drawback(first).orElseGet(() -> total(first));
    boolean needsWeights =
        !first.isWeighted() && first.worstSearch().isPresent() && first.decisive().size() > 1;
    return gain + ", but " + cost + (needsWeights ? "; give the requests weights to decide" : "");
  }

  /** Whether the rest of the sentence gives this loss, which is its variant's largest. */
  private static boolean isNamed(Comparison loss, Choice choice) {
    Candidate first = choice.first();
    boolean givesCost =
        switch (first.standing()) {
          case BETTER, TRADE_OFF -> first.ranksDifferently().isEmpty();
          case WORSE -> first.decisive().size() == 1 || !first.total().isBeyondMargin();
          default -> false;
        };
    return Stream.concat(
            Stream.of(first).filter(any -> givesCost), choice.fasterTradeOff().stream())
        .anyMatch(each -> each.variant().name().equals(loss.variant().name()));
  }

  /** A server's message may be long, and the report has it below. */
  private static String invalid(Comparison comparison) {
    ComparisonSide side = comparison.variant();
    boolean failed = side.failed() || comparison.baseline().failed();
    String cause = failed ? "a call failed" : comparison.outcome().cause();
    return side.name() + " is invalid on " + Wording.request(side) + ", where " + cause;
  }

  private static String advantage(Candidate best) {
    Optional<String> refused = best.refusal(false).map(each -> Wording.request(each.variant()));
    if (refused.isPresent()) {
      return "answers " + refused.get() + ", which " + best.baseline().name() + " refuses";
    }
    return best.winsInTotal() || best.decidingErrors().isPresent()
        ? total(best)
        : against(best.clearGain().orElseThrow());
  }

  private static String disadvantage(Candidate first) {
    Optional<Comparison> refused = first.refusal(true);
    if (refused.isPresent()) {
      return "is refused on " + Wording.request(refused.get().variant());
    }
    boolean losesInTotal =
        first.total().verdict() == Verdict.SLOWER && first.total().isBeyondMargin();
    return losesInTotal || first.decidingErrors().isPresent()
        ? total(first)
        : against(first.costs().get(0));
  }

  private static String but(Candidate candidate) {
    return drawback(candidate).map(text -> ", but " + text).orElse("");
  }

  private static Optional<String> drawback(Candidate candidate) {
    Comparison ranked = candidate.ranksDifferently().orElse(null);
    if (ranked == null) {
      return candidate.costs().stream().findFirst().map(each -> change(each, ""));
    }
    String overlap = Wording.overlap(ranked.answers());
    return Optional.of("returns other hits on " + ranked.request() + " (" + overlap + ")");
  }

  private static String others(Choice choice, Standing standing, String one, String several) {
    List<String> names =
        choice.candidates().stream()
            .filter(each -> each.standing() == standing && choice.first().standing() != standing)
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
    String cpu = Wording.factor(outcome) + (outcome.logRatio() < 0 ? " less" : " more");
    String text =
        comparison.metric().equals(Metric.CPU)
            ? "uses " + cpu + " CPU time" + than + " on " + comparison.request()
            : "is " + Wording.result(outcome) + than + " on " + Wording.subject(comparison);
    return Wording.withRange(text + Wording.at(comparison.experiment()), outcome);
  }

  /** Such as "is 1.52× faster than unrouted in total time over 3 requests (1.43× to 1.61×)". */
  private static String total(Candidate candidate) {
    if (candidate.decidingErrors().isPresent()) {
      return ErrorWording.against(candidate.decidingErrors().get(), candidate.baseline().name())
          + Wording.at(candidate.point());
    }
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
