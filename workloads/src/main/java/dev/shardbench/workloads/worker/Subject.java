package dev.shardbench.workloads.worker;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.join.cluster.Coordinator;
import dev.shardbench.engine.source.SearchSource;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.workloads.database.DuckDbQueries;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.EngineOptions;
import dev.shardbench.workloads.source.SourceAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** Our own code under test, described so that another process can open it, read-only. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
  @JsonSubTypes.Type(Subject.Indices.class),
  @JsonSubTypes.Type(Subject.ClusterJoins.class),
  @JsonSubTypes.Type(Subject.Sql.class),
  @JsonSubTypes.Type(Subject.Slowed.class),
  @JsonSubTypes.Type(CrossSource.class)
})
public sealed interface Subject
    permits Subject.Indices, Subject.ClusterJoins, Subject.Sql, Subject.Slowed, CrossSource {
  Responder open() throws IOException;

  /** The engine over a folder of indices. */
  record Indices(Path folder, EngineOptions options, boolean caches, long nowMillis)
      implements Subject {
    @Override
    public Responder open() throws IOException {
      Engine engine =
          Engine.open(
              folder,
              options.settings().withQueryCache(caches).withNow(Instant.ofEpochMilli(nowMillis)));
      return new Responder(
          call -> {
            Call.Search search = (Call.Search) call;
            String routing = search.options().get(Call.Search.ROUTING);
            byte[] body = search.bodyBytes();
            return () -> engine.search(search.indices(), routing, body);
          },
          engine);
    }
  }

  /**
   * The engine's coordinator over a cluster. {@code routedBy} maps an index to its routing field.
   */
  record ClusterJoins(SourceAddress cluster, Map<String, String> routedBy, long flatBudget)
      implements Subject {
    @Override
    public Responder open() {
      SearchSource source =
          cluster.openCluster(System.getenv(CrossSource.passwordVariable(cluster.name())));
      Coordinator coordinator = new Coordinator(source, routedBy, flatBudget);
      return new Responder(
          call -> {
            Call.Search search = (Call.Search) call;
            String indices = String.join(",", search.indices());
            byte[] body = search.bodyBytes();
            return () -> coordinator.search(indices, body, search.options());
          },
          source::close);
    }
  }

  /** DuckDB over a file. */
  record Sql(Path file, int threads) implements Subject {
    @Override
    public Responder open() {
      DuckDbQueries queries = DuckDbQueries.open(file, threads);
      Trace none = new Trace();
      return new Responder(
          call -> {
            Call.Sql sql = (Call.Sql) call;
            Duration timeout = Duration.ofMillis(sql.timeoutMillis());
            return () -> new SearchResult(queries.run(sql.text(), sql.values(), timeout), none);
          },
          queries::close);
    }
  }

  /** Another subject with {@link ExtraWork}. */
  record Slowed(Subject subject, double share) implements Subject {
    @Override
    public Responder open() throws IOException {
      Responder responder = subject.open();
      ExtraWork extra = new ExtraWork(share);
      return new Responder(
          call -> {
            Responder.Prepared prepared = responder.prepare(call);
            return () -> {
              SearchResult result = prepared.make();
              return extra.repeatsThisCall() ? prepared.make() : result;
            };
          },
          responder);
    }
  }
}
