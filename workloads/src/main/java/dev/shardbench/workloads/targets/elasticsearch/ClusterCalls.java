package dev.shardbench.workloads.targets.elasticsearch;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.IngestOperation;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.PlannedCalls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** For a dry run: what deploying a variant sends to a cluster at a URL, beside its requests. */
public final class ClusterCalls {
  /** What the coordinator, or a cross-source query, sends. */
  public static final List<String> READS =
      List.of(
          "- GET /INDEX/_mapping, GET /INDEX/_settings: once for each index in each fork",
          "- POST /INDEX/_search: for each join or step of each call, with a size of up to 10,000",
          "- POST /_search/scroll, DELETE /_search/scroll: for each further page of those, and once to end them");

  private ClusterCalls() {}

  static List<String> of(
      ElasticsearchTarget target, Map<String, IndexOptions> indices, PlannedCalls planned) {
    List<Call> calls = planned.reads();
    List<String> lines = new ArrayList<>();
    lines.add(target.cluster().name());
    lines.add(
        "- GET /_nodes: 1 for the version, and 1 every few seconds between rounds, to see whether nodes come or go");
    if (target.cluster() instanceof ClusterSpec.Existing existing
        && existing.addresses().size() > 1) {
      lines.add(
          "- GET /_cluster/state/version: 1 to each address, and 1 each second to one that is down");
    }
    String prefix = ExistingCluster.prefix("RANDOM") + "layoutN-";
    Layout layout = target.layout();
    for (String index : indices.keySet()) {
      IndexOptions options = requireNonNull(indices.get(index));
      CopySpec copy = target.copies().get(index);
      if (calls.stream().anyMatch(call -> options.isReadBy(call, index))) {
        boolean bySource =
            copy != null
                && layout.shards() == null
                && options.shards() == null
                && options.settings().isEmpty();
        String size =
            "shards: "
                + (bySource ? "as the source" : layout.shardsOf(options))
                + ", replicas: "
                + layout.replicas();
        lines.addAll(copy == null ? List.of() : source(index, copy));
        int refreshes = 4 + Objects.requireNonNullElse(layout.segments(), 1);
        Collections.addAll(
            lines,
            "creates, "
                + (copy == null ? "loads" : "fills from that")
                + " and then deletes the index "
                + prefix
                + index
                + " ("
                + size
                + ")",
            "- GET /_nodes/data:true/stats/fs: 1, for the free disk",
            "- PUT /INDEX, GET /INDEX, PUT /INDEX/_settings, DELETE /INDEX: 1 each",
            copy == null
                ? "- POST /INDEX/_bulk: 1 for every 4 MB of documents"
                : "- POST /_reindex: 1, with the calls above that follow its task and count the documents",
            "- POST /INDEX/_refresh: about " + refreshes,
            "- POST /INDEX/_forcemerge, POST /INDEX/_flush, GET /INDEX/_segments: 1 each",
            "- POST /INDEX/_count: 2 for each shard, if a field is nested",
            "- GET /INDEX/_stats: 3, and more while segments merge",
            "- GET /INDEX/_field_caps: 1, if a request names a field that the mapping lacks",
            "- all of these again, within the budget, if a close verdict needs another index build");
      }
    }
    for (Call ingest : planned.ingests()) {
      String index = prefix + ingest.indices().get(0);
      int bulkSize = IngestOperation.Settings.of(ingest).bulkSizeOnServer();
      Collections.addAll(
          lines,
          "for each call of an ingest: creates, fills and deletes the index " + index,
          "- GET /_nodes/data:true/stats/fs: 1, for the free disk",
          "- PUT /INDEX, GET /INDEX, PUT /INDEX/_settings, POST /INDEX/_count, GET /INDEX/_segments, DELETE /INDEX: 1 each",
          "- POST /INDEX/_bulk: 1 for every " + bulkSize + " documents",
          "- POST /INDEX/_refresh, POST /INDEX/_flush, GET /INDEX/_stats: until no segments merge");
    }
    for (Map.Entry<String, JsonNode> setting : target.clusterSettings().entrySet()) {
      String change = "the cluster setting " + setting.getKey() + " = " + setting.getValue();
      lines.add("sets, and then restores, " + change + " (needs --allow-cluster-settings)");
    }
    if (!target.clusterSettings().isEmpty()) {
      long most = 2 * planned.all().count();
      lines.add(
          "- GET /_cluster/settings, PUT /_cluster/settings: up to " + most + " each in a round");
    } else if (!target.loadsData()) {
      lines.add("writes nothing");
    }
    if (!target.loadsData()) {
      for (String read :
          calls.stream()
              .map(target::withOwnIndices)
              .flatMap(Call::indexExpressions)
              .distinct()
              .toList()) {
        lines.add("reads the fields and the size of " + read);
        lines.add("- GET /INDEX/_field_caps: 1");
        lines.add("- POST /INDEX/_search: 1 that counts every document");
      }
    }
    if (calls.stream().anyMatch(Call::holdsJoin)) {
      lines.add("runs joins through Shardbench's coordinator");
      lines.addAll(READS);
    }
    lines.add("times an empty call");
    lines.add("- GET /_cat: up to " + EmptyCalls.MAX_TIMED + ", and 1 on each new connection");
    return lines;
  }

  private static List<String> source(String index, CopySpec copy) {
    String part =
        copy.limit() == DataSpec.NO_LIMIT
            ? ""
            : String.format(Locale.ROOT, "about %,d documents of ", copy.limit());
    String speed =
        copy.throttle() == 0
            ? "with no throttle"
            : String.format(Locale.ROOT, "at up to %,d documents a second", copy.throttle());
    return List.of(
        "reads "
            + copy.source()
            + ", which it never changes, and checks the free disk for all copies",
        "- GET /INDEX, POST /INDEX/_search: 1 each, for its definition and its documents",
        "- GET /INDEX/_stats: 3, for its size and its writes",
        "- POST /_reindex, POST /_tasks/_cancel: 1 each with no effect, to see that a copy can be made and stopped",
        "has the cluster copy "
            + part
            + copy.source()
            + " to "
            + ExistingCluster.prefix("RANDOM")
            + "sourceN-"
            + index
            + ", once for all variants, and then deletes that index",
        "- POST /_reindex: 1, sliced, " + speed,
        "- GET /_tasks/ID, GET /INDEX/_stats, GET /_nodes/data:true/stats/fs: every 2 seconds, and more often at first",
        "- POST /INDEX/_count, DELETE /.tasks/_doc/ID: 1 each, when the task has ended",
        "- GET /_tasks, POST /_tasks/ID/_cancel: on a failure and on Ctrl-C, until the task has ended");
  }
}
