package dev.shardbench.workloads.targets.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch.core.SearchRequest;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.http.Urls;
import dev.shardbench.workloads.provision.ServerException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Indices that are already on a cluster, named by an expression such as {@code logs-*,-logs-old}.
 * All that is asked of it needs only the {@code read} privilege.
 */
public record ExistingIndex(ClusterClient client, String name, Duration timeout) {
  private static final int SAMPLED_DOCUMENTS = 2000;
  static final String SEARCH = "/_search?request_cache=false&allow_partial_search_results=false";

  /** A slow log shows it, so our own searches are not later replayed as traffic. */
  static final String STATS_GROUP = "shardbench";

  /**
   * {@code _field_caps} does not give a date's format. This one accepts what the default does, but
   * differs from it, so a pinned {@code now} is sent with an explicit format.
   */
  private static final String ANY_DATE = "date_optional_time||epoch_millis";

  /** The name that an entry of the file gives. */
  static String nameIn(ConfigNode entry) {
    if (!entry.text().matches("[^\\s,]+(,[^\\s,]+)*")) {
      throw entry.expected("the name of an index, an alias or a data stream");
    }
    return entry.text();
  }

  public List<String> parts() {
    return List.of(name.split(",", -1));
  }

  /**
   * A search, since {@code _count} can neither bypass the request cache nor refuse a partial
   * result.
   */
  public long documents() {
    SearchRequest count =
        new SearchRequest.Builder()
            .index(parts())
            .size(0)
            .stats(STATS_GROUP)
            .trackTotalHits(total -> total.enabled(true))
            .requestCache(false)
            .allowPartialSearchResults(false)
            .build();
    return requireNonNull(
            Gateway.retrying(() -> client.call(timeout, null, c -> c.search(count))).hits().total())
        .value();
  }

  /** The same for each index behind the name that has any. */
  Map<String, Long> documentsByIndex() {
    ObjectNode body = searchBody().put("size", 0);
    body.withObject("/aggs/indices/terms").put("field", "_index").put("size", 10_000);
    Map<String, Long> documents = new HashMap<>();
    for (JsonNode bucket :
        read("POST", SEARCH, body.toString()).at("/aggregations/indices/buckets")) {
      documents.put(bucket.path("key").asText(), bucket.path("doc_count").asLong());
    }
    return documents;
  }

  /** The fields and their types. The mapping API would need a further privilege. */
  public JsonNode mapping() {
    JsonNode fields = read("GET", "/_field_caps?fields=*", "").path("fields");
    if (fields.isEmpty()) {
      throw missing();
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

  ServerException missing() {
    return new ServerException(
        client.name() + " has no index '" + name + "' that this login may read");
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

  /** The start of every search body of ours. */
  static ObjectNode searchBody() {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    body.putArray("stats").add(STATS_GROUP);
    return body;
  }

  /** A query for about this share of the documents: those that {@link #sample} takes first. */
  static JsonNode randomPart(double share, long seed) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    scoreAtRandom(body);
    useSeed(body.withObject("/query/function_score").put("min_score", 1 - share), seed);
    return body.path("query");
  }

  private static void useSeed(ObjectNode scored, long seed) {
    scored.putObject("random_score").put("seed", Long.hashCode(seed)).put("field", "_seq_no");
  }

  /** Gives the body a query that scores evenly from 0 to 1. */
  static void scoreAtRandom(ObjectNode body) {
    body.withObject("/query/function_score").put("boost_mode", "replace").putObject("random_score");
  }

  /**
   * The values that a field has in a random sample of the documents that have any. An index with no
   * sequence numbers takes no seed.
   */
  public List<JsonNode> sample(String field, long seed) {
    ObjectNode body = searchBody();
    body.put("size", SAMPLED_DOCUMENTS).put("_source", false).put("track_total_hits", false);
    body.putArray("fields").add(field);
    scoreAtRandom(body);
    ObjectNode scored = body.withObject("/query/function_score");
    scored.putObject("query").putObject("exists").put("field", field);
    useSeed(scored, seed);
    return search(body, "_seq_no", () -> scored.putObject("random_score"))
        .valueStream()
        .flatMap(hit -> hit.path("fields").path(field).valueStream())
        .toList();
  }

  /** The hits. If the server refuses the option, {@code remove} takes it out for a second try. */
  JsonNode search(ObjectNode body, String option, Runnable remove) {

    try {
      return read("POST", SEARCH, body.toString()).at("/hits/hits");
    } catch (ServerException e) {
      if (!String.valueOf(e.getMessage()).contains(option)) {
        throw e;
      }
      remove.run();
      return read("POST", SEARCH, body.toString()).at("/hits/hits");
    }
  }

  JsonNode read(String method, String endpoint, String body) {
    return Gateway.retrying(
        () ->
            client.accepted(client.attempt(method, path(endpoint), body.getBytes(UTF_8), timeout)));
  }

  String path(String endpoint) {
    return Urls.indexPath(parts()) + endpoint;
  }
}
