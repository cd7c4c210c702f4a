package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.run.TotalRatio;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.verdict.Candidate;
import dev.shardbench.reports.verdict.JudgedAdvice;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the command advise adds to a decision: the changes, how to make them, and what else was
 * tried.
 */
public record AdviceWording(JudgedAdvice judged) {
  private static final int MAX_NAMED = 3;

  /** Rows under headings. {@code numeric} picks the columns that hold numbers. */
  public record Table(
      String caption, List<String> head, List<List<String>> rows, IntPredicate numeric) {}

  /**
   * One change, for whoever makes it.
   *
   * @param code its diff and its checks, which may hold values from the searches
   */
  public record Detail(String heading, List<String> notes, List<String> code) {}

  public static Optional<AdviceWording> of(JudgedRun run, JudgedExperiment experiment) {
    return JudgedAdvice.of(run, experiment).map(AdviceWording::new);
  }

  private Advice advice() {
    return judged.advice();
  }

  /** The sentence that ends the advice; empty if there is nothing to change. */
  public String headline() {
    List<Advice.Change> changes = judged.changes();
    Candidate best = judged.best().orElse(null);
    if (best == null || changes.isEmpty()) {
      return "";
    }
    boolean one = changes.size() == 1;
    String verb =
        judged.decision().recommended().isEmpty() ? " may make" : one ? " makes" : " make";
    boolean reindex = changes.stream().anyMatch(each -> each.cost().reindex());
    TotalRatio rewrites = advice().rewritesAlone();
    return (one ? "This change" : "These " + changes.size() + " changes")
        + Wording.withRange(
            verb + " your searches " + Wording.factor(best.total()) + " faster", best.total())
        + ", with answers equal on "
        + Numbers.count(judged.equalCalls(), "call")
        + (reindex ? ", for " + amount(judged.disk(), "disk") + "." : ", and with no reindex.")
        + (reindex && rewrites != null
            ? " The rewrites alone, with no reindex: " + gain(rewrites) + "."
            : "");
  }

  /** The recommended changes. */
  public Table changes() {
    return changes("Changes, each on top of those above it", judged.changes());
  }

  /** The same for a screen, where a change's text and its cost would not fit side by side. */
  List<String> changeSentences() {
    return judged.changes().stream()
        .map(
            each ->
                String.format(
                    Locale.ROOT,
                    "%s: %s on %s, which %s in all; %s",
                    each.text(),
                    gain(each.ratio()),
                    some(each.requests()),
                    saving(each),
                    cost(each.cost())))
        .toList();
  }

  public Table apart() {
    return changes("Not recommended, but worth a look", advice().apart());
  }

  private static Table changes(String caption, List<Advice.Change> changes) {
    return new Table(
        caption,
        List.of("Change", "Requests", "Those requests", "Total time", "Cost"),
        changes.stream()
            .map(
                each ->
                    List.of(
                        each.text(),
                        some(each.requests()),
                        gain(each.ratio()),
                        saving(each),
                        cost(each.cost())))
            .toList(),
        column -> false);
  }

  /** What is still slow, and what else was tried. */
  public List<Table> others() {
    Map<List<String>, List<String>> rejected = new LinkedHashMap<>();
    advice()
        .rejected()
        .forEach(
            each ->
                rejected
                    .computeIfAbsent(List.of(each.text(), each.outcome()), any -> new ArrayList<>())
                    .addAll(each.requests()));
    return Stream.of(
            new Table(
                "Still costly",
                List.of("Request", "Of the time left", "Most of it is in"),
                advice().costly().stream()
                    .map(
                        each ->
                            List.of(
                                each.request(),
                                Numbers.share(each.share()),
                                each.part().isEmpty() ? Numbers.NONE : each.part()))
                    .toList(),
                column -> column == 1),
            new Table(
                "All layouts",
                List.of("Layout", "Skew", "Builds", "Against the leader", "Outcome"),
                advice().layouts().stream().map(AdviceWording::row).toList(),
                column -> column >= 1 && column <= 3),
            new Table(
                "Other changes",
                List.of("Change", "Requests", "Outcome"),
                rejected.entrySet().stream()
                    .map(
                        each ->
                            List.of(
                                each.getKey().get(0), some(each.getValue()), each.getKey().get(1)))
                    .toList(),
                column -> false))
        .filter(table -> !table.rows().isEmpty())
        .toList();
  }

