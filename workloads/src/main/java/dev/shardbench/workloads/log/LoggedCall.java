package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * One call that reads, as a log has it.
 *
 * @param index its names joined by commas; empty if the log does not say
 * @param parts its {@code body}, its URL's {@code params} and the {@code id} of a get, as far as it
 *     has them
 * @param weight the part of a search that its line stands for
 */
record LoggedCall(Source source, String endpoint, String index, ObjectNode parts, double weight) {
  static final String SEARCH = "_search";

  enum Source {
    /** A shard's slow log, which prints a search after that shard has rewritten it. */
    SHARD,
    /** A slow log with one line for each search. */
    COORDINATOR,
    /** Anything that has the body as it was sent. */
    CLIENT
  }

  /** What readers hand their findings to. */
  interface Sink {
    void add(LoggedCall call);

    /**
     * Counts searches that cannot be replayed. The cause follows their number in the report, and
     * quotes nothing.
     */
    void drop(String cause, double searches);

    /** Counts a line or an entry that is no search. */
    void skip(Skipped kind);
  }

  enum Skipped {
    CUT("cut short or damaged"),
    FOREIGN("of another kind"),
    WRITE("writes, which are never sent");

    final String words;

    Skipped(String words) {
      this.words = words;
    }
  }
}
