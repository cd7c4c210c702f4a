package dev.shardbench.ci.gate;

import dev.shardbench.workloads.clock.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Time that passes only when a fake call says so. Tasks take their steps in the order in which they
 * are due.
 */
final class FakeClock implements Clock {
  private record Due(long nanos, long order, Task task) {}

  long now;

  @Override
  public long nanos() {
    return now;
  }

  /** Each step sees the time at which it is due, and moves that by as long as it takes. */
  @Override
  public long run(List<? extends Task> tasks) {
    long start = now + 20_000_000;
    long end = now;
    long order = 0;
    PriorityQueue<Due> waiting =
        new PriorityQueue<>(Comparator.comparingLong(Due::nanos).thenComparingLong(Due::order));
    for (Task task : tasks) {
      waiting.add(new Due(now, order++, task));
    }
    while (!waiting.isEmpty()) {
      Due next = waiting.remove();
      now = next.nanos();
      long due = next.task().step(now - start);
      end = Math.max(end, now);
      if (due != Task.DONE) {
        waiting.add(new Due(Math.max(now, start + due), order++, next.task()));
      }
    }
    now = end;
    return 0;
  }
}
