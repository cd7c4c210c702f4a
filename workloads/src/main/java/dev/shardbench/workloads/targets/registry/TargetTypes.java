package dev.shardbench.workloads.targets.registry;

import dev.shardbench.workloads.targets.Subject;
import dev.shardbench.workloads.targets.TargetType;
import dev.shardbench.workloads.targets.duckdb.DuckDbTarget;
import dev.shardbench.workloads.targets.elasticsearch.ElasticsearchTarget;
import dev.shardbench.workloads.targets.federated.FederatedTarget;
import java.util.List;

/** The registry of targets. */
public final class TargetTypes {
  public static final List<TargetType> ALL =
      List.of(FederatedTarget.TYPE, ElasticsearchTarget.TYPE, DuckDbTarget.TYPE);

  private TargetTypes() {}

  /** All that a worker can open. */
  public static List<Class<? extends Subject>> subjects() {
    return ALL.stream().flatMap(type -> type.subjects().stream()).toList();
  }
}
