package dev.shardbench.reports.run;

import java.util.List;

/** An index as it lay after loading, with its shards in order. */
public record IndexLayout(String index, double loadSeconds, long bytes, List<ShardLayout> shards) {
  public IndexLayout {
    shards = List.copyOf(shards);
  }
}
