package dev.shardbench.workloads.cluster;

import dev.shardbench.workloads.provision.ServerException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** The addresses of one cluster, and which of them are down. Safe for many threads. */
final class NodeAddresses {
  private static final long PROBE_PAUSE_NANOS = Duration.ofSeconds(1).toNanos();

  private final List<URI> all;
  private final Predicate<URI> answers;
  private final Set<URI> down = ConcurrentHashMap.newKeySet();
  private final AtomicIntegerArray failures;
  private final AtomicBoolean probing = new AtomicBoolean();

  /** {@code answers} asks one whether it is up. */
  NodeAddresses(List<URI> all, Predicate<URI> answers) {
    this.all = all;
    this.answers = answers;
    failures = new AtomicIntegerArray(all.size());
  }

  List<URI> all() {
    return all;
  }

  /** The position of the first that is up from this turn on, or of any if none is. */
  int next(int turn) {
    if (!down.isEmpty()) {
      probeSoon();
      for (int i = turn; i < turn + all.size(); i++) {
        if (!down.contains(all.get(i % all.size()))) {
          return i % all.size();
        }
      }
    }
    return turn % all.size();
  }

  /** It is left out until it answers a probe. */
  void markDown(int position) {
    if (all.size() > 1) {
      down.add(all.get(position));
      failures.incrementAndGet(position);
    }
  }

  /** How often it was marked as down. */
  int failures(int position) {
    return failures.get(position);
  }

  /** Asks each now, and returns those that are down. A single address is never left out. */
  List<URI> probeAll() {
    if (all.size() > 1) {
      for (URI each : all) {
        if (answers.test(each)) {
          down.remove(each);
        } else {
          down.add(each);
        }
      }
    }
    return all.stream().filter(down::contains).toList();
  }

  private boolean isBack(URI address) {
    try {
      return answers.test(address);
    } catch (ServerException ofAnotherCluster) {
      return false;
    }
  }

  /** On a thread of its own, so that no timed call waits for it. */
  private void probeSoon() {
    if (probing.compareAndSet(false, true)) {
      Runnable probe =
          () -> {
            try {
              LockSupport.parkNanos(PROBE_PAUSE_NANOS);
              down.removeIf(this::isBack);
            } finally {
              probing.set(false);
            }
          };
      Thread thread = new Thread(probe, "node-probe");
      thread.setDaemon(true);
      thread.start();
    }
  }
}
