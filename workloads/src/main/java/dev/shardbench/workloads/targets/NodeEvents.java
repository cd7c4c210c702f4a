package dev.shardbench.workloads.targets;

import dev.shardbench.reports.run.NodeEvent;
import dev.shardbench.reports.run.Timeline;
import java.util.List;
import java.util.Optional;

/** Stops, kills and starts a cluster's nodes during one block. */
public interface NodeEvents extends AutoCloseable {
  NodeEvents NONE = new NodeEvents() {};

  /** In their order. */
  default List<NodeEvent> planned() {
    return List.of();
  }

  default void apply(NodeEvent event) {}

  /** Returns once the cluster is whole again. Empty if no event was applied. */
  default Optional<Timeline.Recovery> restore() {
    return Optional.empty();
  }

  @Override
  default void close() {
    Optional<Timeline.Recovery> unused = restore();
  }
}
