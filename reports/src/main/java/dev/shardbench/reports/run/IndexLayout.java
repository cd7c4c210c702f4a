package dev.shardbench.reports.run;

import java.util.List;
import java.util.OptionalDouble;

/** An index after loading, with its shards in order. */
public record IndexLayout(String index, double loadSeconds, long bytes, List<ShardLayout> shards) {
  public IndexLayout {
    shards = List.copyOf(shards);
  }

  /** The largest shard's documents over the mean; empty with one shard or no documents. */
  public OptionalDouble skew() {
    long documents = shards.stream().mapToLong(ShardLayout::documents).sum();
    long largest = shards.stream().mapToLong(ShardLayout::documents).max().orElse(0);
    return shards.size() < 2 || documents == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) largest * shards.size() / documents);
  }
}
