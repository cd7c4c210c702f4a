package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.http.Urls;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A log's most frequent shapes as the requests of an experiment file.
 *
 * @param notes say how much of the log they cover, and hold no value from it
 */
public record ShapeRequests(List<Entry> entries, List<String> notes) {
  public static final int DEFAULT_TOP = 20;
  public static final int MAX_TOP = 1000;
  private static final int INDICES_SHOWN = 5;

  /** A request's keys, and the rows of the parameter that has its name. */
  public record Entry(String name, ObjectNode request, List<ObjectNode> rows) {}

  public static ShapeRequests of(TrafficLog log, LoggedIndices indices, int top) {
    List<String> logged = log.shapes.stream().map(Shape::index).distinct().toList();
    Map<String, String> targets = indices.targets(logged);
    Map<String, Double> dropped = new TreeMap<>(log.dropped);
    Map<String, Entry> entries = new LinkedHashMap<>();
    List<Shape> replayed = new ArrayList<>();
    for (Shape shape : log.shapes) {
      String target = targets.get(shape.index());
      if (target == null) {
        String cause = shape.index().isEmpty() ? "that name no index" : "on other indices";
        dropped.merge(cause, shape.searches(), Double::sum);
      } else if (entries.size() == top) {
        dropped.merge(TrafficLog.RARE, shape.searches(), Double::sum);
      } else {
        Optional<Entry> entry = entry(shape, target, entries::containsKey);
        if (entry.isPresent()) {
          entries.put(entry.get().name(), entry.get());
          replayed.add(shape);
        } else {
          dropped.merge("that cannot be sent as they are", shape.searches(), Double::sum);
        }
      }
    }
    List<String> notes = notes(replayed, dropped, log.skipped);
    if (entries.isEmpty()) {
      String problem = ("the log has no search to replay. " + String.join(" ", notes)).strip();
      throw new ExperimentException(problem + advice(log, logged));
    }
    return new ShapeRequests(List.copyOf(entries.values()), notes);
  }

  /** For a log with no search to replay, whose shapes are of these indices. */
  private static String advice(TrafficLog log, List<String> indices) {
    if (log.shapes.isEmpty()) {
      boolean cut = log.skipped.containsKey(LoggedCall.Skipped.CUT);
      return cut ? " A log holds one search on each line, so JSON must not be indented" : "";
    }
    List<String> shown =
        indices.stream().filter(name -> !name.isEmpty()).limit(INDICES_SHOWN).toList();
    return (shown.isEmpty() ? "" : " Its indices are " + String.join(", ", shown) + ".")
        + " Say where its searches go with 'index'";
  }

  private static Optional<Entry> entry(Shape shape, String index, Predicate<String> taken) {
    List<JsonNode> calls = shape.rows();
    if (calls.isEmpty()
        || (shape.endpoint.matches("_doc|_source|_mget") && index.matches("(?s).*[*,].*"))) {
      return Optional.empty();
    }
    String name =
        ShapeNames.unique(ShapeNames.of(index, shape.endpoint, calls.get(0).path("body")), taken);
    // A template's source has braces of its own, and is the same in all calls.
    JsonNode source =
        shape.endpoint.equals("_search/template") ? calls.get(0).path("body").get("source") : null;
    if (source != null) {
      calls.forEach(call -> call.withObjectProperty("body").remove("source"));
    }
    ShapeTemplate template = new ShapeTemplate(name, calls.size());
    JsonNode parts = template.of(calls, "call");
    if (!parts.isObject() || parts.path("body").isTextual() || parts.path("params").isTextual()) {
      return Optional.empty();
    }
    double weight = Math.max(0.01, Math.rint(100 * shape.searches()) / 100);
    ObjectNode request =
        LogJson.MAPPER.createObjectNode().put("weight", weight).put("index", index);
    if (!shape.endpoint.equals(LoggedCall.SEARCH)) {
      String id = parts.path("id").asText();
      boolean isPlaceholder = !template.rows().isEmpty() && id.startsWith("{{");
      String idPath = id.isEmpty() ? "" : "/" + (isPlaceholder ? id : Urls.encoded(id));
      request.put("path", shape.endpoint + idPath);
    }
    request.setAll(parts.<ObjectNode>deepCopy().retain("params", "body"));
    if (source != null) {
      request.withObjectProperty("body").set("source", source);
    }
    request.putObject("answers").put("may_be_empty", true);
    return Optional.of(new Entry(name, request, template.rows()));
  }

  private static List<String> notes(
      List<Shape> replayed, Map<String, Double> dropped, Map<LoggedCall.Skipped, Long> skipped) {
    List<String> notes = new ArrayList<>();
    double covered = ShapeTable.searches(replayed);
    double all = covered + dropped.values().stream().mapToDouble(each -> each).sum();
    if (!replayed.isEmpty()) {
      String subject = replayed.size() == 1 ? "shape covers" : replayed.size() + " shapes cover";
      String percent = number(Math.floor(1000 * covered / all + 1e-6) / 10);
      String counts = number(covered) + " of " + number(all);
      notes.add("The " + subject + " " + percent + "% of the log's searches: " + counts + ".");
    }
    if (!dropped.isEmpty()) {
      notes.add(
          dropped.entrySet().stream()
              .map(each -> number(each.getValue()) + " " + each.getKey())
              .collect(Collectors.joining("; ", "Searches that were dropped: ", ".")));
    }
    if (!skipped.isEmpty()) {
      notes.add(
          skipped.entrySet().stream()
              .map(each -> number((double) each.getValue()) + " " + each.getKey().words)
              .collect(Collectors.joining("; ", "Lines that were passed over: ", ".")));
    }
    if (replayed.stream().anyMatch(shape -> shape.source != LoggedCall.Source.CLIENT)) {
      notes.add(
          "A slow log has only the searches above its threshold, and none has their routing. A shard's line also lacks the alias that was searched.");
    }
    return notes;
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%,.1f", value).replaceFirst("\\.0$", "");
  }
}
