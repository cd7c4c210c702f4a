package dev.shardbench.workloads.targets.duckdb;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.trace.Trace;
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

/** Embedded DuckDB, in a worker. */
public record DuckDbTarget(int threads) implements Target {
  public static final TargetType TYPE =
      new TargetType(
          List.of("sql"),
          List.of("threads"),
          List.of(),
          (variant, root, choices) -> new DuckDbTarget(choices.threadsOf(variant)),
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
  public Deployment deploy(DeploymentPlan plan, Resources resources) {
    LoadedTables tables = LoadedTables.inDuckDb(plan.data(), Map.of(), resources);
    Statements subject =
        new Statements(Path.of(tables.database().address("sql").location()), threads);
    // One process holds one DuckDB for a file, and so one number of threads.
    Worker worker =
        Worker.of(resources, plan.build(), TargetType.DEFAULT_HEAP_BYTES, Map.of(), this);
    return new Deployment.Embedded(
        new Deployment.Description(
            tables.database().version(),
            Map.of("threads", Integer.toString(threads)),
            tables.layouts()),
        new WorkerDriver(worker, subject, false),
        LoadedData.fixed(resources, subject.file()));
  }
}
