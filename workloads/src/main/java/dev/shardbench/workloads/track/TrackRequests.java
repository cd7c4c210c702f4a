package dev.shardbench.workloads.track;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.config.ExperimentException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns a track's tasks into an experiment's requests, or says why one cannot be. */
public final class TrackRequests {
  private static final Map<String, String> NEVER_RUN =
      Map.of(
          "delete-.*", "a track's deletions are never run",
          "(put|update|create)-.*", "a track's settings calls are never run",
          "refresh|force-merge|cluster-health|sleep|wait-for-.*|open-point-in-time|close-point-in-time",
              "Shardbench refreshes, merges and waits by itself",
          "(index|node)-stats", "it asks for statistics, which have no answer to check");

  private final TrackIndices indices;
  private final List<String> entries;

  /** The entries are the indices that have documents. */
  public TrackRequests(TrackIndices indices, List<String> entries) {
    this.indices = indices;
    this.entries = entries;
  }

  /** By name. Throws an {@link ExperimentException} with the reason if the task is left out. */
  public Map<String, ObjectNode> of(Task task) {
    JsonNode operation = task.operation();
    if (operation.has("param-source")) {
      throw new ExperimentException(
          "its parameters come from the track's Python, which is never run");
    }
    if (task.type().equals("bulk")) {
      return ingests(task);
    }
    ObjectNode request = JsonNodeFactory.instance.objectNode();
    ObjectNode body =
        operation.get("body") instanceof ObjectNode given ? given.deepCopy() : request.objectNode();
    ObjectNode params =
        operation.get("request-params") instanceof ObjectNode given
            ? given.deepCopy()
            : request.objectNode();
    switch (task.type()) {
      case "search", "scroll-search", "paginated-search" -> search(task, request, body, params);
      case "esql" -> {
        request.put("path", "_query");
        body.setAll(operation.<ObjectNode>deepCopy().retain("query", "filter"));
      }
      case "raw-request" -> {
        request
            .put("method", operation.path("method").asText("GET"))
            .put("path", operation.path("path").asText());
        if (operation.path("body").isTextual()) {
          throw new ExperimentException("its body is text, and not JSON");
        }
      }
      default ->
          throw new ExperimentException(
              NEVER_RUN.entrySet().stream()
                  .filter(each -> task.type().matches(each.getKey()))
                  .map(Map.Entry::getValue)
                  .findFirst()
                  .orElse("Shardbench has no request of the type '" + task.type() + "'"));
    }
    if (operation.has("cache")) {
      params.put("request_cache", operation.get("cache").asBoolean());
    }
    if (!params.isEmpty()) {
      request.set("params", params);
    }
    if (!body.isEmpty() || !request.has("path")) {
      request.set("body", body);
    }
    if (operation.has("request-timeout")) {
      request.put("timeout", Math.max(1, operation.get("request-timeout").asLong()) + "s");
    }
    request.putObject("answers").put("may_be_empty", true);
    return Map.of(task.name(), request);
  }

  private void search(Task task, ObjectNode request, ObjectNode body, ObjectNode params) {
    JsonNode operation = task.operation();
    List<String> named =
        Stream.concat(task.names("index").stream(), task.names("data-stream").stream()).toList();
    String index =
        named.isEmpty() ? (entries.size() == 1 ? entries.get(0) : "*") : String.join(",", named);
    request.put("index", index.equals("_all") ? "*" : index);
    if (operation.has("with-point-in-time-from")) {
      throw new ExperimentException("it needs a point in time, which does not last");
    }
    if (operation.has("pages")) {
      if (!operation.get("pages").asText().matches("\\d{1,9}")) {
        throw new ExperimentException("it reads all pages, and a request needs their number");
      }
      request.put("pages", operation.get("pages").asInt());
      if (!task.type().equals("paginated-search")) {
        params.put("scroll", "1m");
        // Rally asks for this order in the URL.
        body.putIfAbsent("sort", TextNode.valueOf("_doc"));
      }
    }
    if (operation.has("results-per-page")) {
      body.put("size", operation.get("results-per-page").asInt());
    }
  }

  /** One for each index that it fills. */
  private Map<String, ObjectNode> ingests(Task task) {
    JsonNode operation = task.operation();
    if (operation.has("pipeline")) {
      throw new ExperimentException(
          "it needs an ingest pipeline, and the documents are loaded without it");
    }
    List<TrackIndices.DocumentFile> sent = indices.sentBy(task);
    List<String> filled =
        entries.stream()
            .filter(
                entry ->
                    sent.stream()
                        .anyMatch(file -> file.target().isEmpty() || file.target().equals(entry)))
            .toList();
    if (filled.isEmpty()) {
      throw new ExperimentException("it has no documents");
    }
    Map<String, ObjectNode> requests = new LinkedHashMap<>();
    for (String index : filled) {
      ObjectNode request = JsonNodeFactory.instance.objectNode();
      ObjectNode ingest = request.putObject("ingest").put("index", index);
      ingest.put("bulk_size", operation.path("bulk-size").asInt()).put("clients", task.clients());
      double conflicts =
          operation.has("conflicts")
              ? operation.path("conflict-probability").asDouble(25) / 100
              : 0;
      if (conflicts > 0) {
        ingest.put(
            operation.path("on-conflict").asText().equals("update") ? "partial_updates" : "updates",
            conflicts);
      }
      requests.put(task.name() + (filled.size() > 1 ? "-" + index : ""), request);
    }
    return requests;
  }

  /** The {@code load} of tasks that run together, by their requests' names. */
  public static ObjectNode load(Map<String, Task> tasks) {
    ObjectNode load = JsonNodeFactory.instance.objectNode();
    load.put("clients", tasks.values().stream().mapToInt(Task::clients).sum());
    boolean paced = tasks.values().stream().allMatch(task -> task.rate().isPresent());
    if (paced) {
      load.put(
          "rate", tasks.values().stream().mapToDouble(task -> task.rate().orElseThrow()).sum());
      if (tasks.values().stream()
          .allMatch(task -> task.pacing().path("schedule").asText().equals("poisson"))) {
        load.put("arrivals", "poisson");
      }
    }
    tasks.forEach(
        (name, task) ->
            load.withObjectProperty("mix")
                .put(name, paced ? task.rate().orElseThrow() : task.clients()));
    return load;
  }
}
