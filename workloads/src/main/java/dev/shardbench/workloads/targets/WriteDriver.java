package dev.shardbench.workloads.targets;

import java.time.Duration;
import java.util.Optional;

/**
 * Gives each block a fresh copy of a variant's loaded indices, and the same bulks to write to it.
 */
public interface WriteDriver {
  /** The server's time in each, since the copy was made. */
  record Statistics(long mergeNanos, long refreshNanos) {}

  /** A call that fails is a {@link CallException}. Closing it deletes it. */
  interface Copy extends AutoCloseable {
    /** Searches this copy. */
    Deployment deployment();

    /**
     * Sends one of the plan's bulks, from any thread.
     *
     * @param untilVisible whether to return only once a scheduled refresh has made it searchable
     */
    void write(int bulk, boolean untilVisible);

    /** Refreshes, lets merges finish, and checks the count of the documents. */
    Statistics settle();

    @Override
    void close();
  }

  WritePlan plan();

  /** Empty if the written index is never refreshed by itself. */
  Optional<Duration> refreshInterval();

  Copy copy();
}
