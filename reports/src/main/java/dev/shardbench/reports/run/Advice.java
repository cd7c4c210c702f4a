package dev.shardbench.reports.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How {@code advise} came to the variants of an experiment.
 *
 * @param limits what the run could not see
 * @param changes what those variants are made of, in the order in which they were applied
 * @param apart changes that gained, but are not recommended
 * @param rewritesAlone the total with only those changes that need no reindex; null with none
 */
public record Advice(
    List<Layout> layouts,
    List<String> limits,
    List<Change> changes,
    List<Change> apart,
    List<Rejected> rejected,
    List<Costly> costly,
    @Nullable TotalRatio rewritesAlone) {
  /**
   * One rule's change.
   *
   * @param variant the one that has it
   * @param ratio the time of its requests over that with only the changes before it
   * @param saves its gain, as a share of the total time before it
   * @param reason why it keeps the answers, or what the caller gives up
   * @param conditions on the data
   * @param diff of the searches and the definitions. It may hold values from the searches
   */
  public record Change(
      String rule,
      String variant,
      String text,
      List<String> requests,
      @Nullable TotalRatio ratio,
      double saves,
      Cost cost,
      String reason,
      List<Condition> conditions,
      List<String> diff) {}

  /**
   * From one index build of each side.
   *
   * @param disk over that without the change
   * @param indexing the same for the time to index and merge; null for a change listed apart
   * @param other what was not measured
   */
  public record Cost(boolean reindex, double disk, @Nullable Double indexing, String other) {}

  /**
   * What must hold of the documents.
   *
   * @param check a call that must count nothing
   * @param shown whether it holds of the whole data, and not only of a sample
   */
  public record Condition(String text, String check, boolean shown) {}

  /** A change that was declined, or that gained nothing. */
  public record Rejected(String rule, String text, List<String> requests, String outcome) {}

  /**
   * A request that is still slow.
   *
   * @param share of the time that is left
   * @param part where a profile puts the most of it; empty if that is not known
   */
  public record Costly(String request, double share, String part) {}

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
