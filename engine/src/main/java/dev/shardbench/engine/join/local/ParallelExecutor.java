package dev.shardbench.engine.join.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.lucene.search.TaskExecutor;
import org.apache.lucene.util.IOSupplier;

/**
 * Runs tasks on the calling thread and an executor. The caller waits only for tasks that have
 * started, so a busy executor slows a join down but cannot stall it.
 *
 * @param threads how many may work at once, the caller included
 */
record ParallelExecutor(Executor executor, int threads) {
  /** About twice the time that it takes to wake a thread. */
  private static final long MIN_PARALLEL_NANOS = 100_000;

  @FunctionalInterface
  interface Work<S, T> {
    void run(S state, T task) throws IOException;
  }

  /**
   * Gives each thread that takes part a state of its own, and returns those states.
   *
   * @param nanos the work's estimated cost; short work stays on the calling thread
   */
  <S, T> List<S> run(double nanos, List<T> tasks, Supplier<S> newState, Work<S, T> work) {
    AtomicInteger next = new AtomicInteger();
    IOSupplier<Optional<S>> worker =
        () -> {
          S state = null;
          for (int i = next.getAndIncrement(); i < tasks.size(); i = next.getAndIncrement()) {
            state = state == null ? newState.get() : state;
            work.run(state, tasks.get(i));
          }
          return Optional.ofNullable(state);
        };
    try {
      int workers = nanos < MIN_PARALLEL_NANOS ? 1 : Math.min(threads, tasks.size());
      if (workers <= 1) {
        return worker.get().map(List::of).orElse(List.of());
      }
      List<Callable<Optional<S>>> all = Collections.nCopies(workers, worker::get);
      return new TaskExecutor(executor).invokeAll(all).stream().flatMap(Optional::stream).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
