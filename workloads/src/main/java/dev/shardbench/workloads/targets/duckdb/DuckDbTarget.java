package dev.shardbench.workloads.targets.duckdb;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.database.DuckDbQueries;
import dev.shardbench.workloads.operation.Operation;
import dev.shardbench.workloads.operation.SqlOperation;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Subject;
import dev.shardbench.workloads.targets.Target;
import dev.shardbench.workloads.targets.TargetType;
import dev.shardbench.workloads.worker.Worker;
import dev.shardbench.workloads.worker.WorkerDriver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Embedded DuckDB, in a worker.
 *
 * @param enums the keyword columns that are stored as an ENUM
 */
public record DuckDbTarget(int threads, List<String> enums) implements Target {
  public static final TargetType TYPE =
      new TargetType(
          List.of("sql"),
          List.of("threads", "enums"),
          List.of(),
          (variant, root, choices) ->
              new DuckDbTarget(choices.threadsOf(variant), variant.get("enums").texts()),
          List.of(Statements.class));

  @JsonTypeName("duckdb")
  record Statements(Path file, int threads) implements Subject {
    @Override
    public Opened open() {
      DuckDbQueries queries = DuckDbQueries.open(file, threads);
      Trace none = new Trace();
      return new Opened(
          call -> {
            String text = call.body().path(0).asText();
            List<JsonNode> values = call.body().valueStream().skip(1).toList();
            Duration timeout = Duration.ofMillis(call.timeoutMillis());
            return () -> new SearchResult(queries.run(text, values, timeout), none);
          },
          queries::close);
    }
  }

  @Override
  public boolean supports(Operation operation) {
    return operation.equals(SqlOperation.INSTANCE);
  }

  @Override
  public void check(DeploymentPlan plan) {
    Target.super.check(plan);
    for (String name : enums) {
      if (plan.data().values().stream().noneMatch(table -> hasSingleKeyword(table, name))) {
        throw new ExperimentException(
            "'enums' names '" + name + "', which is not a keyword with one value in any table");
      }
    }
  }

  private static boolean hasSingleKeyword(Dataset table, String name) {
    JsonNode field = Mapping.of(table.mapping()).field(name);
    return field != null
        && field.path("type").asText().equals("keyword")
        && !table.multiValued().contains(name);
  }

  @Override
  public Deployment deploy(DeploymentPlan plan, Resources resources) {
    LoadedTables tables = LoadedTables.inDuckDb(plan.data(), Map.of(), enums, resources);
    Statements subject =
        new Statements(Path.of(tables.database().address("sql").location()), threads);
    // One process holds one DuckDB for a file, and so one number of threads.
    Worker worker =
        Worker.of(resources, plan.build(), TargetType.DEFAULT_HEAP_BYTES, Map.of(), this);
    Map<String, String> conditions = new TreeMap<>(Map.of("threads", Integer.toString(threads)));
    if (!enums.isEmpty()) {
      conditions.put("enums", String.join(", ", enums));
    }
    return new Deployment.Embedded(
        new Deployment.Description(tables.database().version(), conditions, tables.layouts()),
        new WorkerDriver(worker, subject, false),
        LoadedData.fixed(resources, subject.file()),
        List.of());
  }
}
