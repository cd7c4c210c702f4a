package dev.shardbench.workloads.targets.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.engine.Engine;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.ServerChoices;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.IngestOperation;
import dev.shardbench.workloads.operation.Operation;
import dev.shardbench.workloads.operation.PagedSearchOperation;
import dev.shardbench.workloads.operation.SearchOperation;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.FreeDisk;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Subject;
import dev.shardbench.workloads.targets.Target;
import dev.shardbench.workloads.targets.TargetType;
import dev.shardbench.workloads.worker.Worker;
import dev.shardbench.workloads.worker.WorkerDriver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Our own engine, in a worker. */
public record EngineTarget(Layout layout, EngineOptions options, long heapBytes) implements Target {
  public static final String SYSTEM = "Shardbench engine";

  public static final List<String> KEYS =
      Stream.concat(
              Layout.KEYS.stream(),
              Stream.of(
                  "fast_paths", "threads", "column_cache", "ordinal_cache", "flat_budget", "heap"))
          .toList();

  /** The last two only tell a server how to go about a search. */
  private static final Set<String> OPTIONS =
      Set.of(Call.ROUTING, PagedSearchOperation.SCROLL, "pre_filter_shard_size", "request_cache");

  /** Indices in a folder. */
  public record Indices(Path folder, LoadedData data) {}

  public static EngineTarget read(ConfigNode variant, ConfigNode root, ServerChoices choices) {
    long heap = variant.get("heap").or(TargetType.DEFAULT_HEAP_BYTES, ConfigNode::heap);
    return new EngineTarget(
        Layout.read(variant, root.get("data").keys()),
        EngineOptions.read(variant, heap, choices),
        heap);
  }

  @Override
  public EngineTarget with(Layout other) {
    return new EngineTarget(other, options, heapBytes);
  }

  @Override
  public boolean supports(Operation operation) {
    return operation instanceof SearchOperation || operation.equals(IngestOperation.INSTANCE);
  }

  @Override
  public Optional<String> refusal(String option) {
    return OPTIONS.contains(option)
        ? Optional.empty()
        : Optional.of("is the engine, which takes no '" + option + "'");
  }

  @Override
  public void check(DeploymentPlan plan) {
    Target.super.check(plan);
    tryOut(plan, null)
        .ifPresent(
            cause -> {
              throw new ExperimentException(cause);
            });
  }

  @Override
  public void checkIngest(DeploymentPlan plan, Call ingest) {
    IngestJob.check(
        plan.index(layout, ingest.indices().get(0)), IngestOperation.Settings.of(ingest));
  }

  @Override
  public Optional<String> cannotRun(DeploymentPlan plan, Call call) {
    return plan.indices(layout).stream()
        .filter(index -> !call.reads(index.name()))
        .flatMap(index -> index.aliases().keySet().stream())
        .filter(call::reads)
        .map(alias -> "'" + alias + "' is an alias")
        .findFirst()
        .or(
            () ->
                Optional.of("it has no request cache")
                    .filter(any -> "true".equals(call.options().get("request_cache"))))
        .or(() -> tryOut(plan.withReads(List.of(call)), call))
        .map(cause -> "the engine cannot run it: " + cause);
  }

  /** On indices with no documents. Returns why it failed. */
  private Optional<String> tryOut(DeploymentPlan plan, @Nullable Call call) {
    try (Engine engine =
        Engine.empty(
            plan.indices(layout).stream().map(IndexJob::definition).toList(), options.settings())) {
      if (call != null) {
        engine.search(call.indices(), null, call.body().toString().getBytes(UTF_8));
      }
      return Optional.empty();
    } catch (LimitExceededException mayBeExpected) {
      // The run meets it again, and the experiment's expectations say what it means.
      return Optional.empty();
    } catch (InvalidInputException | IOException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public Deployment deploy(DeploymentPlan plan, Resources resources) {
    Indices indices = indices(plan.indicesToLoad(layout), plan, resources);
    Map<String, String> conditions = layout.conditions(plan.indices(layout));
    options.addConditions(conditions);
    conditions.put("heap", Deployment.Description.size(heapBytes));
    Subject subject =
        new EngineSubject(indices.folder(), options, plan.caches(), plan.now().toEpochMilli());
    Driver driver =
        new WorkerDriver(Worker.of(resources, plan.build(), heapBytes, Map.of()), subject, false);
    return new Deployment() {
      @Override
      public Description describe() {
        return new Description(SYSTEM, conditions, indices.data().layouts());
      }

      @Override
      public Driver driver(Call call) {
        return driver;
      }

      @Override
      public LoadedData data(Call call) {
        return indices.data();
      }

      @Override
      public List<LoadedData> builtData() {
        return List.of(indices.data());
      }

      @Override
      public Driver ingestDriver(Call ingest) {
        Path folder = resources.scratch().newFolder("ingest");
        IndexPlan index = plan.index(layout, ingest.indices().get(0));
        IngestJob job = new IngestJob(folder, index, IngestOperation.Settings.of(ingest));
        Worker worker = Worker.of(resources, plan.build(), heapBytes, Map.of(), IngestJob.class);
        return job.driver(worker, resources);
      }
    };
  }

  /** Each build loads its own indices, since loading is part of what it does. */
  public Indices indices(List<IndexPlan> indices, DeploymentPlan plan, Resources resources) {
    Worker worker = Worker.of(resources, plan.build(), heapBytes, Map.of());
    Supplier<Indices> maker = () -> newIndices(indices, worker, resources);
    return resources.shared(Indices.class, maker, indices, plan.build(), plan.copy());
  }

  private static Indices newIndices(List<IndexPlan> indices, Worker worker, Resources resources) {
    Path folder = resources.scratch().newFolder("indices");
    Supplier<List<IndexLayout>> build = () -> fill(folder, indices, worker, resources);
    return new Indices(folder, LoadedData.of(build, () -> Scratch.empty(folder), resources));
  }

  private static List<IndexLayout> fill(
      Path folder, List<IndexPlan> indices, Worker worker, Resources resources) {
    List<IndexLayout> layouts = new ArrayList<>();
    for (IndexPlan index : indices) {
      FreeDisk.requireInTemporaryFolder(
          index, FreeDisk.indexBytes(index, index.data().documents()), resources);
      resources.progress().step(index.loadingInto("the engine"));
      try {
        layouts.add(worker.perform(new IndexJob(folder, index), IndexLayout.class));
      } catch (CallException e) {
        throw e.problem().kind() == Problem.Kind.INTERNAL
            ? e
            : new ServerException(String.valueOf(e.getMessage()), e);
      }
    }
    return layouts;
  }
}
