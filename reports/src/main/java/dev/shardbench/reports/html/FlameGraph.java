package dev.shardbench.reports.html;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.StackProfile;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonSide;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The stacks of a comparison's slower side, with each frame coloured by how its time differs on the
 * other.
 */
record FlameGraph(
    ComparisonSide drawn, ComparisonSide other, StackProfile stacks, StackProfile otherStacks) {
  private static final int MAX_METHODS = 12;

  /** A frame whose one callee takes this share of it adds a row and says nothing. */
  private static final double PASS_THROUGH = 0.98;

  /** A box, placed in percent of the width and in rows. {@code tone} names its colour. */
  record Box(String method, String title, String position, String tone) {}

  static Optional<FlameGraph> of(Comparison comparison) {
    boolean slower = comparison.outcome().logRatio() >= 0;
    ComparisonSide drawn = slower ? comparison.variant() : comparison.baseline();
    ComparisonSide other = slower ? comparison.baseline() : comparison.variant();
    StackProfile stacks = drawn.measurement().explanation().stacks();
    StackProfile otherStacks = other.measurement().explanation().stacks();
    return stacks == null
            || otherStacks == null
            || stacks.frames().isEmpty()
            || !comparison.verdict().hasValidTimes()
        ? Optional.empty()
        : Optional.of(new FlameGraph(drawn, other, stacks, otherStacks));
  }

  /** Each frame's path from its thread's first method. */
  private static List<List<String>> paths(StackProfile profile) {
    List<String> path = new ArrayList<>();
    List<List<String>> paths = new ArrayList<>();
    for (StackProfile.Frame frame : profile.frames()) {
      path.subList(frame.depth(), path.size()).clear();
      path.add(frame.method());
      paths.add(List.copyOf(path));
    }
    return paths;
  }

  /** The boxes of each row, from the callers down. */
  List<List<Box>> rows() {
    Map<List<String>, Double> before = new HashMap<>();
    List<List<String>> otherPaths = paths(otherStacks);
    IntStream.range(0, otherPaths.size())
        .forEach(i -> before.put(otherPaths.get(i), otherStacks.frames().get(i).nanos()));
    List<StackProfile.Frame> frames = stacks.frames();
    List<List<String>> paths = paths(stacks);
    double total =
        frames.stream()
            .filter(frame -> frame.depth() == 0)
            .mapToDouble(StackProfile.Frame::nanos)
            .sum();
    List<List<Box>> rows = new ArrayList<>();
    // By depth: where the next frame starts, and in which row.
    double[] left = new double[frames.size() + 1];
    int[] row = new int[frames.size() + 1];
    for (int i = 0; i < frames.size(); i++) {
      StackProfile.Frame frame = frames.get(i);
      int depth = frame.depth();
      boolean skipped =
          i + 1 < frames.size()
              && frames.get(i + 1).depth() > depth
              && frames.get(i + 1).nanos() >= PASS_THROUGH * frame.nanos();
      if (!skipped) {
        if (rows.size() == row[depth]) {
          rows.add(new ArrayList<>());
        }
        double otherNanos = before.getOrDefault(paths.get(i), 0.0);
        Box box = box(frame, otherNanos, left[depth] / total, frame.nanos() / total);
        rows.get(row[depth]).add(box);
      }
      left[depth + 1] = left[depth];
      row[depth + 1] = row[depth] + (skipped ? 0 : 1);
      left[depth] += frame.nanos();
    }
    return rows;
  }

  private Box box(StackProfile.Frame frame, double otherNanos, double left, double width) {
    double ratio = otherNanos / frame.nanos();
    String ours = Numbers.time(frame.nanos()) + " a call in " + drawn.name();
    String theirs =
        (otherNanos == 0 ? "hardly any" : Numbers.time(otherNanos)) + " in " + other.name();
    return new Box(
        frame.method(),
        frame.method() + ": " + ours + ", and " + theirs,
        String.format(Locale.ROOT, "left:%.2f%%;width:%.2f%%", 100 * left, 100 * width),
        ratio < 0.4 ? "much-more" : ratio < 0.8 ? "more" : ratio > 1.25 ? "less" : "same");
  }

  /** By the time in the methods themselves. */
  HtmlTable methods() {
    Map<String, Double> change = new TreeMap<>(stacks.methodNanos());
    otherStacks.methodNanos().forEach((method, nanos) -> change.merge(method, -nanos, Double::sum));
    List<Map.Entry<String, Double>> most =
        change.entrySet().stream()
            .sorted(Comparator.comparingDouble(each -> -Math.abs(each.getValue())))
            .limit(MAX_METHODS)
            .toList();
    DoubleStream sizes = most.stream().mapToDouble(each -> Math.abs(each.getValue()));
    DoubleFunction<String> time = Numbers.inOneUnit(sizes, Metric.Unit.NANOSECONDS);
    List<List<String>> rows = new ArrayList<>();
    for (Map.Entry<String, Double> each : most) {
      String method = each.getKey();
      String ours = time.apply(stacks.methodNanos().getOrDefault(method, Double.NaN));
      String theirs = time.apply(otherStacks.methodNanos().getOrDefault(method, Double.NaN));
      String sign = each.getValue() < 0 ? "−" : "+";
      rows.add(List.of(method, ours, theirs, sign + time.apply(Math.abs(each.getValue()))));
    }
    List<String> head =
        List.of("The methods that changed most", drawn.name(), other.name(), "Difference");
    return HtmlTable.of(head, rows, column -> column > 0);
  }
}
