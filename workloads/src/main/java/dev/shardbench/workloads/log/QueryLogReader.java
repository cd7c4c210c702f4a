package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads the logs with one entry for each search: Elasticsearch's query log, and OpenSearch's query
 * insights.
 */
record QueryLogReader(LoggedCall.Sink sink, PrintedLog printed) {
  private static final String FAILED = "that failed";
  private static final Pattern NUMBER_OR_FLAG =
      Pattern.compile("-?(0|[1-9]\\d{0,17})(\\.\\d+)?|true|false");

  /** Returns whether the entry is of such a log. */
  boolean read(JsonNode entry) throws IOException {
    if (entry.path("measurements").isObject() && entry.has("source")) {
      addTopQuery(entry);
    } else if (field(entry, "query").isTextual()) {
      addQuery(entry);
    } else {
      return false;
    }
    return true;
  }

  private static JsonNode field(JsonNode entry, String key) {
    return LogJson.field(entry, "elasticsearch.querylog." + key);
  }

  private void addTopQuery(JsonNode entry) {
    sink.note("Query insights has only the costliest searches, and none has its routing.");
    int times =
        entry
            .path("measurements")
            .valueStream()
            .mapToInt(each -> each.path("count").asInt())
            .reduce(1, Math::max);
    if (entry.path("failed").asBoolean()) {
      sink.drop(FAILED, times);
      return;
    }
    long start = entry.path("timestamp").asLong();
    long end = start + entry.at("/measurements/latency/number").asLong() / times;
    boolean dfs = entry.path("search_type").asText().startsWith("dfs");
    printed.add(
        new PrintedLine(
            start,
            end,
            LogJson.names(entry.path("indices")),
            PrintedLine.COORDINATOR,
            0,
            dfs,
            PrintedLine.UNCOUNTED,
            "",
            times,
            LogJson.text(entry.path("source"))));
  }

  private void addQuery(JsonNode entry) throws IOException {
    sink.note("The query log has only the searches above its threshold, and none has its routing.");
    String type =
        field(entry, "type").asText(field(entry, "search_type").asText()).toLowerCase(Locale.ROOT);
    if (type.matches("eql|sql")) {
      printed.addParent(task(entry, "elasticsearch."));
    }
    if (LogJson.field(entry, "event.outcome").asText().equals("failure")
        || !field(entry, "success").asBoolean(true)) {
      sink.drop(FAILED, 1);
    } else if (type.equals("dsl")) {
      long end = LogJson.millis(LogJson.field(entry, "@timestamp").asText());
      long returned = field(entry, "result_count").asLong();
      long total = field(entry, "dsl.total_count").asLong(PrintedLine.UNCOUNTED);
      String parent =
          LogJson.field(entry, "elasticsearch.parent.task.id").isMissingNode()
              ? ""
              : task(entry, "elasticsearch.parent.");
      printed.add(
          new PrintedLine(
              end - field(entry, "took_millis").asLong(),
              end,
              LogJson.names(field(entry, "indices")),
              PrintedLine.COORDINATOR,
              0,
              false,
              returned > 0 ? Math.max(returned, total) : total,
              parent,
              1,
              field(entry, "query").asText()));
    } else if (type.equals("esql")) {
      JsonNode rows = field(entry, "result_count");
      new SentCalls(
              sink,
              rows.isMissingNode() ? null : rows.asLong() > 0,
              LogJson.millis(LogJson.field(entry, "@timestamp").asText())
                  - field(entry, "took_millis").asLong())
          .add("_query", "", null, Map.of(), esql(entry));
    } else {
      sink.drop(SentCalls.UNSUPPORTED, 1);
    }
  }

  private static String task(JsonNode entry, String prefix) {
    return LogJson.field(entry, prefix + "node.id").asText()
        + ":"
        + LogJson.field(entry, prefix + "task.id").asText();
  }

  private static ObjectNode esql(JsonNode entry) throws IOException {
    ObjectNode body =
        LogJson.MAPPER.createObjectNode().put("query", field(entry, "query").asText());
    String filter = LogJson.text(field(entry, "esql.filter"));
    if (!filter.isEmpty()) {
      PrintedSearch.restore(body.set("filter", LogJson.object(filter)));
    }
    for (Map.Entry<String, JsonNode> param : field(entry, "params").properties()) {
      ArrayNode params = body.withArrayProperty("params");
      if (param.getKey().equals("?")) {
        for (JsonNode value : param.getValue()) {
          params.add(typed(value));
        }
      } else {
        params.addObject().set(param.getKey(), typed(param.getValue()));
      }
    }
    return body;
  }

  /** The log has every parameter as text, and ES|QL compares no text with a number. */
  private static JsonNode typed(JsonNode value) throws IOException {
    return NUMBER_OR_FLAG.matcher(value.asText()).matches()
        ? LogJson.MAPPER.readTree(value.asText())
        : value;
  }
}
