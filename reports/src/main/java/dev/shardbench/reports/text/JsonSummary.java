package dev.shardbench.reports.text;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.SweepPoint;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.verdict.Candidate;
import dev.shardbench.reports.verdict.CheckedExpectation;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.ErrorRate;
import dev.shardbench.reports.verdict.GateCheck;
import dev.shardbench.reports.verdict.JudgedAdvice;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.OverallComparison;
import dev.shardbench.reports.verdict.Projection;
import dev.shardbench.reports.verdict.SizeCheck;
import dev.shardbench.reports.verdict.Sizing;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdicts as JSON, for programs. Every key is always there, with null for no value. */
public final class JsonSummary {
  private JsonSummary() {}

  public static String of(JudgedRun judged) {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    root.put("status", judged.status().code());
    root.put("quick", judged.run().quick());
    root.put("interleaved", !judged.run().imported());
    DoubleStream levels =
        judged.comparisons().stream().mapToDouble(each -> each.outcome().settings().confidence());
    root.put("confidence", levels.max().orElse(0.95));
    ArrayNode decisions = root.putArray("decisions");
    ArrayNode comparisons = root.putArray("comparisons");
    ArrayNode measurements = root.putArray("measurements");
    ArrayNode overall = root.putArray("overall");
    ArrayNode atFullSize = root.putArray("at_full_size");
    ArrayNode sizing = root.putArray("sizing");
    ArrayNode expectations = root.putArray("expectations");
    ArrayNode problems = root.putArray("problems");
    boolean mustDecide = !judged.run().rules().allowUndecided();
    for (JudgedExperiment experiment : judged.experiments()) {
      experiment.withSecondary().forEach(each -> comparison(comparisons, each));
      for (Decision each : judged.decisions(experiment)) {
        decisions
            .addObject()
            .put("experiment", experiment.first().name())
            .put("system", each.system())
            .put("recommended", each.recommended().orElse(null))
            .put("sentence", DecisionWording.sentence(judged, each))
            .put("empty_share", orNull(each.emptyAnswers().share()))
            .put("empty_in_log", orNull(each.emptyAnswers().shareInLog()))
            .put("documents", each.documents() == 0 ? null : each.documents())
            .put("projected", each.projected())
            .set(
                "advice",
                JudgedAdvice.of(judged, experiment)
                    .map(advice -> advice(advice, judged.run().quick()))
                    .orElse(null));
        experiment
            .projections()
            .forEach(
                projection ->
                    each.candidatesAt(projection.point())
                        .forEach(candidate -> atFullSize(atFullSize, projection, candidate)));
      }
      for (Projection projection : experiment.projections()) {
        for (Sizing each : Sizing.all(projection)) {
          ObjectNode node =
              entry(sizing, projection.point())
                  .put("variant", each.variant())
                  .put("documents", projection.full().documents())
                  .put("rate", each.rate());
          interval(node.putObject("processors"), "value", each.processors());
          interval(node.putObject("disk"), "value", each.disk());
        }
      }
      experiment.sides().forEach(each -> measurement(measurements, each));
      for (OverallComparison each : experiment.overall()) {
        ObjectNode node = entry(overall, each.experiment()).put("requests", each.requests());
        outcome(node, each.variant(), each.baseline(), each.outcome());
      }
      for (CheckedExpectation each : experiment.expectations()) {
        entry(expectations, each.experiment())
            .put("request", each.expectation().request())
            .put("variant", each.expectation().variant())
            .put("expected", ExpectationWording.expected(each))
            .put("observed", ExpectationWording.observed(each))
            .put("result", each.result().word());
        if (mustDecide && each.undecidedTimes()) {
          problem(problems, each.experiment().name(), ExpectationWording.undecided(each));
        }
      }
      for (KeyFindings.Fault fault : KeyFindings.faults(experiment)) {
        problem(problems, experiment.first().name(), fault.message());
      }
    }
    ArrayNode gate = root.putArray("gate");
    for (GateCheck check : judged.gate()) {
      CaseName workload = check.caseName();
      String seen = GateWording.seen(check);
      gate.addObject()
          .put("experiment", workload.experiment())
          .put("point", workload.point())
          .put("request", workload.request())
          .put("variant", workload.variant())
          .put("result", check.result().word())
          .put("seen", seen);
      if (check.failed() || (mustDecide && check.undecided())) {
        problem(problems, workload.experiment(), GateWording.name(check) + ": " + seen);
      }
    }
    ArrayNode leftovers = root.putArray("leftovers");
    for (Leftover each : judged.run().leftovers()) {
      leftovers.addPOJO(each);
      problem(problems, null, Wording.leftover(each));
    }
    return root.toPrettyString() + "\n";
  }

