package dev.shardbench.reports.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How {@code advise} came to the variants of an experiment.
 *
 * @param limits what the run could not see
 */
public record Advice(List<Layout> layouts, List<String> limits) {
  /**
   * One candidate.
   *
   * @param skew its largest shard over the mean, as forecast
   * @param behind its time over the leader's, after its last load
   * @param outcome why it is out, or that it is in the final comparison
   * @param definition the settings to create an index with, by index
   * @param routedRequests those that it sends with {@code routing}
   */
  public record Layout(
      String name,
      @Nullable String key,
      @Nullable Double skew,
      int loads,
      @Nullable Double behind,
      String outcome,
      Map<String, JsonNode> definition,
      List<String> routedRequests) {}

  public Advice {
    layouts = List.copyOf(layouts);
    limits = List.copyOf(limits);
  }
}
