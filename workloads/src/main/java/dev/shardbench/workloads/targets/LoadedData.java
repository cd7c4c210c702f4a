package dev.shardbench.workloads.targets;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.IndexLayout;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One load of some data. Two loads of one layout differ a little in speed, so a comparison must
 * know whether its sides read the same one. Those that do have the same instance.
 */
public final class LoadedData {
  private final Runnable remove;
  private final @Nullable Runnable load;
  private final Duration loadTime;
  private boolean removed;

  /** {@code load} loads the data again, in the same place. */
  public LoadedData(Runnable remove, @Nullable Runnable load, Duration loadTime) {
    this.remove = remove;
    this.load = load;
    this.loadTime = loadTime;
  }

  /** Indices that we loaded. */
  public static LoadedData of(List<IndexLayout> layouts, Runnable remove, Runnable load) {
    double seconds = layouts.stream().mapToDouble(IndexLayout::loadSeconds).sum();
    return new LoadedData(remove, load, Duration.ofMillis((long) (1000 * seconds)));
  }

  /** The data that these values identify, which cannot be loaded again. */
  public static LoadedData fixed(Resources resources, Object... identity) {
    return resources.shared(
        LoadedData.class, () -> new LoadedData(() -> {}, null, Duration.ZERO), identity);
  }

  /** For an ingest. Each call is a load of its own, so no side keeps one load's luck. */
  public static LoadedData fresh(Resources resources) {
    return fixed(resources);
  }

  public boolean canReload() {
    return load != null;
  }

  /** Frees its disk. Only {@link #reload} makes it usable again. */
  public void remove() {
    if (!removed) {
      remove.run();
    }
    removed = true;
  }

  public void reload() {
    remove();
    requireNonNull(load).run();
    removed = false;
  }

  public Duration loadTime() {
    return loadTime;
  }
}