  /** A quick run recommends nothing, so it gives the changes that look best. */
  private static ObjectNode advice(JudgedAdvice judged, boolean quick) {
    Advice advice = judged.advice();
    ObjectNode node = JsonNodeFactory.instance.objectNode();
    Optional<Candidate> best =
        judged.best().filter(any -> quick || judged.decision().recommended().isPresent());
    interval(node, "ratio", best.map(each -> each.total().interval()));
    node.put("equal_calls", best.map(any -> judged.equalCalls()).orElse(null));
    node.putPOJO("rewrites_alone", best.map(any -> advice.rewritesAlone()).orElse(null));
    changes(node.putArray("changes"), best.isPresent() ? judged.changes() : List.of());
    changes(node.putArray("apart"), advice.apart());
    return node.putPOJO("rejected", advice.rejected())
        .putPOJO("costly", advice.costly())
        .putPOJO("layouts", advice.layouts())
        .putPOJO("limits", advice.limits());
  }

  private static void changes(ArrayNode array, List<Advice.Change> changes) {
    for (Advice.Change each : changes) {
      ObjectNode node =
          array
              .addObject()
              .put("rule", each.rule())
              .put("text", each.text())
              .putPOJO("requests", each.requests());
      interval(node, "ratio", Optional.ofNullable(each.ratio()).map(AdviceWording::interval))
          .put("saves", each.saves())
          .putPOJO("cost", each.cost())
          .put("reason", each.reason())
          .putPOJO("conditions", each.conditions())
          .putPOJO("diff", each.diff());
    }
  }

  private static void atFullSize(ArrayNode array, Projection projection, Candidate candidate) {
    ObjectNode node =
        entry(array, projection.point())
            .put("variant", candidate.variant().name())
            .put("baseline", candidate.baseline().name())
            .put("documents", projection.full().documents())
            .put("measured", projection.full().measured());
    interval(node, "ratio", candidate.total().ofMetric())
        .put("verdict", candidate.total().verdict().word());
    node.put("holds", projection.check(candidate).map(SizeCheck::holds).orElse(null));
    OptionalLong crossing =
        projection
            .check(candidate)
            .map(check -> check.crossing(candidate))
            .orElse(OptionalLong.empty());
    node.put("crosses_at", crossing.isPresent() ? crossing.getAsLong() : null);
    ArrayNode requests = node.putArray("requests");
    for (Comparison each : candidate.decisive()) {
      interval(
              requests.addObject().put("request", each.request()),
              "ratio",
              each.outcome().ofMetric())
          .put("verdict", each.verdict().word())
          .put("variant_value", orNull(each.variant().value(each.metric())))
          .put("baseline_value", orNull(each.baseline().value(each.metric())));
    }
  }

  private static ObjectNode interval(
      ObjectNode node, String middle, Optional<RatioInterval> interval) {
    return node.put(middle, interval.map(RatioInterval::ratio).orElse(null))
        .put("low", interval.map(RatioInterval::low).orElse(null))
        .put("high", interval.map(RatioInterval::high).orElse(null));
  }

  private static void problem(ArrayNode problems, @Nullable String experiment, String message) {
    problems.addObject().put("experiment", experiment).put("message", message);
  }

