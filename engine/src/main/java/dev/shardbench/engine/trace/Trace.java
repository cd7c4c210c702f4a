package dev.shardbench.engine.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What one search did. Threads may share it; each call takes a lock, so record once per segment or
 * shard, never per document. Counters and paths repeat exactly from call to call; phases do not.
 */
public final class Trace {
  public static final String SHARDS_SEARCHED = "shards_searched";
  public static final String DOCUMENTS_VISITED = "documents_visited";

  private static final Comparator<PathDecision> NOTE_ORDER =
      Comparator.comparing(PathDecision::subject)
          .thenComparing(PathDecision::path)
          .thenComparing(note -> Objects.toString(note.declinedBecause(), ""));

  private final Map<String, Long> counters = new TreeMap<>();
  private final Map<String, Long> phases = new TreeMap<>();
  private final List<PathDecision> notes = new ArrayList<>();

  public synchronized void count(String counter, long amount) {
    counters.merge(counter, amount, Long::sum);
  }

  /** Adds the time since {@code startNanos}, a reading of {@link System#nanoTime}, to a phase. */
  public synchronized void timeSince(String phase, long startNanos) {
    phases.merge(phase, System.nanoTime() - startNanos, Long::sum);
  }

  public synchronized void taken(String subject, String path, int segments) {
    notes.add(new PathDecision(subject, path, null, segments));
  }

  public synchronized void declined(String subject, String path, String reason, int segments) {
    notes.add(new PathDecision(subject, path, reason, segments));
  }

  /** The counter's value, which is 0 if nothing was counted. */
  public synchronized long counter(String counter) {
    return counters.getOrDefault(counter, 0L);
  }

  public synchronized Map<String, Long> counters() {
    return new TreeMap<>(counters);
  }

  public synchronized Map<String, Long> phaseNanos() {
    return new TreeMap<>(phases);
  }

  /** The notes in a fixed order, with the segments of like notes added up. */
  public synchronized List<PathDecision> paths() {
    Map<PathDecision, PathDecision> merged = new TreeMap<>(NOTE_ORDER);
    notes.forEach(note -> merged.merge(note, note, PathDecision::plus));
    return new ArrayList<>(merged.values());
  }
}
