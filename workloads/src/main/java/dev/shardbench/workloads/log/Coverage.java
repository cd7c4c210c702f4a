package dev.shardbench.workloads.log;

import dev.shardbench.datasets.IndexNames;
import dev.shardbench.workloads.log.LoggedCall.Skipped;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Says what became of a log's searches, without quoting a value. */
final class Coverage {
  private static final int INDICES_SHOWN = 5;

  private final TrafficLog log;
  private final Map<String, Double> dropped;

  /** By the index that is searched, the other names that the log has for it. */
  private final Map<String, Set<String>> renamed = new TreeMap<>();

  private int shapes;
  private double covered;

  Coverage(TrafficLog log) {
    this.log = log;
    dropped = new TreeMap<>(log.dropped);
  }

  void drop(String cause, double searches) {
    dropped.merge(cause, searches, Double::sum);
  }

  void replay(double searches, List<Shape.Row> rows, String index) {
    shapes++;
    covered += searches;
    for (Shape.Row row : rows) {
      LoggedCall.Indices logged = row.indices();
      if (!logged.names().isEmpty() && !logged.names().equals(index)) {
        renamed.computeIfAbsent(index, any -> new TreeSet<>()).addAll(logged.list());
      }
    }
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (shapes > 0) {
      double all = covered + dropped.values().stream().mapToDouble(each -> each).sum();
      String subject = shapes == 1 ? "shape covers" : shapes + " shapes cover";
      String percent = number(Math.floor(1000 * covered / all + 1e-6) / 10);
      notes.add(
          "The "
              + subject
              + " "
              + percent
              + "% of the log's searches: "
              + number(covered)
              + " of "
              + number(all)
              + ".");
    }
    list(
        "Searches that were dropped",
        dropped,
        (cause, count) -> number(count) + " " + cause,
        notes);
    list(
        "Entries that were passed over",
        log.skipped,
        (kind, count) -> number((double) count) + " " + kind.words,
        notes);
    list(
        "Indices that were renamed",
        renamed,
        (index, names) -> inShort(names) + " to " + index,
        notes);
    if (shapes > 0) {
      notes.addAll(log.limits);
    }
    return notes;
  }

  /** For a log with no search to replay. */
  String whyNothing() {
    String problem = ("the log has no search to replay. " + String.join(" ", notes())).strip();
    if (!log.shapes.isEmpty()) {
      List<String> shown =
          log.shapes.stream()
              .map(shape -> shape.key.index())
              .filter(name -> !name.isEmpty())
              .distinct()
              .limit(INDICES_SHOWN)
              .toList();
      return problem
          + (shown.isEmpty() ? "" : " Its indices are " + String.join(", ", shown) + ".")
          + " Say where its searches go with 'index'";
    }
    if (log.skipped.containsKey(Skipped.NOT_UTF_8)) {
      return problem + " Save it as UTF-8; Windows tools often write UTF-16";
    }
    if (log.limits.contains(AuditReader.NEEDS)) {
      return problem + " " + AuditReader.NEEDS;
    }
    return problem
        + (log.skipped.containsKey(Skipped.CUT)
            ? " A log holds one search on each line, so JSON must not be indented"
            : "");
  }

  private static <K, V> void list(
      String title, Map<K, V> items, BiFunction<K, V, String> words, List<String> notes) {
    if (!items.isEmpty()) {
      notes.add(
          items.entrySet().stream()
              .map(each -> words.apply(each.getKey(), each.getValue()))
              .collect(Collectors.joining("; ", title + ": ", ".")));
    }
  }

  /** Gives the first and the last index of each series. */
  private static String inShort(Set<String> sorted) {
    return sorted.stream()
        .collect(Collectors.groupingBy(IndexNames::folded, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(
            series ->
                series.get(0) + (series.size() == 1 ? "" : " … " + series.get(series.size() - 1)))
        .collect(Collectors.joining(", "));
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%,.1f", value).replaceFirst("\\.0$", "");
  }
}