  private static void comparison(ArrayNode array, Comparison comparison) {
    ObjectNode node = entry(array, comparison.experiment()).put("request", comparison.request());
    ComparisonOutcome outcome = comparison.outcome();
    outcome(node, comparison.variant().variantRun(), comparison.baseline().variantRun(), outcome);
    boolean timed = outcome.interval() != null;

    node.put("variant_value", timed ? orNull(comparison.variant().value(outcome.metric())) : null);
    node.put(
        "baseline_value", timed ? orNull(comparison.baseline().value(outcome.metric())) : null);
    node.put("weight", comparison.variant().requestRun().weight());
    node.put("saturated", comparison.variant().saturated() || comparison.baseline().saturated());
    node.put("errors", comparison.errors().map(each -> each.result().word()).orElse(null));
    node.put("answers", comparison.answers().status().name().toLowerCase(Locale.ROOT));
    node.put("overlap", comparison.answers().overlap());
    node.put("empty_share", orNull(comparison.emptyAnswers().share()));
    node.put("empty_in_log", orNull(comparison.emptyAnswers().shareInLog()));
    node.put("reason", Reasons.of(comparison));
    Reasons.caveats(comparison).forEach(node.putArray("notes")::add);
  }

  private static void measurement(ArrayNode array, ComparisonSide side) {
    ObjectNode node = entry(array, side.experiment()).put("request", side.request());
    node.put("variant", side.name()).put("calls", side.rounds().calls());
    node.put("mean", orNull(side.value(Metric.TIME)));
    Stream.of(Metric.P50, Metric.P95, Metric.P99)
        .forEach(each -> node.put(each.name(), orNull(side.value(each))));
    node.put("rate", orNull(side.rate())).put("saturated", side.saturated());
    node.put("error_rate", orNull(side.errorRate()));
    node.set("errors", side.errors().map(each -> errors(side, each)).orElse(null));
    ObjectNode values = node.putObject("values");
    side.requestRun().metrics().forEach(each -> values.put(each.name(), orNull(side.value(each))));
    ArrayNode notes = node.putArray("notes");
    LoadWording.remarks(side).forEach(notes::add);
    MetricWording.missingPercentiles(side).ifPresent(notes::add);
    side.measurement().notes().forEach(notes::add);
  }

  private static ObjectNode errors(ComparisonSide side, ErrorRate errors) {
    ObjectNode node = JsonNodeFactory.instance.objectNode().put("failed", errors.failed());
    interval(node, "rate", Optional.of(errors.share()));
    ObjectNode kinds = node.putObject("kinds");
    errors
        .byKind()
        .forEach((kind, count) -> kinds.put(kind.name().toLowerCase(Locale.ROOT), count));
    return node.put("slowest", orNull(side.rounds().slowestNanos()))
        .put("until_green", orNull(side.rounds().greenNanos()))
        .put("missing_writes", errors.missingWrites());
  }

  private static @Nullable Double orNull(OptionalDouble value) {
    return value.isPresent() ? value.getAsDouble() : null;
  }

  private static ObjectNode entry(ArrayNode array, ExperimentRun experiment) {
    SweepPoint point = experiment.point();
    ObjectNode node = array.addObject().put("experiment", experiment.name());
    node.set("point", point == null ? node.nullNode() : point.value());
    return node;
  }

  private static void outcome(
      ObjectNode node, VariantRun variant, VariantRun baseline, ComparisonOutcome outcome) {

    RatioEstimate estimate = outcome.estimate();
    OptionalInt toSettle =
        outcome.settings().quick() ? OptionalInt.empty() : outcome.samplesToSettle();
    node.put("variant", variant.name()).put("baseline", baseline.name());
    interval(node, "ratio", outcome.ofMetric())
        .put("metric", outcome.metric().name())
        .put("unit", outcome.metric().unit().name().toLowerCase(Locale.ROOT))
        .put("verdict", outcome.verdict().word())
        .put("samples", outcome.samples())
        .put("sample", outcome.settings().unit())
        .put("level", outcome.settings().confidence())
        .put("launches", estimate == null ? null : estimate.launches().count())
        .put("loads", estimate == null ? null : estimate.builds().count())
        .put("samples_to_settle", toSettle.isPresent() ? toSettle.getAsInt() : null)
        .put("variant_system", variant.system())
        .put("baseline_system", baseline.system());
  }
}
