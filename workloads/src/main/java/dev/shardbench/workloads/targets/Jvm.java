package dev.shardbench.workloads.targets;

import java.util.List;
import java.util.OptionalLong;

/** A JVM that we started, and that does timed work. Variants that share one have equal ones. */
public interface Jvm {
  /** A compiler is quiet when it works for less than this share of the time. */
  double QUIET_COMPILER = 0.1;

  /** Replaces it with a fresh one, which is cold. */
  void restart();

  /** The time that its compilers have worked so far, if we can see it. */
  OptionalLong compileNanos();

  /** Its processor time so far, without the compilers', if we can see it. */
  default OptionalLong cpuNanos() {
    return OptionalLong.empty();
  }

  /** The garbage collector's part of the last {@link #cpuNanos}. */
  default OptionalLong collectionNanos() {
    return OptionalLong.empty();
  }

  /** Those on this machine: one for each node of a cluster. */
  default List<ProcessHandle> processes() {
    return List.of();
  }
}