  public static List<Detail> details(List<Advice.Change> changes) {
    List<Detail> details = new ArrayList<>();
    for (Advice.Change each : changes) {
      List<String> notes = new ArrayList<>(List.of(each.reason()));
      List<String> code = new ArrayList<>(each.diff());
      for (Advice.Condition condition : each.conditions()) {
        notes.add(
            "It needs that "
                + condition.text()
                + (condition.shown()
                    ? ". That holds of all the data."
                    : ". Only a sample was seen, so check that this counts 0:"));
        code.addAll(0, condition.shown() ? List.of() : condition.check().lines().toList());
      }
      details.add(new Detail(each.text() + " (" + each.rule() + ")", notes, code));
    }
    return details;
  }

  private static String some(List<String> requests) {
    return requests.size() <= MAX_NAMED
        ? String.join(", ", requests)
        : Numbers.count(requests.size(), "request");
  }

  private static String saving(Advice.Change change) {
    return perhaps(change.ratio())
        + (change.saves() < 0 ? "adds " : "saves ")
        + Numbers.share(Math.abs(change.saves()));
  }

  private static String perhaps(@Nullable TotalRatio time) {
    return time == null || interval(time).holds(1) ? "perhaps " : "";
  }

  static RatioInterval interval(TotalRatio time) {
    return new RatioInterval(time.ratio(), time.low(), time.high());
  }

  private static String gain(@Nullable TotalRatio time) {
    if (time == null) {
      return Numbers.NONE;
    }
    boolean faster = time.ratio() <= 1;
    String range =
        Wording.tooWide(interval(time))
            ? Wording.TOO_WIDE
            : faster
                ? Wording.between(1 / time.high(), 1 / time.low())
                : Wording.between(time.low(), time.high());
    return perhaps(time)
        + (faster
            ? Numbers.times(1 / time.ratio()) + " faster ("
            : Numbers.times(time.ratio()) + " slower (")
        + range
        + ")";
  }

  private static String cost(Advice.Cost cost) {
    return cost.reindex()
        ? Wording.join(
            ", ", "a reindex", amount(cost.disk(), "disk"), indexing(cost.indexing()), cost.other())
        : "no reindex";
  }

  /** To the nearest 10%, since it is from one index build of each side. */
  private static String indexing(@Nullable Double ratio) {
    return ratio == null ? "" : "about " + amount(Math.rint(10 * ratio) / 10, "indexing time");
  }

  /** Such as "12% more disk". */
  private static String amount(double ratio, String noun) {
    double percent = Math.rint(100 * (ratio - 1));
    return percent == 0
        ? "the same " + noun
        : Numbers.exact(Math.abs(percent)) + (percent > 0 ? "% more " : "% less ") + noun;
  }

  private static List<String> row(Advice.Layout layout) {
    String skew = layout.skew() == null ? Numbers.NONE : Numbers.times(layout.skew());
    String builds = layout.loads() == 0 ? Numbers.NONE : Numbers.exact(layout.loads());
    String behind = layout.behind() == null ? Numbers.NONE : Numbers.change(layout.behind());
    return List.of(layout.name(), skew, builds, behind, layout.outcome());
  }

  /** The best variant, if it is a layout and no more. */
  private Optional<Advice.Layout> layout() {
    return judged
        .best()
        .flatMap(
            best ->
                advice().layouts().stream()
                    .filter(each -> each.name().equals(best.variant().name()))
                    .findFirst())
        .filter(each -> !each.definition().isEmpty());
  }

  /** What introduces the {@link #calls}; empty if there are none. */
  public String heading() {
    return layout()
        .map(
            best ->
                judged.decision().recommended().isPresent()
                    ? "To set up " + best.name() + ", beside your mapping:"
                    : best.name()
                        + " looks best, but is not shown to be. To set it up, beside your mapping:")
        .orElse("");
  }

  /** For Kibana's console. */
  public String calls() {
    return layout().stream()
        .flatMap(each -> each.definition().entrySet().stream())
        .map(index -> "PUT /" + index.getKey() + "\n" + index.getValue())
        .collect(Collectors.joining("\n"));
  }
}
