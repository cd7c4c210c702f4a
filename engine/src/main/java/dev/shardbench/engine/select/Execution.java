package dev.shardbench.engine.select;

import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.select.RowMatcher.Parent;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;

/** One run of a planned query. Steps that do not wait for each other run at the same time. */
final class Execution {
  /** The most rows held under all parents together, a row counting once for each. */
  static final long MAX_ROWS = 2_000_000;

  /** By source. Like the budget, it is for other classes to read only after the run. */
  final Map<String, ReadCounters> counters = new TreeMap<>();

  final HeapBudget budget = new HeapBudget("select", "the answer", "add a predicate or a [limit]");

  private final List<StepPlan> plans;
  private final Strategy strategy;
  private final Executor threads;

  private final List<RowGroup> shared = new ArrayList<>();

  private final AtomicReference<RuntimeException> failure = new AtomicReference<>();
  private long held;

  Execution(List<StepPlan> plans, Strategy strategy, Executor threads) {
    this.plans = plans;
    this.strategy = strategy;
    this.threads = threads;
    for (StepPlan plan : plans) {
      counters.putIfAbsent(plan.step().model().sync(), new ReadCounters());
      shared.add(new RowGroup(plan.step().window()));
    }
  }

  void run() {
    runConcurrently(
        plans.stream()
            .filter(plan -> !plan.isDeferred())
            .<Runnable>map(plan -> () -> runIndependent(plan))
            .toList());
  }

  /** The rows of a step that is not deferred, which all its parents share. */
  RowGroup rowsOf(StepPlan plan) {
    return shared.get(plan.number());
  }

  private void runIndependent(StepPlan plan) {
    RowGroup group = rowsOf(plan);
    RowMatcher matcher = new RowMatcher(plan, List.of(new Parent(null, group)));
    read(plan, matcher.lookUp(), matcher);
    group.finish();
    runStepsOf(plan, group.rows());
  }

  private void runStepsOf(StepPlan plan, Collection<ResultRow> rows) {
    List<Runnable> tasks = new ArrayList<>();
    for (int i = 0; i < plan.steps().size(); i++) {
      int position = i;
      StepPlan step = plan.steps().get(position);
      if (step.isDeferred()) {
        tasks.add(() -> runDeferred(step, position, rows));
      }
    }
    runConcurrently(tasks);
  }

  private void runDeferred(StepPlan plan, int position, Collection<ResultRow> parentRows) {
    List<Parent> parents = new ArrayList<>(parentRows.size());
    for (ResultRow row : parentRows) {
      RowGroup group = new RowGroup(plan.step().window());
      row.attach(position, group);
      if (hasEveryReference(plan, row)) {
        parents.add(new Parent(row, group));
      }
    }
    if (strategy == Strategy.PER_PARENT) {
      for (Parent parent : parents) {
        RowMatcher matcher = new RowMatcher(plan, List.of(parent));
        read(plan, matcher.lookUp(), matcher);
      }
    } else if (!parents.isEmpty()) {
      RowMatcher matcher = new RowMatcher(plan, parents);
      read(plan, strategy == Strategy.SCAN ? matcher.scan() : matcher.lookUp(), matcher);
    }
    parents.forEach(parent -> parent.group().finish());
    if (!plan.steps().isEmpty()) {
      Set<ResultRow> rows = new LinkedHashSet<>();
      parents.forEach(parent -> rows.addAll(parent.group().rows()));
      runStepsOf(plan, rows);
    }
  }

  private static boolean hasEveryReference(StepPlan plan, ResultRow parent) {
    for (StepPlan.Link link : plan.links()) {
      if (parent.cell(link.parentPosition()) == null) {
        return false;
      }
    }
    return true;
  }

  private void read(StepPlan plan, Read read, RowMatcher matcher) {
    stopIfFailed();
    plan.source()
        .read(
            read,
            Objects.requireNonNull(counters.get(plan.step().model().sync())),
            batch -> {
              stopIfFailed();
              matcher.match(batch, (rows, bytes) -> hold(plan, rows, bytes));
            });
  }

  private synchronized void hold(StepPlan plan, long rows, long bytes) {
    held += rows;
    if (held > MAX_ROWS) {
      throw new LimitExceededException(
          plan.step().place(),
          "the answer would hold more than " + MAX_ROWS + " rows; add a predicate or a [limit]");
    }
    budget.reserve(bytes);
  }

  /** Runs the last task on this thread, and returns only when all have ended, even on failure. */
  private void runConcurrently(List<Runnable> tasks) {
    if (tasks.isEmpty()) {
      return;
    }
    CompletableFuture<?>[] others =
        tasks.subList(0, tasks.size() - 1).stream()
            .map(task -> CompletableFuture.runAsync(() -> attempt(task), threads))
            .toArray(CompletableFuture<?>[]::new);
    attempt(tasks.get(tasks.size() - 1));
    CompletableFuture.allOf(others).join();
    stopIfFailed();
  }

  private void attempt(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException e) {
      failure.compareAndSet(null, e);
    }
  }

  private void stopIfFailed() {
    RuntimeException first = failure.get();
    if (first != null) {
      throw first;
    }
  }
}
