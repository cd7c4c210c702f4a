package dev.shardbench.workloads.targets.engine;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.operation.IngestOperation;
import dev.shardbench.workloads.provision.ProcessTimes;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.FreeDisk;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.IngestDriver;
import dev.shardbench.workloads.targets.Jvm;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Subject;
import dev.shardbench.workloads.targets.WriteSequence;
import dev.shardbench.workloads.worker.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Times one build of an {@code ingest} into the engine's {@code folder}, and removes the index. */
@JsonTypeName("engine-ingest")
public record IngestJob(Path folder, IndexPlan plan, IngestOperation.Settings settings)
    implements Subject {
  /** Each bulk becomes a temporary segment on each shard, and all of them are open at once. */
  private static final long MAX_TEMPORARY_SEGMENTS = 5000;

  /** Throws for what the engine cannot honour. */
  static void check(IndexPlan plan, IngestOperation.Settings settings) {
    if (plan.settings().containsKey(Layout.REFRESH_INTERVAL)) {
      throw new ExperimentException(
          "the engine takes no 'refresh_interval': it opens an index once, after loading it");
    }
    if (settings.mix().changesEachOnce()) {
      throw new ExperimentException(
          "the engine takes no 'deletes' or 'partial_updates': it only writes whole documents");
    }
    Integer size = settings.bulkSize();
    long writes = new WriteSequence.Ingest(plan, settings.mix()).count();
    if (size != null && writes / size * Math.min(size, plan.shards()) > MAX_TEMPORARY_SEGMENTS) {
      throw new ExperimentException(
          "the engine writes a segment for each bulk and shard, and at most "
              + MAX_TEMPORARY_SEGMENTS
              + ". Raise 'bulk_size', or leave it out");
    }
  }

  /**
   * A worker that does nothing else runs it, since a job would end the fork that times searches.
   */
  Driver driver(Worker worker, Resources resources) {
    long bytes = FreeDisk.indexBytes(plan, writes().count());
    return new IngestDriver(writes()) {
      @Override
      protected Build build() {
        FreeDisk.requireInTemporaryFolder(plan, bytes, resources);
        return worker.perform(IngestJob.this, Build.class);
      }

      @Override
      public Optional<Jvm> fork() {
        return Optional.of(worker);
      }

      @Override
      public boolean usesServer() {
        return false;
      }
    };
  }

  WriteSequence.Ingest writes() {
    return new WriteSequence.Ingest(plan, settings.mix());
  }

  @Override
  public Opened open() {
    Prepared job =
        () -> new SearchResult(new ObjectMapper().writeValueAsBytes(buildAndRemove()), new Trace());
    return new Opened(call -> job, () -> {});
  }

  private IngestDriver.Build buildAndRemove() throws IOException {
    try {
      return build();
    } catch (InvalidInputException e) {
      new IndexJob(folder, plan).reportAllRejected();
      throw e;
    } finally {
      Scratch.empty(folder);
    }
  }

  private IngestDriver.Build build() throws IOException {

    ProcessTimes times = new ProcessTimes(List.of(ProcessHandle.current()));
    Map<String, Double> values = new HashMap<>();
    long nanos;
    int bulkSize = requireNonNullElse(settings.bulkSize(), Integer.MAX_VALUE);
    try (IndexLoader loader =
        IndexLoader.create(folder, IndexJob.definition(plan), settings.clients(), bulkSize)) {
      if (plan.data().uniqueIds() && settings.updates() == 0) {
        loader.assumeUniqueIds();
      }
      long cpu = times.cpuNanos().orElse(0);
      long start = System.nanoTime();
      writes()
          .forEach(
              each -> loader.add(each.document().id(), each.routing(), each.document().source()));
      if (plan.segments() != null) {
        loader.merge(plan.segments());
      }
      loader.commit();
      nanos = System.nanoTime() - start;
      double count = writes().count();
      times.cpuNanos().ifPresent(after -> values.put(Metric.CPU.name(), (after - cpu) / count));
    }
    IndexLayout layout = new IndexJob(folder, plan).layout(nanos / 1e9);
    values.put(Metric.DISK.name(), (double) layout.bytes());
    long documents = layout.shards().stream().mapToLong(ShardLayout::documents).sum();
    return new IngestDriver.Build(documents, nanos, plan.segments() != null, values);
  }
}
