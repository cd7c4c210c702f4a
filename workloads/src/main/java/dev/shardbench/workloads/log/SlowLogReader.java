package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.log.LoggedCall.Skipped;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads slow logs: as text, as JSON, in the Elastic Common Schema, and as a shipper stores them.
 */
record SlowLogReader(LoggedCall.Sink sink, PrintedLog printed) {
  private static final String SOURCE = " source[";
  private static final Pattern SHARD = Pattern.compile("\\[([^\\[\\]]++)]\\[(\\d{1,6})]");
  private static final Pattern PLAIN_FIELD = Pattern.compile(" (\\w++)\\[++([^\\]]*+)");
  private static final Pattern PLAIN_TIME =
      Pattern.compile("\\[(\\d{4}-\\d\\d-\\d\\d[T ][^\\]]++)");
  private static final Pattern HITS = Pattern.compile("([1-9]\\d{0,17}|0(?!\\+)).*");

  /**
   * Returns whether the line is a slow log's. Nothing is escaped, so the source ends where its JSON
   * does.
   */
  boolean read(String line) {
    int source = line.indexOf(SOURCE);
    String start = source < 0 ? line : line.substring(0, source);
    int took = start.indexOf(" took[");
    if (took < 0) {
      return false;
    }
    ObjectNode fields = LogJson.MAPPER.createObjectNode();
    PLAIN_FIELD
        .matcher(start.substring(took))
        .results()
        .forEach(field -> fields.put(field.group(1), field.group(2)));
    if (source >= 0) {
      String body = line.substring(source + SOURCE.length());
      fields.put("source", body.startsWith("]") ? "{}" : body);
    }
    String head = start.substring(0, took);
    Matcher time = PLAIN_TIME.matcher(head);
    add(head, head, time.find() ? time.group(1) : "", fields::path);
    return true;
  }

  /** Returns whether the entry is a slow log's. */
  boolean read(JsonNode entry) throws IOException {
    String time = LogJson.field(entry, "timestamp", "@timestamp").asText();
    if (entry.path("component").isTextual() && entry.has("took")) {
      add(entry.get("component").asText(), entry.path("message").asText(), time, entry::path);
      return true;
    }
    ObjectNode fields = LogJson.MAPPER.createObjectNode();
    for (String key : List.of("total_shards", "total_hits", "search_type", "took_millis")) {
      fields.set(key, LogJson.field(entry, "elasticsearch.slowlog." + key));
    }
    String source =
        LogJson.text(
            LogJson.field(
                entry, "elasticsearch.slowlog.source", "elasticsearch.slowlog.source_query"));
    if (source.isEmpty() && LogJson.field(entry, "elasticsearch.slowlog.took").isMissingNode()) {
      return false;
    }
    // Servers escape it twice.
    fields.put(
        "source",
        source.startsWith("{\\") ? LogJson.MAPPER.readTree('"' + source + '"').asText() : source);
    JsonNode nanos = LogJson.field(entry, "event.duration");
    if (nanos.isNumber()) {
      fields.put("took_millis", nanos.asLong() / 1_000_000);
    }
    JsonNode shard = LogJson.field(entry, "elasticsearch.shard.id");
    String message =
        shard.isMissingNode()
            ? LogJson.field(entry, "elasticsearch.slowlog.message", "message").asText()
            : "["
                + LogJson.field(entry, "elasticsearch.index.name").asText()
                + "]["
                + shard.asText()
                + "]";
    add(
        LogJson.field(
                entry, "log.logger", "elasticsearch.slowlog.logger", "elasticsearch.component")
            .asText(),
        message,
        time,
        fields::path);
    return true;
  }

  /** A search has a line for each shard and phase. Those of its fetch phase count for nothing. */
  private void add(String logger, String message, String time, Function<String, JsonNode> field) {
    if (logger.contains("i.s.s.fetch") || logger.contains("search.slowlog.fetch")) {
      return;
    }
    boolean ofShard = logger.contains("i.s.s.query") || logger.contains("search.slowlog.query");
    if (!ofShard
        && !logger.contains("c.s.r.slowlog")
        && !logger.contains("search.request.slowlog")) {
      boolean isWrite = logger.contains("i.i.s.index") || logger.contains("indexing.slowlog");
      sink.skip(isWrite ? Skipped.WRITE : Skipped.FOREIGN);
      return;
    }
    Matcher shard = SHARD.matcher(message);
    if (ofShard && !shard.find()) {
      sink.skip(Skipped.CUT);
      return;
    }
    sink.note(
        "A slow log has only the searches above its threshold, and none has its routing. A shard's line also lacks the alias that was searched.");
    long end = LogJson.millis(time);
    Matcher hits = HITS.matcher(field.apply("total_hits").asText());
    printed.add(
        new PrintedLine(
            end - field.apply("took_millis").asLong(1),
            end,
            ofShard
                ? shard.group(1)
                : LogJson.names(field.apply("indices")).replaceAll("[\\[\\] ]", ""),
            ofShard ? Integer.parseInt(shard.group(2)) : PrintedLine.COORDINATOR,
            field.apply("total_shards").asInt(1),
            field.apply("search_type").asText().startsWith("DFS"),
            hits.matches() ? Long.parseLong(hits.group(1)) : PrintedLine.UNCOUNTED,
            "",
            1,
            LogJson.text(field.apply("source"))));
  }
}
