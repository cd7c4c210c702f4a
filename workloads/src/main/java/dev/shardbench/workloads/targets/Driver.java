package dev.shardbench.workloads.targets;

import dev.shardbench.reports.run.PathNote;
import dev.shardbench.workloads.operation.Call;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Sends calls to one deployment. A call that gets no whole answer is a {@link CallException}. */
public interface Driver {
  /** The response to an untimed call, and what is known of how it was made. */
  record Reply(byte[] response, long nanos, Map<String, Long> counters, List<PathNote> paths) {}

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

    @Override
    default void close() {}
  }

  /** Times calls in another process. */
  interface Fork {
    /** Times whole passes over the calls, with that share of {@link ExtraWork}. */
    Timing time(List<Call> calls, Duration warmUp, Duration length, double extraWork);

    /** Whether some server, which needs warming too, does part of the work. */
    boolean usesServer();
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

  /** If there is one, it does the timing, and no client does. */
  default Optional<Fork> fork() {
    return Optional.empty();
  }

  /**
   * The state that it needs each shared thing to be in, such as a cluster's settings. Drivers that
   * need different states cannot take turns call by call.
   */
  default Map<?, ?> sharedState() {
    return Map.of();
  }

  /** What a reader of its times should know. */
  default List<String> notes() {
    return List.of();
  }
}
