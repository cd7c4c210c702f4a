package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.ReadSplitter;
import dev.shardbench.engine.source.SearchSource;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.engine.source.TableSchema;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.cluster.ServerError;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.http.Urls;
import dev.shardbench.workloads.source.HttpSourceClient.ReplyReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Elasticsearch or OpenSearch: doc values where they will do, paged by scrolling. */
final class ElasticsearchSource implements SearchSource {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final JsonNode MATCH_ALL =
      JSON.createObjectNode().set("match_all", JSON.createObjectNode());
  private static final String SCROLL_KEEP_ALIVE = "2m";

  /** A server reads a request line of up to 4,096 bytes. More keys reach most shards anyway. */
  private static final int MAX_ROUTING_LENGTH = 3000;

  /** Few keys seldom fill a page, and a plain search saves the call that clears a scroll. */
  private static final int MAX_KEYS_WITHOUT_SCROLL = 100;

  private final String name;
  private final HttpSourceClient http;
  private final SearchIndices.Values values;
  private final Map<String, SearchIndices> described = new ConcurrentHashMap<>();

  ElasticsearchSource(
      SourceAddress address, @Nullable String password, SearchIndices.Values values) {
    this.values = values;
    name = address.name();
    http = new HttpSourceClient(address, password, ElasticsearchSource::errorText);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public TableSchema describe(String table) {
    Map<String, ColumnType> types = new LinkedHashMap<>();
    indices(table).fields().forEach((key, field) -> types.put(key, field.type()));
    return new TableSchema(table, types);
  }

  @Override
  public void read(Read read, ReadCounters counters, Consumer<Batch> batches) {
    read(read, MATCH_ALL, false, counters, batches);
  }

  @Override
  public void read(
      Read read,
      JsonNode query,
      boolean routedByKey,
      ReadCounters counters,
      Consumer<Batch> batches) {
    SearchIndices indices = indices(read.table());
    List<String> used = new ArrayList<>(read.columns());
    read.conditions().forEach(condition -> used.add(condition.column()));
    for (String column : used) {
      String cause = indices.field(column).whyUnreadable();
      if (cause != null) {
        throw HitColumns.refusal(name, read.table(), column, cause);
      }
    }
    Read.KeySet keys = read.keys();
    Set<String> unsearchable =
        read.conditions().stream()
            .filter(condition -> !indices.field(condition.column()).shouldSearch(condition))
            .map(Predicate::column)
            .collect(Collectors.toSet());
    List<JsonNode> filters = new ArrayList<>(List.of(query));
    for (Predicate condition : read.conditions()) {
      SearchField field = indices.field(condition.column());
      if (unsearchable.contains(condition.column())) {
        Optional<Predicate> widened = field.widened(condition);
        widened.ifPresent(wide -> filters.add(field.clause(wide, indices.maxTerms())));
      }
    }
    String target =
        path(read.table()) + "/_search" + parameters(routing(routedByKey ? keys : null));
    boolean lookUp =
        keys != null && keys.values().size() <= MAX_KEYS_WITHOUT_SCROLL && unsearchable.isEmpty();
    ReadSplitter.split(
        read,
        unsearchable,
        counters,
        batches,
        (call, rows) -> {
          HitColumns columns = new HitColumns(name, call, indices, counters, rows);
          Pages pages = new Pages(columns, counters);
          ObjectNode body = columns.addTo(body(call, filters, indices));
          if (!lookUp || !pages.readIfOne(target, body, indices.pageSize())) {
            pages.scroll(target, body);
          }
          columns.flush();
        });
  }

  @Override
  public boolean maps(String table, String field) {
    return indices(table).maps(field);
  }

  @Override
  public JsonNode anyOf(String table, String column, List<Object> keys) {
    SearchIndices indices = indices(table);
    SearchField field = indices.field(column);
    Predicate predicate = new Predicate(column, Predicate.Operator.IN, keys);
    if (!field.canSearch(predicate)) {
      String subject = "[" + column + "] of [" + table + "], of type " + field.mappedType();
      throw new SourceException(name, subject + ", cannot be searched for these exact values");
    }
    return field.clause(predicate, indices.maxTerms());
  }

  @Override
  public byte[] search(
      String indices, JsonNode body, Map<String, String> parameters, ReadCounters counters) {
    String target = path(indices) + "/_search" + parameters(parameters);
    return send("POST", target, body, counters, this::readWhole);
  }

  private byte[] readWhole(InputStream reply) throws IOException {
    byte[] bytes = reply.readAllBytes();
    JsonNode status = Completeness.status(bytes);
    if (status.isMissingNode()) {
      throw new JsonParseException("not an object");
    }
    requireNoneMissing(status);
    return bytes;
  }

  @Override
  public void close() {
    http.close();
  }

  /** The pages of one call. */
  private final class Pages {
    private final HitColumns columns;
    private final ReadCounters counters;
    private @Nullable String scrollId;

    Pages(HitColumns columns, ReadCounters counters) {
      this.columns = columns;
      this.counters = counters;
    }

    /** Returns false, having passed on no row, if the hits do not fit one page. */
    boolean readIfOne(String target, JsonNode body, int pageSize) {
      HitPage page = next(target, body, pageSize);
      counters.addShards(requireComplete(page.header()));
      return page.hits() == page.total();
    }

    void scroll(String target, JsonNode body) {
      try {
        HitPage page = next(target + "&scroll=" + SCROLL_KEEP_ALIVE, body, Long.MAX_VALUE);
        counters.addShards(requireComplete(page.header()));
        for (long left = page.total() - page.hits(); left > 0; left -= page.hits()) {
          JsonNode more = JSON.createObjectNode().put("scroll_id", scrollId);
          page = next("/_search/scroll?scroll=" + SCROLL_KEEP_ALIVE, more, Long.MAX_VALUE);
          requireComplete(page.header());
          if (page.hits() == 0) {
            throw new SourceException(name, "a scroll ended " + left + " hits early");
          }
        }
      } catch (SourceException e) {
        // Clearing could wait for a second timeout. The scroll expires by itself.
        scrollId = null;
        throw e;
      } finally {
        if (scrollId != null) {
          clear();
        }
      }
    }

    private void clear() {
      JsonNode scroll = JSON.createObjectNode().put("scroll_id", scrollId);
      try {
        send("DELETE", "/_search/scroll?filter_path=succeeded", scroll, counters, JSON::readTree);
      } catch (SourceException notCleared) {
        // The answer is complete, and the scroll is already gone or expires by itself.
      }
    }

    private HitPage next(String target, JsonNode body, long maxHits) {
      HitPage page = new HitPage(columns);
      try {
        return send("POST", target, body, counters, reply -> page.read(reply, maxHits));
      } finally {
        scrollId = page.scrollId();
      }
    }
  }

  private static ObjectNode body(Read read, List<JsonNode> queries, SearchIndices indices) {
    ObjectNode body =
        JSON.createObjectNode().put("size", indices.pageSize()).put("track_total_hits", true);
    body.putArray("sort").add("_doc");
    ArrayNode filters =
        body.putObject("query").putObject("bool").putArray("filter").addAll(queries);
    for (Predicate predicate : read.predicates()) {
      filters.add(indices.field(predicate.column()).clause(predicate, indices.maxTerms()));
    }
    return body;
  }

  private static Map<String, String> routing(Read.@Nullable KeySet keys) {
    if (keys == null || keys.values().size() > MAX_ROUTING_LENGTH) {
      return Map.of();
    }
    return Keys.asRouting(keys.values())
        .filter(routing -> Urls.encoded(routing).length() <= MAX_ROUTING_LENGTH)
        .map(routing -> Map.of("routing", routing))
        .orElse(Map.of());
  }

  private static String parameters(Map<String, String> given) {
    Map<String, String> all = new LinkedHashMap<>(given);
    all.putIfAbsent("request_cache", "false");
    all.put("allow_partial_search_results", "false");
    StringJoiner parameters = new StringJoiner("&", "?", "");
    all.forEach((key, value) -> parameters.add(Urls.encoded(key) + "=" + Urls.encoded(value)));
    return parameters.toString();
  }

  /** Returns the number of shards searched. */
  private int requireComplete(JsonNode page) {
    if (!page.has("_shards")) {
      throw new SourceException(name, "the reply is cut short, or is not that of a search");
    }
    requireNoneMissing(page);
    return page.path("_shards").path("total").asInt();
  }

  private void requireNoneMissing(JsonNode reply) {
    JsonNode shards = reply.path("_shards");
    if (shards.path("failed").asInt() > 0 || reply.path("timed_out").asBoolean()) {
      throw new SourceException(name, "not every shard answered: " + shards);
    }
    for (String state : List.of("skipped", "partial", "failed", "running")) {
      int count = reply.path("_clusters").path(state).asInt();
      if (count > 0) {
        throw new SourceException(
            name, "not every cluster answered: _clusters has " + count + " " + state);
      }
    }
  }

  private SearchIndices indices(String table) {
    return described.computeIfAbsent(table, this::lookUp);
  }

  private SearchIndices lookUp(String table) {
    JsonNode mappings = get(path(table) + "/_mapping?allow_no_indices=false");
    return SearchIndices.of(mappings, get(path(table) + "/_settings?flat_settings=true"), values);
  }

  private String path(String indices) {
    if (indices.isEmpty()) {
      throw new SourceException(name, "the name of an index cannot be empty");
    }
    return "/" + Urls.encoded(indices);
  }

  private JsonNode get(String target) {
    ReplyReader<JsonNode> reader = reply -> JSON.readValue(reply, ObjectNode.class);
    return http.send("GET", target, HttpConnection.JSON, new byte[0], new ReadCounters(), reader);
  }

  private <T> T send(
      String method, String target, JsonNode body, ReadCounters counters, ReplyReader<T> reader) {
    return http.send(
        method, target, HttpConnection.JSON, body.toString().getBytes(UTF_8), counters, reader);
  }

  private static String errorText(String body) {
    try {
      return ServerError.in(JSON.readTree(body));
    } catch (JsonProcessingException notJson) {
      return body.lines().findFirst().orElse("");
    }
  }
}
