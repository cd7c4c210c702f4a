package dev.shardbench.workloads.targets.engine;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.index.ShardStatistics;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Rejections;
import dev.shardbench.workloads.targets.Subject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Loads one index into the engine's {@code folder}. */
@JsonTypeName("engine-load")
public record IndexJob(Path folder, IndexPlan plan) implements Subject {

  /**
   * Checks the plan's mapping and settings as the engine reads them. A loaded index has nothing to
   * refresh.
   */
  static IndexDefinition definition(IndexPlan plan) {
    ObjectNode settings = JsonNodeFactory.instance.objectNode();
    settings.setAll(plan.withRefreshInterval(null).settings());
    return IndexDefinition.of(plan.name(), plan.data().mapping().toString(), plan.shards())
        .withSettings(settings.toString());
  }

  /** Its one call loads the index, and answers with the layout. */
  @Override
  public Opened open() {
    Prepared job =
        () -> new SearchResult(new ObjectMapper().writeValueAsBytes(load()), new Trace());
    return new Opened(call -> job, () -> {});
  }

  private IndexLayout load() throws IOException {
    Function<Document, @Nullable String> router = plan.router();
    IndexDefinition definition = definition(plan);
    double seconds;
    try (IndexLoader loader = IndexLoader.create(folder, definition)) {
      if (plan.data().uniqueIds()) {
        loader.assumeUniqueIds();
      }
      long start = System.nanoTime();
      plan.forEachDocument(each -> loader.add(each.id(), router.apply(each), each.source()));
      Integer segments = plan.segments();
      if (segments != null) {
        loader.merge(segments);
      }
      long deleting = System.nanoTime();
      plan.forEachDeleted(each -> loader.delete(each.id(), router.apply(each)));
      long committing = System.nanoTime();
      loader.commit();
      seconds = (deleting - start + System.nanoTime() - committing) / 1e9;
    } catch (InvalidInputException e) {
      reportAllRejected();
      throw e;
    }
    return layout(seconds);
  }

  /** Loading stops at some bad document. This pass finds the first, and counts them all. */
  void reportAllRejected() throws IOException {
    Function<Document, @Nullable String> router = plan.router();
    Rejections rejections = new Rejections();
    try (IndexLoader loader = IndexLoader.create(folder, definition(plan))) {
      plan.forEachDocument(
          each -> {
            try {
              loader.check(each.id(), router.apply(each), each.source());
            } catch (InvalidInputException fault) {
              rejections.add(each, String.valueOf(fault.getMessage()));
            }
          });
    }
    rejections.report("the engine", plan.data());
  }

  IndexLayout layout(double seconds) throws IOException {
    try (Engine engine = Engine.open(folder, EngineSettings.defaults())) {
      List<ShardStatistics> shards = engine.statistics(plan.name());
      long bytes = shards.stream().mapToLong(ShardStatistics::bytesOnDisk).sum();
      List<ShardLayout> layouts =
          shards.stream()
              .map(shard -> new ShardLayout(shard.documents(), shard.deleted(), shard.segments()))
              .toList();
      return new IndexLayout(plan.name(), seconds, bytes, layouts);
    }
  }
}
