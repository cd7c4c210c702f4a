package dev.shardbench.workloads.log;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Streams a browser's HAR file. It takes each request's time, method, address and text, and passes
 * over all else unread.
 */
final class HarReader {
  private static final String ENTRY = "/log/entries/";
  private static final String REQUEST = ENTRY + "/request";
  private static final Pattern START =
      Pattern.compile(
          "\\s*\\{\\s*\"log\"\\s*:\\s*\\{\\s*\"(version|creator|browser|pages|entries|comment)\"");
  private static final Pattern KIBANA_SEARCH =
      Pattern.compile(
          "/internal/(search/(ese?|esql(_async)?|opensearch(-with-long-numerals)?)|bsearch)$");

  /** What Kibana sends beside a search's own keys. */
  private static final List<String> NOT_OF_BODY =
      List.of(
          "index",
          "preference",
          "routing",
          "search_type",
          "ignore_unavailable",
          "ignore_throttled",
          "allow_no_indices",
          "expand_wildcards",
          "max_concurrent_shard_requests",
          "wait_for_completion_timeout",
          "keep_on_completion",
          "keep_alive",
          "request_cache");

  private final LoggedCall.Sink sink;
  private SentCalls calls;
  private final Map<String, String> request = new HashMap<>();

  HarReader(LoggedCall.Sink sink) {
    this.sink = sink;
    calls = new SentCalls(sink);
  }

  static boolean isHar(String start) {
    return START.matcher(start).lookingAt();
  }

  void read(InputStream in) throws IOException {
    try (JsonParser parser = LogJson.MAPPER.createParser(in)) {
      parser.nextToken();
      read(parser, "");
    } catch (JsonProcessingException cut) {
      sink.skip(LoggedCall.Skipped.CUT);
    }
  }

  private void read(JsonParser parser, String path) throws IOException {
    switch (path) {
      case "", "/log", ENTRY, REQUEST, REQUEST + "/postData" -> {
        boolean isObject = parser.isExpectedStartObjectToken();
        while (isObject && parser.nextFieldName() != null) {
          String key = parser.currentName();
          parser.nextToken();
          read(parser, path + "/" + key);
        }
      }
      case "/log/entries" -> {
        boolean isList = parser.isExpectedStartArrayToken();
        while (isList && parser.nextToken() != JsonToken.END_ARRAY) {
          request.clear();
          read(parser, ENTRY);
          addEntry();
        }
      }
      case ENTRY + "/startedDateTime",
          REQUEST + "/method",
          REQUEST + "/url",
          REQUEST + "/postData/text" ->
          request.put(parser.currentName(), parser.getValueAsString(""));
      default -> {}
    }
    parser.skipChildren();
  }

  private void addEntry() {
    calls = calls.at(request.getOrDefault("startedDateTime", ""));
    String method = request.getOrDefault("method", "");
    String url = request.getOrDefault("url", "");
    String text = request.getOrDefault("text", "");
    String[] halves = url.replaceFirst("^\\w+://[^/]*", "").split("\\?", 2);
    try {
      if (KIBANA_SEARCH.matcher(halves[0]).find()) {
        ObjectNode posted = LogJson.object(text);
        posted.path("batch").forEach(each -> addKibanas(each.path("request")));
        if (!posted.has("batch")) {
          addKibanas(posted);
        }
      } else if (halves[0].endsWith("/api/console/proxy")) {
        Map<String, String> options = Endpoint.parse(method, url).options();
        calls.add(
            Endpoint.parse(options.getOrDefault("method", "GET"), options.getOrDefault("path", "")),
            text);
      } else if (halves[0].contains("/_")
          && halves[0].split("/_", 2)[1].matches(
              "(m?search|count|doc/|source/|mget|query|async_search|bulk|update|create/|delete_by).*")) {
        // Whatever comes before the index is a proxy's own path.
        int index = Math.max(0, halves[0].lastIndexOf('/', halves[0].indexOf("/_") - 1));
        Endpoint endpoint =
            Endpoint.parse(
                method, halves[0].substring(index) + (halves.length == 1 ? "" : "?" + halves[1]));
        // A browser may save a call without what it posted.
        boolean isLeftOut =
            text.isBlank() && method.equals("POST") && !endpoint.options().containsKey("q");
        calls.add(endpoint, isLeftOut ? null : text);
      } else {
        sink.skip(LoggedCall.Skipped.FOREIGN);
      }
    } catch (IOException damaged) {
      sink.skip(LoggedCall.Skipped.CUT);
    }
  }

  /** A request with an id only asks whether an earlier one has ended. */
  private void addKibanas(JsonNode posted) {
    if (posted.hasNonNull("id") || !(posted.path("params") instanceof ObjectNode params)) {
      sink.skip(LoggedCall.Skipped.FOREIGN);
      return;
    }
    Map<String, String> options =
        params.hasNonNull(Call.ROUTING)
            ? Map.of(Call.ROUTING, LogJson.names(params.get(Call.ROUTING)))
            : Map.of();
    ObjectNode body = params.deepCopy().without(NOT_OF_BODY);
    if (body.remove("body") instanceof ObjectNode inner) {
      body.retain("size", "track_total_hits", "timeout").setAll(inner);
    }
    String endpoint = body.path("query").isTextual() ? "_query" : LoggedCall.SEARCH;
    calls.add(endpoint, LogJson.names(params.path("index")), null, options, body);
  }
}
