package dev.shardbench.workloads.targets;

import java.util.Optional;

/** A server that we started. A restart keeps its data and its address. */
public interface Server extends Jvm {
  String name();

  /** Says how it ended, if it has. */
  Optional<String> ending();
}
