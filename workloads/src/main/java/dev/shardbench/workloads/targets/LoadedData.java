package dev.shardbench.workloads.targets;

import dev.shardbench.reports.run.IndexLayout;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * Some indices, as one build of them left them. Two builds of one layout differ a little in speed,
 * so a comparison must know whether its sides read the same one. Those that do have the same
 * instance.
 */
public final class LoadedData {
  /** For calls that read nothing that was built beforehand. */
  public static final LoadedData NONE = fixed();

  private final Supplier<List<IndexLayout>> build;
  private final Runnable remove;
  private final boolean canReload;
  private List<IndexLayout> layouts = List.of();
  private boolean present;
  private int builds;

  private LoadedData(Supplier<List<IndexLayout>> build, Runnable remove, boolean canReload) {
    this.build = build;
    this.remove = remove;
    this.canReload = canReload;
  }

  /**
   * Indices of ours, which {@code build} makes in the same place each time. Nothing is built yet.
   */
  public static LoadedData of(
      Supplier<List<IndexLayout>> build, Runnable remove, Resources resources) {
    return resources.shared(LoadedData.class, () -> new LoadedData(build, remove, true), build);
  }

  /** The data that these values identify, which cannot be built again. */
  public static LoadedData fixed(Resources resources, Object... identity) {
    return resources.shared(LoadedData.class, LoadedData::fixed, identity);
  }

  private static LoadedData fixed() {
    return new LoadedData(List::of, () -> {}, false);
  }

  public boolean canReload() {
    return canReload;
  }

  /** Builds it, unless it is there. */
  public void load() {
    if (!present && canReload) {
      layouts = build.get();
      present = true;
      builds++;
    }
  }

  /** Frees its disk. */
  public void remove() {
    if (present) {
      remove.run();
    }
    present = false;
  }

  public void reload() {
    remove();
    load();
  }

  /** Of the last build. */
  public List<IndexLayout> layouts() {
    return layouts;
  }

  /** Numbers the last build, from 1. */
  public int builds() {
    return Math.max(1, builds);
  }

  public Duration loadTime() {
    return Duration.ofMillis(
        (long) (1000 * layouts.stream().mapToDouble(IndexLayout::loadSeconds).sum()));
  }
}
