package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.verdict.CheckedExpectation;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** What an expectation asks for, and what was found. */
public final class ExpectationWording {
  private ExpectationWording() {}

  /** What is expected, such as "shards_searched at most 1 for pruned on one-country". */
  public static String expected(CheckedExpectation checked) {
    Expectation expectation = checked.expectation();
    String what = "a refusal is allowed";
    if (expectation instanceof Expectation.Counter counter) {
      what = counter.name() + limits(counter.atLeast(), counter.atMost(), Numbers::exact);
    } else if (expectation instanceof Expectation.Limit limit) {
      DoubleFunction<String> format = value -> Numbers.value(value, limit.metric());
      what = limit.metric().label() + limits(limit.atLeast(), limit.atMost(), format);
    } else if (expectation instanceof Expectation.TimeRatio ratio) {
      String against = ratio.baseline() == null ? "" : " to " + ratio.baseline();
      what = "time ratio" + against + limits(ratio.atLeast(), ratio.atMost(), Numbers::exact);
    }
    String place = expectation.variant() + " on " + expectation.request();
    return what + " for " + place + Wording.at(checked.experiment());
  }

  public static String undecided(CheckedExpectation checked) {
    return "Undecided: " + expected(checked) + ": " + observed(checked);
  }

  private static String limits(
      @Nullable Double atLeast, @Nullable Double atMost, DoubleFunction<String> format) {
    return (atLeast == null ? "" : " at least " + format.apply(atLeast))
        + (atLeast == null || atMost == null ? "" : " and")
        + (atMost == null ? "" : " at most " + format.apply(atMost));
  }

  public static String observed(CheckedExpectation checked) {
    RatioInterval seen = checked.observed();
    if (seen == null) {
      return checked.remark();
    }
    if (checked.expectation() instanceof Expectation.Counter) {
      return Numbers.exact(seen.ratio());
    }
    if (checked.expectation() instanceof Expectation.Limit limit) {
      return Wording.join("; ", Numbers.withInterval(seen, limit.metric()), checked.remark());
    }
    String range =
        Wording.tooWide(seen) ? Wording.TOO_WIDE : Wording.between(seen.low(), seen.high());
    return Wording.join("; ", Numbers.times(seen.ratio()) + " (" + range + ")", checked.remark());
  }
}
