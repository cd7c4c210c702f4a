package dev.shardbench.workloads.log;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.Endpoint;
import dev.shardbench.workloads.operation.EsqlOperation;
import dev.shardbench.workloads.operation.SearchParameters;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads calls that were logged as they were sent: a method, an address and a body.
 *
 * @param found whether they found a document; null if the log does not say
 * @param millis when they were made; 0 if the log does not say
 */
record SentCalls(LoggedCall.Sink sink, @Nullable Boolean found, long millis) {
  static final String UNSUPPORTED = "to endpoints that are not replayed";

  /** No other parameter is kept, since an address may hold a token. */
  private static final List<String> KEPT_PARAMS =
      List.of(Call.ROUTING, "search_type", "_source", "_source_includes", "_source_excludes");

  private static final Pattern REPLAYED =
      Pattern.compile("_search(/template)?|_count|_doc|_source|_mget|_query");
  private static final Pattern OTHER_SEARCH =
      Pattern.compile("_(sql|eql/search|terms_enum|knn_search|plugins/_(sql|ppl))");

  SentCalls(LoggedCall.Sink sink) {
    this(sink, null, 0);
  }

  /** At a time as a log writes it. */
  SentCalls at(String time) {
    return new SentCalls(sink, found, LogJson.millis(time));
  }

  /** {@code body} is empty if the call had none, and null if the log has left it out. */
  void add(Endpoint endpoint, @Nullable String body) throws IOException {
    String name =
        endpoint
            .name()
            .replaceFirst("^_async_search$", LoggedCall.SEARCH)
            .replaceFirst("^_query/async$", "_query");
    String index = String.join(",", endpoint.indices());
    if (name.startsWith("_search/scroll")) {
      sink.skip(LoggedCall.Skipped.FOLLOW_UP);
    } else if (endpoint.writes() && !name.startsWith("_async_search") && !name.equals("_pit")) {
      sink.skip(LoggedCall.Skipped.WRITE);
    } else if (!endpoint.method().matches("GET|POST")) {
      sink.skip(LoggedCall.Skipped.FOREIGN);
    } else if (body == null && name.matches("_m?search(/template)?|_count|_mget|_query")) {
      sink.drop("with no body in the log", 1);
    } else if (name.startsWith("_msearch")) {
      List<ObjectNode> lines = LogJson.objects(requireNonNullElse(body, ""));
      if (lines.isEmpty() || lines.size() % 2 != 0) {
        throw new IOException("a header has no body");
      }
      String single = name.replace("_msearch", LoggedCall.SEARCH);
      for (int i = 0; i < lines.size(); i += 2) {
        addPair(single, index, endpoint.options(), lines.get(i), lines.get(i + 1));
      }
    } else if (OTHER_SEARCH.matcher(name).matches()) {
      sink.drop(UNSUPPORTED, 1);
    } else if (!REPLAYED.matcher(name).matches()) {
      sink.skip(LoggedCall.Skipped.FOREIGN);
    } else {
      ObjectNode json =
          body == null || body.isBlank() ? LogJson.MAPPER.createObjectNode() : LogJson.object(body);
      add(name, index, endpoint.id(), endpoint.options(), json);
    }
  }

  /** A header and a body of {@code _msearch}. */
  void addPair(
      String endpoint,
      String index,
      Map<String, String> defaults,
      JsonNode header,
      ObjectNode body) {
    Map<String, String> options = new HashMap<>(defaults);
    header.forEachEntry((key, value) -> options.put(key, LogJson.names(value)));
    String named = options.getOrDefault("index", options.getOrDefault("indices", index));
    add(endpoint, named, null, options, body);
  }

  void add(
      String endpoint,
      String named,
      @Nullable String id,
      Map<String, String> given,
      ObjectNode body) {
    Map<String, String> options = new HashMap<>(given);
    String index = named;
    ObjectNode parts = body.objectNode();
    switch (endpoint) {
      case LoggedCall.SEARCH -> SearchParameters.moveToBody(options, body);
      case "_count" -> SearchParameters.moveQuery(options, body);
      case "_query" -> {
        body.retain("query", "params", "filter", "locale");
        index = String.join(",", EsqlOperation.indicesIn(body.path("query").asText()));
      }
      case "_mget" -> {
        List<String> inBody =
            body.path("docs").findValuesAsText("_index").stream().distinct().toList();
        body.findParents("_index").forEach(document -> ((ObjectNode) document).remove("_index"));
        index = inBody.isEmpty() ? named : String.join(",", inBody);
      }
      default -> {}
    }
    boolean isGet = endpoint.matches("_doc|_source");
    if ((isGet && id == null) || (index.isEmpty() && endpoint.equals("_query"))) {
      sink.drop(UNSUPPORTED, 1);
      return;
    }
    options.remove("search_type", "query_then_fetch");
    PrintedSearch.renameBounds(body);
    KEPT_PARAMS.stream()
        .filter(options::containsKey)
        .forEach(key -> parts.withObjectProperty("params").put(key, options.get(key)));
    ObjectNode whole = isGet ? parts.put("id", id) : parts.set("body", body);
    sink.add(
        new LoggedCall(
            endpoint, new LoggedCall.Indices(index, false), whole, found, LoggedCall.Loss.NOTHING),
        1,
        List.of(millis));
  }
}
