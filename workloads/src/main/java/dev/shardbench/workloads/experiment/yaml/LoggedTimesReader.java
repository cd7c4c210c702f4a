package dev.shardbench.workloads.experiment.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.log.ShapeRequests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code load.times}: for each request, the milliseconds at which a log has its calls. */
final class LoggedTimesReader {
  private static final String WANTED = "a map from each request to a list of milliseconds";

  private LoggedTimesReader() {}

  static Map<String, List<Long>> read(ConfigNode load, Collection<Request> requests) {
    ConfigNode times = load.get("times");
    if (!times.isPresent()) {
      if (!Files.exists(load.document().folder().resolve(ShapeRequests.TIMES_FILE))) {
        throw load.get("arrivals")
            .mistake(
                "'arrivals: logged' needs the times of a log. Give 'traffic' a log that has times, or 'load.times' the file that init wrote");
      }
      times =
          new ConfigNode(
              load.document(), times.pointer(), TextNode.valueOf(ShapeRequests.TIMES_FILE));
    }
    JsonNode lists = times.value().isTextual() ? inFile(times) : times.value();
    Map<String, List<Long>> millis = new LinkedHashMap<>();
    for (Request request : requests) {
      JsonNode own = lists.path(request.name());
      if (own.isEmpty()) {
        throw load.get("arrivals")
            .mistake(
                "the log has no times for request '"
                    + request.name()
                    + "'. Take it out, or give it some in 'load.times'");
      }
      if (!own.isArray()
          || !own.valueStream()
              .allMatch(time -> time.isNumber() && Math.abs(time.doubleValue()) < 1e15)) {
        throw times.mistake(
            "'times' takes " + WANTED + ", and that of '" + request.name() + "' is none");
      }
      millis.put(request.name(), own.valueStream().map(JsonNode::longValue).toList());
    }
    if (millis.values().stream().flatMap(List::stream).distinct().count() < 2) {
      throw load.get("arrivals")
          .mistake("all the logged calls have the same time, so they have no rate");
    }
    return millis;
  }

  private static JsonNode inFile(ConfigNode times) {
    Path file = times.files().path();
    try {
      return new ObjectMapper().readTree(file.toFile());
    } catch (IOException e) {
      throw times.mistake("cannot read " + file + " as JSON with " + WANTED);
    }
  }
}
