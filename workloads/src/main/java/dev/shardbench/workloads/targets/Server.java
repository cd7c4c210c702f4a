package dev.shardbench.workloads.targets;

import java.util.Optional;

/** A server that we started. Variants that share one have equal ones. */
public interface Server {
  String name();

  /** Gives it fresh JVMs, keeping its data and its address. */
  void restart();

  /** Says how it ended, if it has. */
  Optional<String> ending();
}
