package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.statistics.ShareInterval;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The calls of a side that failed, where the experiment counts them.
 *
 * @param share of all its calls, with its interval
 * @param byKind of a mix; otherwise empty
 * @param missingWrites acknowledged ones that its index lacked after a block
 */
public record ErrorRate(
    long failed,
    int rounds,
    RatioInterval share,
    Map<Problem.Kind, Long> byKind,
    long missingWrites) {
  private static final double CONFIDENCE = 0.95;

  /** Measuring until settled looks after each round. */
  private static final double CONFIDENCE_WHEN_WATCHED = 0.99;

  static Optional<ErrorRate> of(List<Sample> samples, Stopping stopping) {
    List<Sample> counted =
        samples.stream()
            .filter(
                each ->
                    each.outcome().counts()
                        && each.failed().isPresent()
                        && each.calls() + each.failed().getAsLong() > 0)
            .toList();
    if (counted.isEmpty()) {
      return Optional.empty();
    }
    List<ShareInterval.Count> rounds =
        counted.stream()
            .map(
                each ->
                    new ShareInterval.Count(
                        each.failed().orElseThrow(), each.calls() + each.failed().orElseThrow()))
            .toList();
    List<Timeline> timelines =
        counted.stream().flatMap(each -> Stream.ofNullable(each.timeline())).toList();
    Map<Problem.Kind, Long> byKind = new EnumMap<>(Problem.Kind.class);
    timelines.stream()
        .flatMap(each -> each.intervals().stream())
        .forEach(
            each -> each.errors().forEach((kind, count) -> byKind.merge(kind, count, Long::sum)));
    return Optional.of(
        new ErrorRate(
            rounds.stream().mapToLong(ShareInterval.Count::failed).sum(),
            rounds.size(),
            ShareInterval.of(
                rounds,
                stopping.rule() == Stopping.Rule.UNTIL_SETTLED
                    ? CONFIDENCE_WHEN_WATCHED
                    : CONFIDENCE),
            byKind,
            timelines.stream()
                .mapToLong(each -> requireNonNullElse(each.missingWrites(), 0L))
                .sum()));
  }
}
