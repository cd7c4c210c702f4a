package dev.shardbench.workloads.target;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.IndexReferences;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.worker.CallException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A variant's share of a cluster: the indices whose names start with {@code prefix}, and the
 * cluster settings under which they are searched.
 *
 * @param options sent with each search that does not set them itself
 */
public record ClusterIndices(
    Cluster cluster, String prefix, Map<String, JsonNode> settings, Map<String, String> options) {

  /** The failure, with the last words of a node that has ended. */
  CallException explain(CallException failure) {
    Problem problem = failure.problem();
    Optional<String> ending =
        problem.kind() == Problem.Kind.FAILED && !Scratch.isJvmStopping()
            ? cluster.lostNode()
            : Optional.empty();
    return ending
        .map(
            text ->
                new CallException(
                    new Problem(
                        problem.kind(),
                        problem.message() + "\n" + text,
                        "a node of the server ended")))
        .orElse(failure);
  }

  void applySettings() {
    cluster.client().useSettings(settings);
  }

  /** False if a cluster setting has to change between a call to this and a call to the other. */
  public boolean canAlternateWith(ClusterIndices other) {
    return !cluster.equals(other.cluster) || settings.equals(other.settings);
  }

  /**
   * The search with the names that its indices, and those that its body names, have on the cluster.
   */
  Call.Search address(Call.Search search) {
    JsonNode body = search.body().deepCopy();
    if (!prefix.isEmpty()) {
      IndexReferences.rename(body, name -> prefix + name);
    }
    List<String> names = search.indices().stream().map(name -> prefix + name).toList();
    Map<String, String> all = new TreeMap<>(options);
    all.putAll(search.options());
    return new Call.Search(names, all, body, search.timeoutMillis());
  }

  /** The response with each hit's index under the name that the experiment gave it. */
  public String withOwnNames(String response) {
    return response.replace("{\"_index\":\"" + prefix, "{\"_index\":\"");
  }
}
