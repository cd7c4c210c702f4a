package dev.shardbench.workloads.targets;

import dev.shardbench.reports.run.PathNote;
import dev.shardbench.workloads.operation.Call;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends calls to one deployment. A call that gets no whole answer is a {@link CallException}. */
public interface Driver {
  /** The response to an untimed call, and what is known of how it was made. */
  record Reply(
      byte[] response,
      long nanos,
      Map<String, Long> counters,
      List<PathNote> paths,
      @Nullable Profile profile) {
    /** The counter of a response's length. */
    public static final String BYTES = "response_bytes";

    public Reply(byte[] response, long nanos, Map<String, Long> counters, List<PathNote> paths) {
      this(response, nanos, counters, paths, null);
    }
  }

  /** A server's own account of a call's time, in the terms of an {@link Explanation}. */
  record Profile(Map<String, Long> partNanos, Map<String, Long> shardNanos) {}

  /** Of one cache, so far. */
  record LookUps(long hits, long misses) {}

  /** For untimed calls. */
  interface Session extends AutoCloseable {
    /** {@code profile} allows a second call that asks a server how it answered. */
    Reply execute(Call call, boolean profile);

    @Override
    default void close() {}
  }

  /** For timed calls, on one thread. */
  interface Client extends AutoCloseable {
    /** Makes the prepared call at this position, and returns its nanoseconds. */
    long time(int position);

    /** The same for several calls with no pause between them. */
    default long[] time(int[] positions) {
      return Arrays.stream(positions).mapToLong(this::time).toArray();
    }

    /**
     * The time for which its last call waited for a new connection, which is no part of that call's
     * own.
     */
    default long connectNanos() {
      return 0;
    }

    /** What it has measured beside time, by metric: the means of its calls so far. */
    default Map<String, Double> values() {
      return Map.of();
    }

    /** The parts of a typical call so far. */
    default Map<String, Long> phaseNanos() {
      return Map.of();
    }

    @Override
    default void close() {}
  }

  Session open();

  /**
   * Does beforehand all that need not be timed, and gives any number of clients for these calls.
   */
  default Supplier<Client> prepare(List<Call> calls) {
    return () -> {
      Session session = open();
      return new Client() {
        @Override
        public long time(int position) {
          return session.execute(calls.get(position), false).nanos();
        }

        @Override
        public void close() {
          session.close();
        }
      };
    };
  }

  /** The JVM of our own code in which its clients' calls are made and timed, if they are. */
  default Optional<Jvm> fork() {
    return Optional.empty();
  }

  /** Whether some server, which needs warming too, does part of the work. */
  default boolean usesServer() {
    return true;
  }

  /**
   * The state that it needs each shared thing to be in, such as a cluster's settings. Drivers that
   * need different states cannot take turns call by call.
   */
  default Map<?, ?> sharedState() {
    return Map.of();
  }

  /** By cache; none unless caches are on, in indices of our own. */
  default Map<String, LookUps> cacheLookUps() {
    return Map.of();
  }

  /** What a reader of its times should know. */
  default List<String> notes() {
    return List.of();
  }
}
