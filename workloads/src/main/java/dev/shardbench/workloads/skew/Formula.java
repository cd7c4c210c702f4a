package dev.shardbench.workloads.skew;

import dev.shardbench.engine.index.Routing;
import java.util.Locale;

/** How a hash becomes a shard. */
public enum Formula {
  /** Indices created by Elasticsearch 7.0 to 9.3, with the default number of routing shards. */
  SCALED,
  /** Indices created by 9.4 and later, or with as many routing shards as shards. */
  MODULO;

  Routing routing(int shards, int partitionSize) {
    int routingShards = this == SCALED ? Routing.of(shards).routingShards() : shards;
    return new Routing(shards, routingShards, partitionSize);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
