package dev.shardbench.workloads.targets;

import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ServerChoices;
import java.util.List;

/**
 * One kind of target, as a file names it.
 *
 * @param names the values of {@code target} that it stands for
 * @param keys a variant's keys that it reads; any other is a mistake
 * @param topLevelKeys those that it reads from the top of the file
 * @param subjects what it has workers open
 */
public record TargetType(
    List<String> names,
    List<String> keys,
    List<String> topLevelKeys,
    Reader reader,
    List<Class<? extends Subject>> subjects) {
  /** The heap of a JVM that runs our own code, unless the variant sets it. */
  public static final long DEFAULT_HEAP_BYTES = 2L << 30;

  /** Reads one variant. */
  public interface Reader {
    Target read(ConfigNode variant, ConfigNode root, ServerChoices choices);
  }
}
