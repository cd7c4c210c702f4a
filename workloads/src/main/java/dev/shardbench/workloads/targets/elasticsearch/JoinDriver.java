package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.shardbench.engine.join.cluster.Coordinator;
import dev.shardbench.engine.source.SearchSource;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.source.SourceAddress;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Jvm;
import dev.shardbench.workloads.targets.Subject;
import dev.shardbench.workloads.targets.TargetType;
import dev.shardbench.workloads.worker.Worker;
import dev.shardbench.workloads.worker.WorkerDriver;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Has the engine's coordinator, in a worker, run searches with joins over a cluster. */
record JoinDriver(ClusterDeployment deployment, WorkerDriver coordinator) implements Driver {
  /** {@code routedBy} maps an index to its routing field. */
  @JsonTypeName("cluster-joins")
  record Joins(SourceAddress cluster, Map<String, String> routedBy, long flatBudget)
      implements Subject {
    @Override
    public Opened open() {
      SearchSource source =
          cluster.openCluster(System.getenv(Subject.passwordVariable(cluster.name())));
      Coordinator coordinator = new Coordinator(source, routedBy, flatBudget);
      return new Opened(
          call -> {
            String indices = String.join(",", call.indices());
            byte[] body = call.bodyBytes();
            return () -> coordinator.search(indices, body, call.options());
          },
          source::close);
    }
  }

  static JoinDriver of(ClusterDeployment deployment, Call call) {
    Cluster cluster = deployment.cluster();
    Login login = cluster.client().login();
    String url = cluster.address().toString();
    SourceAddress address =
        SourceAddress.of(cluster.name(), SourceAddress.Kind.ELASTICSEARCH, url)
            .withLogin(login)
            .withTimeout(Duration.ofMillis(call.timeoutMillis()));
    Map<String, String> routedBy = new HashMap<>();
    String prefix = deployment.indices().prefix();
    ElasticsearchTarget target = deployment.target();
    target.layout().routeBy().forEach((index, field) -> routedBy.put(prefix + index, field));
    Worker worker =
        Worker.of(
            deployment.resources(),
            deployment.plan().build(),
            TargetType.DEFAULT_HEAP_BYTES,
            Map.of(cluster.name(), login),
            // Apart from the engine, whose fork would otherwise wait for the cluster to warm up.
            Joins.class);
    Joins joins = new Joins(address, routedBy, target.flatBudget());
    return new JoinDriver(deployment, new WorkerDriver(worker, joins, true));
  }

  @Override
  public Session open() {
    deployment.applySettings();
    Session session = coordinator.open();
    return new Session() {
      @Override
      public Reply execute(Call call, boolean profile) {
        try {
          Reply reply = session.execute(deployment.address(call), profile);
          byte[] response = deployment.withOwnNames(call, reply.response());
          return new Reply(
              response, reply.nanos(), reply.counters(), reply.paths(), reply.profile());
        } catch (CallException e) {
          throw deployment.withOwnNames(e.problem());
        }
      }

      @Override
      public void close() {
        session.close();
      }
    };
  }

  @Override
  public Optional<Jvm> fork() {
    return coordinator.fork();
  }

  @Override
  public Supplier<Client> prepare(List<Call> calls) {
    Supplier<Client> clients =
        coordinator.clients(calls.stream().map(deployment::address).toList(), deployment::explain);
    return () -> {
      deployment.applySettings();
      return clients.get();
    };
  }

  @Override
  public Map<?, ?> sharedState() {
    return deployment.sharedState();
  }

  @Override
  public List<String> notes() {
    return List.of(
        "The join is run by Shardbench's coordinator over the cluster, not by Siren's plugin.");
  }
}
