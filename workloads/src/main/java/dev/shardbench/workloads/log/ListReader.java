package dev.shardbench.workloads.log;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Streams JSON that holds a list of entries: CloudWatch's events, query insights' top queries, or
 * the hits of a search for log lines.
 */
record ListReader(LoggedCall.Sink sink, LineReader entries) {
  private static final Pattern START =
      Pattern.compile(
          "\\s*(\\[\\s*\\{|\\{\\s*\"(events|logEvents|messageType|searchedLogStreams|next\\w*Token|top_queries|hits|_shards|_scroll_id|took\"\\s*:\\s*\\d+\\s*,\\s*\"timed_out)\")");
  private static final Set<String> LISTS =
      Set.of("", "/events", "/logEvents", "/top_queries", "/hits/hits");

  static boolean isList(String start) {
    return START.matcher(start).lookingAt();
  }

  void read(InputStream in) throws IOException {
    try (JsonParser parser = LogJson.MAPPER.createParser(in)) {
      while (parser.nextToken() != null) {
        read(parser, "");
      }
    } catch (JsonProcessingException cut) {
      sink.skip(LoggedCall.Skipped.CUT);
    }
  }

  private void read(JsonParser parser, String path) throws IOException {
    if (parser.isExpectedStartArrayToken() && LISTS.contains(path)) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        entries.addEntry(LogJson.MAPPER.readTree(parser));
      }
    } else if (parser.isExpectedStartObjectToken() && (path.isEmpty() || path.equals("/hits"))) {
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        read(parser, path + "/" + key);
      }
    } else {
      parser.skipChildren();
    }
  }
}
