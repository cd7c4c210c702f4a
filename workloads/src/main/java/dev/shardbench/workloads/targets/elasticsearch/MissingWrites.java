package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.operation.WriteMix;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.WriteSequence;
import java.util.ArrayList;
import java.util.List;

/** Looks up acknowledged writes by their ids, and counts those that an index lacks. */
final class MissingWrites implements WriteSequence.Listener {
  private static final int IDS_IN_A_CALL = 1000;

  private final ClusterClient client;
  private final String index;
  private final List<WriteSequence.Write> pending = new ArrayList<>();
  private long missing;

  MissingWrites(ClusterClient client, String index) {
    this.client = client;
    this.index = index;
  }

  @Override
  public void write(WriteSequence.Write write) {
    pending.add(write);
    if (pending.size() == IDS_IN_A_CALL) {
      lookUp();
    }
  }

  /** Of all that it was given. */
  long count() {
    if (!pending.isEmpty()) {
      lookUp();
    }
    return missing;
  }

  private void lookUp() {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    for (WriteSequence.Write each : pending) {
      body.withArrayProperty("docs")
          .addObject()
          .put("_id", each.document().id())
          .put("routing", each.routing())
          .removeIf(JsonNode::isNull);
    }
    JsonNode documents =
        Gateway.retrying(() -> client.send("POST", "/" + index + "/_mget?_source=false", body))
            .path("docs");
    for (int i = 0; i < pending.size(); i++) {
      JsonNode document = documents.path(i);
      if (!document.has("found")) {
        throw new ServerException(
            client.name() + " cannot look up a written document: " + client.explain(document));
      }
      missing += shows(pending.get(i).kind(), document) ? 0 : 1;
    }
    pending.clear();
  }

  /** A loaded document has version 1. */
  private static boolean shows(WriteMix.Kind kind, JsonNode document) {
    return switch (kind) {
      case ADD -> document.path("found").asBoolean();
      case UPDATE, PARTIAL_UPDATE -> document.path("_version").asLong() > 1;
      case DELETE -> !document.path("found").asBoolean();
    };
  }
}
