package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Replay;
import dev.shardbench.datasets.read.Document;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One index to load, on a cluster or into the engine.
 *
 * @param segments per shard; null leaves them as loaded
 * @param routeBy the field whose value routes a document
 */
public record IndexPlan(
    String name,
    Dataset data,
    int shards,
    @Nullable Integer segments,
    int replicas,
    @Nullable String routeBy,
    Map<String, JsonNode> settings,
    Map<String, JsonNode> aliases) {

  /** Something done to each document, which may write. */
  public interface Action {
    void accept(Document document) throws IOException;
  }

  public static List<IndexPlan> of(
      Layout layout, Map<String, Dataset> data, Map<String, IndexOptions> options) {
    List<IndexPlan> plans = new ArrayList<>();
    data.forEach(
        (name, dataset) -> {
          IndexOptions own = options.getOrDefault(name, IndexOptions.NONE);
          plans.add(
              new IndexPlan(
                  name,
                  dataset,
                  layout.shardsOf(own),
                  layout.segmentsOf(name),
                  layout.replicas(),
                  layout.routeBy().get(name),
                  layout.settingsOf(own),
                  own.aliases()));
        });
    return plans;
  }

  /** With this {@code refresh_interval}, or none. */
  public IndexPlan withRefreshInterval(@Nullable String interval) {
    Map<String, JsonNode> others = new TreeMap<>(settings);
    others.compute(
        Layout.REFRESH_INTERVAL,
        (key, old) -> interval == null ? null : TextNode.valueOf(interval));
    return new IndexPlan(name, data, shards, segments, replicas, routeBy, others, aliases);
  }

  /** With its segments left as writing leaves them. */
  IndexPlan asLoaded() {
    return new IndexPlan(name, data, shards, null, replicas, routeBy, settings, aliases);
  }

  /** The line of progress for loading it. */
  public String loadingInto(String target) {
    return String.format(
        Locale.ROOT, "Loading %s into %s: %,d documents", name, target, data.documents());
  }

  /** Gives each document's routing value, which is null for one that is placed by its id. */
  public Function<Document, @Nullable String> router() {
    return routeBy == null ? Document::routing : data.field(routeBy)::key;
  }

  /** Hands on each document of the share that is deleted after merging. */
  public void forEachDeleted(Action action) {
    if (data.deleted() > 0) {
      forEachDocument(
          document -> {
            if (document.deleted()) {
              action.accept(document);
            }
          });
    }
  }

  public void forEachDocument(Action action) {
    try (Replay replay = data.replay()) {
      for (Document document = replay.next(); document != null; document = replay.next()) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException();
        }
        action.accept(document);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot load " + name, e);
    }
  }
}
