package dev.shardbench.workloads.measure;

import dev.shardbench.workloads.target.ForkedEndpoint;
import dev.shardbench.workloads.target.HttpEndpoint;
import dev.shardbench.workloads.worker.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The variants of one request that are timed together, while nothing else runs. */
sealed interface Block permits ForkBlock, AlternatingBlock {
  /** Times each member on the same {@code count} parameter values, starting at {@code from}. */
  Map<Series, Timing> time(int from, int count, Duration length);

  /** One block for each fork, and as few as the cluster settings allow for the other variants. */
  static List<Block> of(List<Series> variants, Pace pace, Random random) {
    List<Block> blocks = new ArrayList<>();
    List<Map<Series, HttpEndpoint>> groups = new ArrayList<>();
    for (Series series : variants) {
      if (series.endpoint() instanceof ForkedEndpoint forked) {
        blocks.add(new ForkBlock(series, forked, pace.forkWarmUp()));
      } else if (series.endpoint() instanceof HttpEndpoint http) {
        groupFor(http, groups).put(series, http);
      }
    }
    groups.forEach(group -> blocks.add(new AlternatingBlock(group, random)));
    return blocks;
  }

  private static Map<Series, HttpEndpoint> groupFor(
      HttpEndpoint http, List<Map<Series, HttpEndpoint>> groups) {
    for (Map<Series, HttpEndpoint> group : groups) {
      if (group.values().stream().allMatch(e -> e.indices().canAlternateWith(http.indices()))) {
        return group;
      }
    }
    groups.add(new LinkedHashMap<>());
    return groups.get(groups.size() - 1);
  }
}
