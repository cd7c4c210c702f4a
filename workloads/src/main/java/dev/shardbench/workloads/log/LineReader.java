package dev.shardbench.workloads.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.log.LoggedCall.Skipped;
import dev.shardbench.workloads.log.LoggedCall.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the formats that have one entry on each line. Each line tells its own format. */
final class LineReader {
  private static final int MAX_LINE_BYTES = 4 << 20;
  private static final String SOURCE = " source[";
  private static final Pattern SHARD = Pattern.compile("\\[([^\\[\\]]++)]\\[\\d++]");
  private static final Pattern TOTAL_SHARDS = Pattern.compile("total_shards\\[(\\d{1,6})]");
  private static final Pattern INDICES = Pattern.compile("indices\\[++([^\\]]*+)");
  private static final Set<String> HEADER_KEYS =
      Set.of(
          "index",
          "indices",
          "type",
          "routing",
          "preference",
          "search_type",
          "request_cache",
          "ignore_unavailable",
          "ignore_throttled",
          "allow_no_indices",
          "expand_wildcards",
          "allow_partial_search_results",
          "ccs_minimize_roundtrips");
  private static final Set<String> BODY_KEYS =
      Set.of(
          "query",
          "aggs",
          "aggregations",
          "knn",
          "retriever",
          "suggest",
          "size",
          "from",
          "sort",
          "_source",
          "fields",
          "docvalue_fields",
          "stored_fields",
          "script_fields",
          "runtime_mappings",
          "post_filter",
          "highlight",
          "collapse",
          "rescore",
          "rank",
          "search_after",
          "min_score",
          "track_total_hits",
          "track_scores",
          "terminate_after",
          "timeout",
          "version",
          "explain",
          "seq_no_primary_term",
          "indices_boost",
          "stats",
          "profile",
          "pit",
          "ext");

  private final LoggedCall.Sink sink;
  private final SentCalls calls;

  /** Of {@code _msearch}, until its body comes. */
  private @Nullable JsonNode header;

  private boolean afterBulkAction;

  LineReader(LoggedCall.Sink sink) {
    this.sink = sink;
    calls = new SentCalls(sink);
  }

