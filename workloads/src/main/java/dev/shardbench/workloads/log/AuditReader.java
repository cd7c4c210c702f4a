package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.http.Urls;
import dev.shardbench.workloads.operation.Endpoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reads the audit logs of Elasticsearch and OpenSearch, which have calls as they were sent. */
final class AuditReader {
  static final String NEEDS =
      "An audit log needs the events authentication_success and emit_request_body, or on OpenSearch the category AUTHENTICATED with request bodies.";

  private static final int MAX_WAITING = 10_000;

  private record Waiting(Endpoint endpoint, SentCalls atItsTime) {}

  private final LoggedCall.Sink sink;
  private SentCalls calls;

  /** Calls with no body. They had none only if the log turns out to have bodies at all. */
  private final List<Waiting> waiting = new ArrayList<>();

  private boolean hasEntries;
  private boolean hasBodies;

  AuditReader(LoggedCall.Sink sink) {
    this.sink = sink;
    calls = new SentCalls(sink);
  }

  /** Returns whether the entry is an audit log's. */
  boolean read(JsonNode entry) throws IOException {
    calls = calls.at(LogJson.field(entry, "@timestamp", "timestamp").asText());
    if (entry.has("audit_category")) {
      boolean isCall =
          entry.get("audit_category").asText().equals("AUTHENTICATED")
              && entry.has("audit_rest_request_path");
      String query =
          entry
              .path("audit_rest_request_params")
              .propertyStream()
              .map(
                  each ->
                      Urls.encoded(each.getKey()) + "=" + Urls.encoded(each.getValue().asText()))
              .collect(Collectors.joining("&"));
      add(
          isCall,
          entry.path("audit_rest_request_method").asText("GET"),
          entry.path("audit_rest_request_path").asText() + "?" + query,
          entry.path("audit_request_body"));
      return true;
    }
    // Elastic Agent moves the method and the body under "http", and the whole address to
    // "url.original".
    JsonNode path = LogJson.field(entry, "url.path", "url.original");
    JsonNode action = LogJson.field(entry, "event.action");
    if (!path.isTextual() && !action.asText().startsWith("access_")) {
      return false;
    }
    String query =
        path.asText().contains("?") ? "" : "?" + LogJson.field(entry, "url.query").asText("");
    add(
        path.isTextual()
            && action.asText("authentication_success").equals("authentication_success"),
        LogJson.field(entry, "request.method", "http.request.method").asText(),
        path.asText() + query,
        LogJson.field(entry, "request.body", "http.request.body.content"));
    return true;
  }

  private void add(boolean isCall, String method, String target, JsonNode body) throws IOException {
    hasEntries = true;
    if (!isCall) {
      sink.skip(LoggedCall.Skipped.FOREIGN);
      return;
    }
    Endpoint endpoint = Endpoint.parse(method, target);
    String text = LogJson.text(body);
    hasBodies |= !text.isBlank();
    if (hasBodies) {
      calls.add(endpoint, text);
    } else if (waiting.size() < MAX_WAITING && !endpoint.name().startsWith("_msearch")) {
      waiting.add(new Waiting(endpoint, calls));
    } else {
      calls.add(endpoint, null);
    }
  }

  /** Call once, after the last file. */
  void finish() throws IOException {
    for (Waiting each : waiting) {
      each.atItsTime().add(each.endpoint(), hasBodies ? "" : null);
    }
    if (hasEntries && !hasBodies) {
      sink.note(NEEDS);
    }
  }
}
