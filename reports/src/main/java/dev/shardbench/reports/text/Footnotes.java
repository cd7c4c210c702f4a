package dev.shardbench.reports.text;

import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The long caveats that many of an experiment's comparisons share, each printed once. */
public record Footnotes(List<String> notes) {
  private static final int MIN_USES = 3;
  private static final int MIN_LENGTH = 40;

  public static Footnotes of(JudgedExperiment experiment) {
    List<String> all =
        experiment.comparisons().stream().flatMap(each -> Reasons.caveats(each).stream()).toList();
    Predicate<String> isShared =
        note -> note.length() >= MIN_LENGTH && Collections.frequency(all, note) >= MIN_USES;
    return new Footnotes(all.stream().distinct().filter(isShared).toList());
  }

  /** A comparison's caveats, with the shared ones as references. */
  public String beside(Comparison comparison) {
    return Reasons.caveats(comparison).stream()
        .map(note -> notes.contains(note) ? "see note " + (notes.indexOf(note) + 1) : note)
        .collect(Collectors.joining("; "));
  }

  public List<String> lines() {
    return notes.stream().map(note -> "Note " + (notes.indexOf(note) + 1) + ": " + note).toList();
  }
}
