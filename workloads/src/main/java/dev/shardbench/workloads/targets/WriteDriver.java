package dev.shardbench.workloads.targets;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives each block a fresh copy of a variant's loaded indices, and the same bulks to write to it.
 */
public interface WriteDriver {
  /**
   * The server's time in merges and refreshes, since the copy was made.
   *
   * @param missingWrites acknowledged ones that the index lacks; null if no event or failed bulk
   *     called for looking them up
   */
  record Statistics(long mergeNanos, long refreshNanos, @Nullable Long missingWrites) {}

  /** A call that fails is a {@link CallException}. Closing it deletes it. */
  interface Copy extends AutoCloseable {
    /** Searches this copy. */
    Deployment deployment();

    /**
     * Sends one of the plan's bulks, from any thread, and returns its nanoseconds.
     *
     * @param untilVisible whether to return only once a scheduled refresh has made it searchable
     */
    long write(int bulk, boolean untilVisible);

    /** Refreshes, lets merges finish, and checks the count of the documents. */
    Statistics finish();

    @Override
    default void close() {}
  }

  WritePlan plan();

  /** Empty if the written index is never refreshed by itself. */
  Optional<Duration> refreshInterval();

  /** For how long a block's writes and searches run before they are timed. */
  default Duration leadIn(Duration block) {
    return WritePlan.writingTime(block).minus(block);
  }

  Copy copy();

  /** For an experiment with no writes, whose blocks search the loaded indices themselves. */
  record None(Deployment deployment) implements WriteDriver, Copy {
    @Override
    public WritePlan plan() {
      return WritePlan.none("");
    }

    @Override
    public Optional<Duration> refreshInterval() {
      return Optional.empty();
    }

    @Override
    public Duration leadIn(Duration block) {
      return Duration.ZERO;
    }

    @Override
    public Copy copy() {
      return this;
    }

    @Override
    public long write(int bulk, boolean untilVisible) {
      throw new IllegalStateException("its plan has no bulks");
    }

    @Override
    public Statistics finish() {
      return new Statistics(0, 0, null);
    }
  }
}
