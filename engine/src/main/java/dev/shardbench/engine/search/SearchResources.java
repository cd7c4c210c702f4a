package dev.shardbench.engine.search;

import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.column.ColumnCache;
import dev.shardbench.engine.column.OrdinalCache;
import dev.shardbench.engine.join.local.JoinContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import org.apache.lucene.search.TaskExecutor;
import org.apache.lucene.util.IOSupplier;

/**
 * What the searches of one engine share.
 *
 * @param threads how many a search may use, the caller's included
 */
public record SearchResources(
    Executor executor,
    int threads,
    Set<FastPath> fastPaths,
    ColumnCache columnCache,
    OrdinalCache ordinals,
    JoinContext joins) {
  /** The results in order. The caller runs tasks too, so a busy executor cannot stall it. */
  public <T> List<T> inParallel(List<IOSupplier<T>> tasks) throws IOException {
    if (tasks.size() == 1 || threads == 1) {
      List<T> results = new ArrayList<>(tasks.size());
      for (IOSupplier<T> task : tasks) {
        results.add(task.get());
      }
      return results;
    }
    return new TaskExecutor(executor)
        .invokeAll(tasks.stream().<Callable<T>>map(task -> task::get).toList());
  }
}
