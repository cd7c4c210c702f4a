package dev.shardbench.workloads.cluster;

import dev.shardbench.reports.run.Leftover;
import dev.shardbench.workloads.http.HttpsProxy;
import dev.shardbench.workloads.provision.Scratch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;

/** Somebody else's cluster. What we change there is undone when it is closed, and on Ctrl-C. */
public final class ExistingCluster implements Cluster {
  /** How the names of our indices there start. */
  private static final String NAME_START = "shardbench-";

  private final ClusterClient client;
  private final String name;
  private final Map<String, String> conditions = new LinkedHashMap<>();
  private final String indexPrefix = prefix(UUID.randomUUID().toString().substring(24));
  private volatile List<Leftover> leftovers = List.of();
  private final Thread hook = new Thread(this::undoChanges);
  private boolean undone;

  private ExistingCluster(ClusterSpec.Existing spec) {
    client = new ClusterClient(spec.name(), spec.address(), spec.login(), false);
    List<String> versions = client.nodeVersions();
    name =
        versions.isEmpty()
            ? spec.name()
            : spec.product().title() + " " + String.join(" and ", new TreeSet<>(versions));
    conditions.put("address", spec.address().toString());
    HttpsProxy.of(spec.address(), System.getenv())
        .ifPresent(proxy -> conditions.put("proxy", proxy.toString()));
    if (!versions.isEmpty()) {
      conditions.put("nodes", Integer.toString(versions.size()));
    }
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Checks the address, the certificate and the login. */
  public static ExistingCluster reach(ClusterSpec.Existing spec) {
    return new ExistingCluster(spec);
  }

  /** The prefix of our index names, given a run's random id. */
  public static String prefix(String random) {
    return NAME_START + random + "-";
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public ClusterClient client() {
    return client;
  }

  @Override
  public Map<String, String> conditions() {
    return conditions;
  }

  @Override
  public String indexPrefix() {
    return indexPrefix;
  }

  /** What closing could not remove. */
  public List<Leftover> leftovers() {
    return leftovers;
  }

  private synchronized void undoChanges() {
    if (!undone) {
      undone = true;
      leftovers = client.changes().undo();
    }
  }

  @Override
  public void close() {
    undoChanges();
    if (!Scratch.isJvmStopping()) {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }
}
