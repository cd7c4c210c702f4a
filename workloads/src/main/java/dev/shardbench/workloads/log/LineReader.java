package dev.shardbench.workloads.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.log.LoggedCall.Skipped;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the formats that have one entry on each line. Each line tells its own format. */
final class LineReader {
  private static final int MAX_LINE_BYTES = 4 << 20;

  /** Container runtimes cut a longer line into pieces. */
  private static final int MIN_PIECE_LENGTH = 8192;

  private static final Pattern KUBERNETES_PIECE = Pattern.compile("\\S++ std(?:out|err) ([PF]) ");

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
  private final SlowLogReader slowLog;
  private final QueryLogReader queryLog;
  private final AuditReader auditLog;
  private final StringBuilder pieces = new StringBuilder();

  /** Of {@code _msearch}, until its body comes. */
  private @Nullable JsonNode header;

  private boolean afterBulkAction;

  LineReader(LoggedCall.Sink sink, PrintedLog printed) {
    slowLog = new SlowLogReader(sink, printed);
    queryLog = new QueryLogReader(sink, printed);
    auditLog = new AuditReader(sink);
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
            add(line);
            line.reset();
          }
        }
      }
    }
    add(line);
    dropHeader();
  }

  /** Call once, after the last file. */
  void finish() throws IOException {
    auditLog.finish();
  }

  private void add(ByteArrayOutputStream bytes) {
    String line = bytes.toString(UTF_8);
    boolean isReplaced =
        line.indexOf('\uFFFD') >= 0 && !Arrays.equals(line.getBytes(UTF_8), bytes.toByteArray());
    Matcher piece = KUBERNETES_PIECE.matcher(line);
    if (bytes.size() < MAX_LINE_BYTES && (isReplaced || line.indexOf(0) >= 0)) {
      sink.skip(Skipped.NOT_UTF_8);
    } else if (piece.lookingAt()) {
      addPiece(line.substring(piece.end()), piece.group(1).equals("F"));
    } else {
      add(line.strip());
    }
  }

  private void addPiece(String piece, boolean isLast) {
    pieces.append(piece, 0, Math.min(piece.length(), MAX_LINE_BYTES - pieces.length()));
    if (isLast) {
      String line = pieces.toString();
      pieces.setLength(0);
      add(line.strip());
    }
  }

  /** Whatever comes before the JSON is the prefix of a container or a log collector. */
  private void add(String line) {
    try {
      if (line.startsWith("{")) {
        addJson(LogJson.object(line));
      } else if (!line.isEmpty()) {
        dropHeader();
        int json = line.indexOf("{\"");
        if (json >= 0 && line.lastIndexOf(" took[", json) < 0) {
          addEntry(LogJson.object(line.substring(json)));
        } else if (!slowLog.read(line)) {
          sink.skip(Skipped.FOREIGN);
        }
      }
    } catch (IOException damaged) {
      header = null;
      sink.skip(Skipped.CUT);
    }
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

  /** Takes an entry of a server's log, or a tool's record that holds one. */
  void addEntry(JsonNode entry) {
    try {
      if (slowLog.read(entry) || queryLog.read(entry) || auditLog.read(entry)) {
        return;
      }
    } catch (IOException damaged) {
      sink.skip(Skipped.CUT);
      return;
    }
    JsonNode held =
        LogJson.field(
            entry,
            "_source",
            "@message",
            "message",
            "MESSAGE",
            "textPayload",
            "jsonPayload",
            "log");
    String text = held.asText();
    if (held.isObject()) {
      addEntry(held);
    } else if (text.isBlank()) {
      sink.skip(Skipped.FOREIGN);
    } else {
      addPiece(
          text, !entry.has("stream") || text.endsWith("\n") || text.length() < MIN_PIECE_LENGTH);
    }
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
