package dev.shardbench.workloads.targets.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.http.Urls;
import dev.shardbench.workloads.provision.ServerException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Indices that are already on a cluster, named by an expression such as {@code logs-*,-logs-old}.
 * All that is asked of it needs only the {@code read} privilege.
 */
public record ExistingIndex(ClusterClient client, String name, Duration timeout) {
  private static final int SAMPLED_DOCUMENTS = 2000;

  /**
   * The API does not tell a date's format. This one reads what the default does, and being another,
   * it is sent along with a pinned {@code now}.
   */
  private static final String ANY_DATE = "date_optional_time||epoch_millis";

  public List<String> parts() {
    return List.of(name.split(",", -1));
  }

  public long documents() {
    JsonNode reply =
        search(JsonNodeFactory.instance.objectNode().put("size", 0).put("track_total_hits", true));
    return reply.at("/hits/total/value").asLong();
  }

  /** The fields and their types. The mapping API would need a further privilege. */
  public JsonNode mapping() {
    JsonNode fields = read("GET", "/_field_caps?fields=*", "").path("fields");
    if (fields.isEmpty()) {
      throw new ServerException(
          client.name() + " has no index '" + name + "' that this login may read");
    }
    ObjectNode mapping = JsonNodeFactory.instance.objectNode();
    for (String field : fields.propertyStream().map(Map.Entry::getKey).sorted().toList()) {
      String type = fields.get(field).fieldNames().next();
      if (!type.startsWith("_")) {
        ObjectNode definition = definitionIn(mapping, field).put("type", type);
        if (type.startsWith("date")) {
          definition.put("format", ANY_DATE);
        }
      }
    }
    return mapping;
  }

  private static ObjectNode definitionIn(ObjectNode mapping, String field) {
    ObjectNode node = mapping;
    for (String part : field.split("\\.", -1)) {
      boolean holdsFields = node.path("type").asText("object").matches("object|nested");
      node =
          node.withObjectProperty(holdsFields ? "properties" : "fields").withObjectProperty(part);
    }
    return node;
  }

  /** The values that a field has in a random sample of the documents that have any. */
  public List<JsonNode> sample(String field, long seed) {
    ObjectNode body =
        JsonNodeFactory.instance
            .objectNode()
            .put("size", SAMPLED_DOCUMENTS)
            .put("_source", false)
            .put("track_total_hits", false);
    body.putArray("fields").add(field);
    ObjectNode scored =
        body.putObject("query").putObject("function_score").put("boost_mode", "replace");
    scored.putObject("query").putObject("exists").put("field", field);
    scored.putObject("random_score").put("seed", Long.hashCode(seed)).put("field", "_seq_no");
    return search(body)
        .at("/hits/hits")
        .valueStream()
        .flatMap(hit -> hit.path("fields").path(field).valueStream())
        .toList();
  }

  private JsonNode search(JsonNode body) {
    return read(
        "POST", "/_search?request_cache=false&allow_partial_search_results=false", body.toString());
  }

  private JsonNode read(String method, String endpoint, String body) {
    String path =
        parts().stream().map(Urls::encoded).collect(Collectors.joining(",", "/", endpoint));
    return client.accepted(client.attempt(method, path, body.getBytes(UTF_8), timeout));
  }
}