  void read(InputStream in) throws IOException {
    byte[] buffer = new byte[1 << 16];
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
      int start = 0;
      for (int i = 0; i <= length; i++) {
        if (i == length || buffer[i] == '\n' || buffer[i] == '\r') {
          line.write(buffer, start, Math.min(i - start, MAX_LINE_BYTES - line.size()));
          start = i + 1;
          if (i < length) {
            add(line.toString(UTF_8).strip());
            line.reset();
          }
        }
      }
    }
    add(line.toString(UTF_8).strip());
    dropHeader();
  }

  private void add(String line) {
    try {
      if (line.startsWith("{")) {
        addJson(LogJson.object(line));
      } else if (!line.isEmpty()) {
        dropHeader();
        addPlain(line);
      }
    } catch (IOException damaged) {
      header = null;
      sink.skip(Skipped.CUT);
    }
  }

  /** Nothing is escaped, so the source ends where its JSON does. */
  private void addPlain(String line) throws IOException {
    int source = line.indexOf(SOURCE);
    String start = source < 0 ? line : line.substring(0, source);
    int took = start.indexOf(" took[");
    if (took < 0) {
      sink.skip(Skipped.FOREIGN);
      return;
    }
    String logger = start.substring(0, took);
    Matcher shards = TOTAL_SHARDS.matcher(start);
    Matcher indices = INDICES.matcher(start);
    String names = indices.find() ? indices.group(1) : "";
    int shardCount = shards.find() ? Integer.parseInt(shards.group(1)) : 1;
    String body = source < 0 ? null : line.substring(source + SOURCE.length());
    addSlow(logger, logger, names, shardCount, body != null && body.startsWith("]") ? "{}" : body);
  }

  private void addJson(ObjectNode line) throws IOException {
    JsonNode pending = header;
    boolean isDocument = afterBulkAction;
    header = null;
    afterBulkAction = false;
    if (isDocument) {
      return;
    }
    if (hasOnly(line, BODY_KEYS) && (pending != null || !line.isEmpty())) {
      calls.addPair(
          LoggedCall.SEARCH, "", Map.of(), requireNonNullElse(pending, line.objectNode()), line);
      return;
    }
    if (pending != null) {
      sink.skip(Skipped.FOREIGN);
    }
    if (line.size() == 1
        && Stream.of("index", "create", "update", "delete")
            .anyMatch(action -> line.path(action).isObject())) {
      afterBulkAction = !line.has("delete");
      sink.skip(Skipped.WRITE);
    } else if (hasOnly(line, HEADER_KEYS)) {
      header = line;
    } else {
      addEntry(line);
    }
  }

  private void addEntry(ObjectNode line) throws IOException {
    if (line.path("component").isTextual() && line.has("took")) {
      addSlow(
          line.get("component").asText(),
          line.path("message").asText(),
          LogJson.names(line.path("indices")),
          line.path("total_shards").asInt(),
          line.path("source").textValue());
    } else if (!LogJson.field(line, "elasticsearch.slowlog.took").isMissingNode()) {
      Function<String, JsonNode> field = key -> LogJson.field(line, "elasticsearch.slowlog." + key);
      String source = field.apply("source").textValue();
      if (source != null && source.startsWith("{\\")) {
        // Servers escape it twice.
        source = LogJson.MAPPER.readTree('"' + source + '"').asText();
      }
      String logger = LogJson.field(line, "log.logger").asText();
      int shards = field.apply("total_shards").asInt();
      addSlow(logger, field.apply("message").asText(), "", shards, source);
    } else if (LogJson.field(line, "elasticsearch.querylog.query").isTextual()) {
      addQuery(key -> LogJson.field(line, "elasticsearch.querylog." + key));
    } else if (LogJson.field(line, "url.path").isTextual()
        && LogJson.field(line, "event.action")
            .asText("authentication_success")
            .equals("authentication_success")) {
      String method = LogJson.field(line, "request.method").asText();
      String path = LogJson.field(line, "url.path").asText();
      String query = LogJson.field(line, "url.query").asText("");
      calls.add(method, path + "?" + query, LogJson.field(line, "request.body").asText(""));
    } else if (line.path("log").isTextual() && line.has("stream")) {
      // Docker's own log holds each line as text.
      add(line.get("log").asText().strip());
    } else {
      sink.skip(Skipped.FOREIGN);
    }
  }

  private void addQuery(Function<String, JsonNode> field) throws IOException {
    String query = field.apply("query").asText();
    String type = field.apply("type").asText(field.apply("search_type").asText());
    String indices = LogJson.names(field.apply("indices"));
    switch (type.toLowerCase(Locale.ROOT)) {
      case "dsl" -> addSearch(Source.COORDINATOR, indices, query, 1);
      case "esql" ->
          calls.add(
              "_query", "", null, Map.of(), LogJson.MAPPER.createObjectNode().put("query", query));
      default -> sink.drop(SentCalls.UNSUPPORTED, 1);
    }
  }

  /** A search has a line for each shard and phase. Those of its fetch phase count for nothing. */
  private void addSlow(
      String logger, String message, String indices, int shards, @Nullable String source)
      throws IOException {
    if (logger.contains("i.s.s.fetch") || logger.contains("search.slowlog.fetch")) {
      return;
    }
    Matcher shard = SHARD.matcher(message);
    boolean ofShard = logger.contains("i.s.s.query") || logger.contains("search.slowlog.query");
    if (!ofShard
        && !logger.contains("c.s.r.slowlog")
        && !logger.contains("search.request.slowlog")) {
      boolean isWrite = logger.contains("i.i.s.index") || logger.contains("indexing.slowlog");
      sink.skip(isWrite ? Skipped.WRITE : Skipped.FOREIGN);
    } else if (source == null || (ofShard && !shard.find())) {
      sink.skip(Skipped.CUT);
    } else if (ofShard) {
      addSearch(Source.SHARD, shard.group(1), source, 1.0 / Math.max(1, shards));
    } else {
      addSearch(Source.COORDINATOR, indices.replaceAll("[\\[\\] ]", ""), source, 1);
    }
  }

  private void addSearch(Source source, String index, String body, double weight)
      throws IOException {
    ObjectNode parts = LogJson.MAPPER.createObjectNode().set("body", LogJson.object(body));
    sink.add(new LoggedCall(source, LoggedCall.SEARCH, index, parts, weight));
  }

  private static boolean hasOnly(JsonNode line, Set<String> keys) {
    return line.propertyStream().allMatch(member -> keys.contains(member.getKey()));
  }

  private void dropHeader() {
    if (header != null) {
      header = null;
      sink.skip(Skipped.FOREIGN);
    }
  }
}
