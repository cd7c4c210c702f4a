package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.ErrorComparison;
import dev.shardbench.reports.verdict.ErrorRate;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words for failed calls, lost nodes and missing writes. */
public final class ErrorWording {
  private static final Map<Problem.Kind, String> KINDS =
      Map.of(
          Problem.Kind.OVERLOADED, "rejected as overloaded",
          Problem.Kind.TIMED_OUT, "timed out",
          Problem.Kind.UNREACHABLE, "with no connection",
          Problem.Kind.PARTIAL, "lacking shards");

  private ErrorWording() {}

  /** Clauses to follow the name of a mix's variant. */
  static List<String> remarks(ComparisonSide mix) {
    List<String> remarks = new ArrayList<>();
    for (ErrorRate errors : mix.errors().filter(each -> each.failed() > 0).stream().toList()) {
      String kinds =
          errors.byKind().entrySet().stream()
              .map(
                  each ->
                      Numbers.exact(each.getValue())
                          + " "
                          + KINDS.getOrDefault(each.getKey(), "with another error"))
              .collect(Collectors.joining(", "));
      remarks.add("fails " + rate(errors) + " of its calls: " + kinds);
    }
    List<Timeline> timelines = mix.rounds().timelines();
    String rest = Wording.join("; ", recovery(mix, timelines), writes(timelines));
    return Stream.concat(remarks.stream(), Stream.of(rest).filter(text -> !text.isEmpty()))
        .toList();
  }

  private static String recovery(ComparisonSide mix, List<Timeline> timelines) {
    List<Timeline.Recovery> all =
        timelines.stream().flatMap(each -> Stream.ofNullable(each.recovery())).toList();
    if (all.isEmpty()) {
      return "";
    }
    IntSummaryStatistics shards =
        all.stream().mapToInt(Timeline.Recovery::shards).summaryStatistics();
    String lost =
        (shards.getMin() == shards.getMax() ? "" : shards.getMin() + " to ") + shards.getMax();
    return Wording.join(
        "; ",
        "loses " + lost + " of its shards' copies to the events",
        mix.rounds().slowestNanos().stream()
            .mapToObj(nanos -> "its slowest answer took " + Numbers.time(nanos))
            .findFirst()
            .orElse(""),
        mix.rounds().greenNanos().stream()
            .mapToObj(
                nanos -> "it is green at most " + Numbers.time(nanos) + " after the last event")
            .findFirst()
            .orElse("it is not green again while the node is down"));
  }

  private static String writes(List<Timeline> timelines) {
    long bulks = timelines.stream().mapToLong(Timeline::failedBulks).sum();
    Optional<Long> missing =
        timelines.stream()
            .flatMap(each -> Stream.ofNullable(each.missingWrites()))
            .reduce(Long::sum);
    return Wording.join(
        ", and ",
        bulks == 0 ? "" : "has " + Numbers.count((double) bulks, "failed bulk"),
        missing.map(count -> count == 0 ? "lacks no acknowledged write" : lacks(count)).orElse(""));
  }

  private static String lacks(long writes) {
    return "lacks " + Numbers.count((double) writes, "acknowledged write");
  }

  /** Such as "2.03% (1.81% to 2.27%)". */
  public static String rate(ErrorRate errors) {
    return Numbers.withInterval(errors.share(), Metric.ERROR_RATE);
  }

  /** What follows the variant's name, where errors decide. */
  static String against(ErrorComparison errors, String baseline) {
    if (errors.differsInMissingWrites()) {
      return errors.variant().missingWrites() > 0
          ? lacks(errors.variant().missingWrites()) + ", and " + baseline + " none"
          : "lacks no acknowledged write, and "
              + baseline
              + " "
              + lacks(errors.baseline().missingWrites());
    }
    return "fails "
        + rate(errors.variant())
        + " of its calls, and "
        + baseline
        + " "
        + rate(errors.baseline());
  }
}
