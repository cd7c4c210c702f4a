package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.IndexNames;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One call that reads, as it was sent.
 *
 * @param parts its {@code body}, its URL's {@code params} and the {@code id} of a get, as far as it
 *     has them
 * @param found whether it found a document; null if the log does not say
 */
record LoggedCall(
    String endpoint, Indices indices, ObjectNode parts, @Nullable Boolean found, Loss loss) {
  static final String SEARCH = "_search";

  /**
   * The indices that a log gives for a call.
   *
   * @param names joined by commas; empty if the log does not say
   * @param wholeSeries whether each dated or rolled-over index among them stands for its whole
   *     series
   */
  record Indices(String names, boolean wholeSeries) {
    List<String> list() {
      return List.of(names.split(",", -1));
    }

    /** The same for all indices of a series. */
    String folded() {
      return list().stream()
          .map(IndexNames::folded)
          .distinct()
          .sorted()
          .collect(Collectors.joining(","));
    }
  }

  /** What the shards' lines of a search leave open. */
  enum Loss {
    NOTHING,
    /** A range covered or missed all shards. The search gives the same answer without it. */
    CLAUSE,
    /** Its {@code size} or {@code track_total_hits} may be the server's. */
    SIZE,
    /** A range covered some indices and missed the others, so the search cannot be sent again. */
    BOUNDS
  }

  /** What readers hand their findings to. */
  interface Sink {
    /** {@code millis} has when it was made, as far as the log says; 0 is no time. */
    void add(LoggedCall call, int times, List<Long> millis);

    /**
     * Counts searches that cannot be replayed. The cause follows their number in the report, and
     * quotes nothing.
     */
    void drop(String cause, double searches);

    /** Counts what is no search of a user's. */
    void skip(Skipped kind);

    /** Takes a sentence for the report on what this kind of log lacks. */
    void note(String limit);
  }

  enum Skipped {
    CUT("cut short or damaged"),
    NOT_UTF_8("not in UTF-8"),
    FOREIGN("of another kind"),
    WRITE("writes, which are never sent"),
    FOLLOW_UP("follow-ups of another search"),
    SAMPLING("of Shardbench's own sampling");

    final String words;

    Skipped(String words) {
      this.words = words;
    }
  }
}
