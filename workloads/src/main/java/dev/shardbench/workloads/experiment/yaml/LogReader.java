package dev.shardbench.workloads.experiment.yaml;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.log.LoggedIndices;
import dev.shardbench.workloads.log.ShapeRequests;
import dev.shardbench.workloads.log.TrafficLog;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Reads {@code traffic}. The points of a sweep share one reading of the log. */
final class LogReader {
  private final Map<List<Path>, TrafficLog> logs = new HashMap<>();

  /**
   * Adds a request and a parameter for each shape to the file's tree, and returns the notes for the
   * report. The file's own request of a shape's name is laid over it.
   */
  List<String> addRequests(ConfigNode root, List<String> indices) {
    ConfigNode traffic = root.get("traffic").allowing("file", "top", "index", "answers");
    ConfigNode index = traffic.get("index");
    UnaryOperator<String> known =
        name -> indices.isEmpty() ? name : index.known("index", name, indices);
    Map<String, String> renames = new LinkedHashMap<>();
    if (index.value().isObject()) {
      index.entries().forEach(each -> renames.put(each.key(), known.apply(each.text())));
    }
    String forAll =
        index.value().isObject() ? null : index.orNull(name -> known.apply(name.text()));
    LoggedIndices targets = new LoggedIndices(root.get("data").keys(), indices, renames, forAll);
    int top = traffic.get("top").wholeOr(ShapeRequests.DEFAULT_TOP, 1, ShapeRequests.MAX_TOP);
    List<Path> files = traffic.get("file").files().paths();
    ShapeRequests shapes;
    try {
      shapes = ShapeRequests.of(logs.computeIfAbsent(files, TrafficLog::read), targets, top);
    } catch (ExperimentException e) {
      throw traffic.mistake(String.valueOf(e.getMessage()));
    }
    for (ShapeRequests.Entry shape : shapes.entries()) {
      ObjectNode request = shape.request();
      for (ConfigNode rule : traffic.get("answers").entries()) {
        request.withObjectProperty("answers").set(rule.key(), rule.value());
      }
      for (ConfigNode own : root.get("requests").get(shape.name()).entries()) {
        if (own.key().equals("answers")) {
          request.withObjectProperty("answers").setAll(own.object());
        } else {
          request.set(own.key(), own.value());
        }
      }
      section(root, "requests").set(shape.name(), request);
      if (!shape.rows().isEmpty()) {
        ObjectNode parameter = request.objectNode();
        parameter.putArray("values").addAll(shape.rows());
        section(root, "parameters").putIfAbsent(shape.name(), parameter);
      }
    }
    ConfigNode load = root.get("load");
    if (load.get("arrivals").value().asText().equals("logged") && !load.get("times").isPresent()) {
      load.object().set("times", shapes.times());
    }
    return shapes.notes();
  }

  private static ObjectNode section(ConfigNode root, String key) {
    return root.get(key).isPresent() ? root.get(key).object() : root.object().putObject(key);
  }
}
