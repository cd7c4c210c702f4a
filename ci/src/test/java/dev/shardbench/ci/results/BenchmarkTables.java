package dev.shardbench.ci.results;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Tables of JMH results in milliseconds. The first row is the head. */
final class BenchmarkTables {
  private final List<JsonNode> benchmarks = new ArrayList<>();

  void add(JsonNode results) {
    results.forEach(benchmarks::add);
  }

  List<List<String>> ofClass(String name) {
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("Benchmark", "Time", "99.9% interval", "Forks")));
    for (JsonNode each : benchmarks) {
      String[] method = each.get("benchmark").asText().split("\\." + name + "\\.", -1);
      if (method.length == 2) {
        JsonNode result = each.get("primaryMetric");
        String parameters =
            each.path("params")
                .propertyStream()
                .map(parameter -> ", " + parameter.getKey() + " " + parameter.getValue().asText())
                .collect(Collectors.joining());
        rows.add(
            List.of(
                "`" + method[1] + "`" + parameters,
                Numbers.time(1e6 * result.get("score").asDouble()),
                "±" + Numbers.time(1e6 * result.get("scoreError").asDouble()),
                each.get("forks").asText()));
      }
    }
    return rows;
  }
}
