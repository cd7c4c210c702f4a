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
  private final @Nullable Runnable reload;
  private final Duration loadTime;

  /** {@code reload} removes the data and loads it again, in the same place. */
  public LoadedData(@Nullable Runnable reload, Duration loadTime) {
    this.reload = reload;
    this.loadTime = loadTime;
  }

  /** Indices that we loaded. */
  public static LoadedData of(List<IndexLayout> layouts, Runnable reload) {
    double seconds = layouts.stream().mapToDouble(IndexLayout::loadSeconds).sum();
    return new LoadedData(reload, Duration.ofMillis((long) (1000 * seconds)));
  }

  /** The data that these values identify, which cannot be loaded again. */
  public static LoadedData fixed(Resources resources, Object... identity) {
    return resources.shared(LoadedData.class, () -> new LoadedData(null, Duration.ZERO), identity);
  }

  /** For an ingest. Each call is a load of its own, so no side keeps one load's luck. */
  public static LoadedData fresh(Resources resources) {
    return fixed(resources);
  }

  public boolean canReload() {
    return reload != null;
  }

  public void reload() {
    requireNonNull(reload).run();
  }

  public Duration loadTime() {
    return loadTime;
  }
}
