package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.statistics.ChangePoints;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One comparison over past runs.
 *
 * @param byRun by the position of each run that has it
 * @param changes by position, what that run did not share with the one before it
 */
public record RatioHistory(
    SortedMap<Integer, Comparison> byRun, SortedMap<Integer, List<String>> changes) {
  /** For a whole history, however many ratios it has. */
  private static final double ALPHA = 0.05;

  /** A smaller change is not worth a reader's time, however sure it is. */
  private static final double MIN_CHANGE = Math.log(1.02);

  /** A 95% interval reaches about so many standard errors to each side. */
  private static final double ERRORS_IN_HALF_WIDTH = 2;

  /**
   * A step between two runs, or a drift over those from one to the other, with the metric's ratio
   * on either side.
   */
  public record Move(
      RatioHistory history, boolean drift, int first, int last, double before, double after) {
    public double ratio() {
      return after / before;
    }

    public boolean isWorse() {
      return after > before != (history.latest().metric().unit() == Metric.Unit.PER_SECOND);
    }

    /** What of the experiment changed meanwhile. */
    public List<String> changes() {
      return history.changes.subMap(first + 1, last + 1).values().stream()
          .flatMap(List::stream)
          .distinct()
          .toList();
    }
  }

  public static List<RatioHistory> all(List<JudgedRun> runs) {
    Map<List<?>, RatioHistory> all = new LinkedHashMap<>();
    for (int position = 0; position < runs.size(); position++) {
      for (Comparison each : runs.get(position).comparisons()) {
        List<?> key = List.of(each.variant().caseName(), each.baseline().name(), each.metric());
        RatioHistory history =
            all.computeIfAbsent(key, any -> new RatioHistory(new TreeMap<>(), new TreeMap<>()));
        if (!history.byRun.isEmpty()) {
          List<String> changed = changes(history.latest(), each);
          if (!Objects.equals(
              runs.get(history.byRun.lastKey()).run().machine(),
              runs.get(position).run().machine())) {
            changed.add("the machine");
          }
          history.changes.put(position, changed);
        }
        history.byRun.put(position, each);
      }
    }
    return List.copyOf(all.values());
  }

  private static List<String> changes(Comparison before, Comparison after) {
    Map<String, Function<ComparisonSide, ?>> parts = new LinkedHashMap<>();
    parts.put("the data", side -> side.experiment().data());
    parts.put("the request", side -> side.measurement().request());
    parts.put("the load", ComparisonSide::workload);
    parts.put("a version", side -> side.variantRun().system());
    parts.put("a server", side -> side.variantRun().host());
    parts.put("a variant's settings", RatioHistory::settings);
    List<String> changed = new ArrayList<>();
    for (Map.Entry<String, Function<ComparisonSide, ?>> part : parts.entrySet()) {
      List<?> earlier = before.sides().stream().map(part.getValue()).toList();
      if (!earlier.equals(after.sides().stream().map(part.getValue()).toList())) {
        changed.add(part.getKey());
      }
    }
    return changed;
  }

  private static List<?> settings(ComparisonSide side) {
    VariantRun variant = side.variantRun();
    return List.of(variant.conditions(), variant.definitions(), side.experiment().caches());
  }

  public Comparison latest() {
    return requireNonNull(byRun.get(byRun.lastKey()));
  }

  /**
   * The positions of the runs that can show a change: no quick or unfinished ones, and none without
   * a ratio.
   */
  private List<Integer> judged() {
    return byRun.keySet().stream()
        .filter(position -> outcome(position).interval() != null)
        .filter(position -> !outcome(position).settings().quick())
        .filter(position -> !outcome(position).settings().unfinished())
        .toList();
  }

  private ComparisonOutcome outcome(int position) {
    return requireNonNull(byRun.get(position)).outcome();
  }

  /** How many have enough runs to show a change. */
  public static long series(List<RatioHistory> all) {
    return all.stream().filter(each -> each.judged().size() > 1).count();
  }

  /** The largest first. */
  public static List<Move> moves(List<RatioHistory> all) {
    double alpha = ALPHA / Math.max(1, series(all));
    return all.stream()
        .flatMap(each -> each.moves(alpha))
        .sorted(Comparator.comparingDouble(move -> -Math.abs(Math.log(move.ratio()))))
        .toList();
  }

  private Stream<Move> moves(double alpha) {
    List<Integer> positions = judged();
    double[] logRatios = new double[positions.size()];
    double[] errors = new double[positions.size()];
    for (int i = 0; i < positions.size(); i++) {
      RatioInterval interval = outcome(positions.get(i)).ofMetric().orElseThrow();
      logRatios[i] = Math.log(interval.ratio());
      errors[i] = interval.halfWidth() / ERRORS_IN_HALF_WIDTH;
    }
    return ChangePoints.find(logRatios, errors, alpha).stream()
        .filter(change -> Math.abs(change.after() - change.before()) >= MIN_CHANGE)
        .map(change -> move(change, positions));
  }

  private Move move(ChangePoints.Change change, List<Integer> positions) {
    int first = positions.get(change.first());
    int last = positions.get(change.last());
    return new Move(
        this, change.drift(), first, last, Math.exp(change.before()), Math.exp(change.after()));
  }
}
