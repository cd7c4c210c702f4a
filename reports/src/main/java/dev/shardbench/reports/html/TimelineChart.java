package dev.shardbench.reports.html;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.NodeEvent;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.reports.run.Timeline.Statistic;
import dev.shardbench.reports.text.LoadWording;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.Moment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One variant's blocks end to end, with a row for each quantity over one axis of time. A row has
 * the same scale for all variants.
 *
 * @param marks the starts of blocks, and the events
 */
record TimelineChart(
    String variant,
    String note,
    List<Row> rows,
    List<Mark> marks,
    List<Mark> ticks,
    HtmlTable table) {
  /** More would be narrower than a phone's pixels. A longer block is still shown whole. */
  private static final int MAX_MOMENTS = 120;

  private static final int MAX_TICKS = 6;
  private static final int MAX_TABLE_ROWS = 10;

  /**
   * {@code path} is an SVG path in a square of 100, and {@code top} the value at its upper edge.
   */
  record Row(String label, String top, String style, String path) {}

  /** {@code left} is a share of the width, as CSS writes it. */
  record Mark(String left, String text) {}

  private record Quantity(
      String label,
      String style,
      ToDoubleFunction<Moment> value,
      DoubleFunction<String> format,
      double lowestTop) {
    static Quantity ofServer(Statistic statistic, DoubleFunction<String> format, double lowestTop) {
      return new Quantity(
          Wording.heading(LoadWording.name(statistic)),
          "server",
          each -> each.value(statistic),
          format,
          lowestTop);
    }
  }

  private static String eachSecond(double share) {
    return Numbers.time(1e9 * share) + "/s";
  }

  private static final List<Quantity> QUANTITIES =
      List.of(
          new Quantity("Slowest answer", "latency", each -> each.nanosAt(100), Numbers::time, 0),
          new Quantity("Median latency", "latency", each -> each.nanosAt(50), Numbers::time, 0),
          new Quantity("Answered calls", "calls", Moment::answeredRate, Numbers::rate, 1),
          new Quantity("Failed calls", "errors", Moment::failedRate, Numbers::rate, 1),
          Quantity.ofServer(Statistic.COLLECTIONS, TimelineChart::eachSecond, 0.01),
          Quantity.ofServer(Statistic.MERGES, TimelineChart::eachSecond, 0.01),
          Quantity.ofServer(Statistic.REFRESHES, TimelineChart::eachSecond, 0.01),
          Quantity.ofServer(Statistic.QUEUE, value -> Numbers.exact(Math.rint(value)), 1),
          Quantity.ofServer(
              Statistic.PROCESSORS, value -> Numbers.exact(Math.rint(100 * value) / 100), 0.1));

  /** For the mixes of one point. */
  static List<TimelineChart> all(List<ComparisonSide> sides) {
    IdentityHashMap<ComparisonSide, List<Moment>> shown = new IdentityHashMap<>();
    sides.stream()
        .filter(ComparisonSide::isMix)
        .forEach(side -> shown.put(side, aroundTheSlowest(Moment.all(side))));
    Map<Quantity, Double> tops = new LinkedHashMap<>();
    for (Quantity each : QUANTITIES) {
      shown.values().stream()
          .flatMap(List::stream)
          .mapToDouble(each.value())
          .filter(Double::isFinite)
          .max()
          .ifPresent(top -> tops.put(each, Math.max(each.lowestTop(), top)));
    }
    return sides.stream()
        .filter(side -> !shown.getOrDefault(side, List.of()).isEmpty())
        .map(side -> of(side, requireNonNull(shown.get(side)), tops))
        .toList();
  }

  /** Whole blocks. One with events says all that the others would. */
  private static List<Moment> aroundTheSlowest(List<Moment> all) {
    if (all.isEmpty()) {
      return all;
    }
    int slowest =
        Collections.max(all, Comparator.comparingLong(each -> each.slowestNanos())).block();
    int blocks = all.get(all.size() - 1).block();
    int count =
        all.stream().anyMatch(Moment::afterEvent)
            ? 1
            : Math.max(1, MAX_MOMENTS * blocks / all.size());
    int first = Math.max(1, Math.min(slowest - count / 2, blocks - count + 1));
    return all.stream()
        .filter(each -> each.block() >= first && each.block() < first + count)
        .toList();
  }

  private static TimelineChart of(
      ComparisonSide mix, List<Moment> moments, Map<Quantity, Double> tops) {
    double length = moments.stream().mapToDouble(Moment::seconds).sum();
    List<Row> rows = new ArrayList<>();
    tops.forEach(
        (each, top) ->
            rows.add(
                new Row(
                    each.label(),
                    each.format().apply(top),
                    each.style(),
                    path(moments, length, each.value(), top))));
    List<Timeline> timelines = mix.rounds().timelines();
    int first = moments.get(0).block();
    int last = moments.get(moments.size() - 1).block();
    List<Mark> marks = new ArrayList<>();
    double start = 0;
    for (Timeline block : timelines.subList(first - 1, last)) {
      marks.add(new Mark(share(start, length), ""));
      for (NodeEvent event :
          Optional.ofNullable(block.recovery()).map(Timeline.Recovery::events).orElse(List.of())) {
        marks.add(
            new Mark(
                share(start + event.atMillis() / 1000.0, length),
                event.action().key() + " " + event.node()));
      }
      start += block.lengthMillis() / 1000.0;
    }
    String blocks = first == last ? "Block " + first : "Blocks " + first + " to " + last;
    String which =
        last - first + 1 < timelines.size()
            ? " of " + timelines.size() + ", with the slowest answer"
            : "";
    String bars =
        "A bar has the calls that were due in "
            + Numbers.time(1e9 * moments.get(0).seconds())
            + ".";
    return new TimelineChart(
        mix.name() + Wording.at(mix.experiment()),
        blocks + which + (first == last ? ". " : ", end to end. ") + bars,
        rows,
        marks,
        ticks(length),
        table(moments, tops.keySet()));
  }

  private static String path(
      List<Moment> moments, double length, ToDoubleFunction<Moment> value, double top) {
    StringBuilder path = new StringBuilder("M0 100");
    double end = 0;
    for (Moment each : moments) {
      double height = value.applyAsDouble(each) / top;
      end += each.seconds();
      path.append(
          String.format(
              Locale.ROOT,
              "V%.1fH%.2f",
              Double.isFinite(height) ? 100 * (1 - height) : 100,
              100 * end / length));
    }
    return path + "V100Z";
  }

  private static List<Mark> ticks(double length) {
    double step =
        DoubleStream.iterate(0.1, power -> 10 * power)
            .flatMap(power -> DoubleStream.of(power, 2 * power, 5 * power))
            .filter(each -> length / each <= MAX_TICKS)
            .findFirst()
            .orElseThrow();
    return IntStream.iterate(0, i -> (i + 0.5) * step <= length, i -> i + 1)
        .mapToObj(i -> new Mark(share(i * step, length), Numbers.exact(i * step) + " s"))
        .toList();
  }

  private static String share(double seconds, double length) {
    return String.format(Locale.ROOT, "left:%.2f%%", 100 * seconds / length);
  }

  private static HtmlTable table(List<Moment> moments, Set<Quantity> quantities) {
    List<List<String>> rows =
        moments.stream()
            .sorted(Comparator.comparingLong(each -> -each.slowestNanos()))
            .limit(MAX_TABLE_ROWS)
            .map(
                moment ->
                    HtmlTable.row(
                        "Block "
                            + moment.block()
                            + ", "
                            + Numbers.exact(Math.rint(100 * moment.startSeconds()) / 100)
                            + " s",
                        List.copyOf(quantities),
                        each ->
                            Numbers.orNone(
                                DoubleStream.of(each.value().applyAsDouble(moment))
                                    .filter(Double::isFinite)
                                    .findFirst(),
                                each.format())))
            .toList();
    return HtmlTable.of(
        HtmlTable.row("From", List.copyOf(quantities), Quantity::label),
        rows,
        column -> column > 0);
  }
}
