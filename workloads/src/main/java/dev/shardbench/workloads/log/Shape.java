package dev.shardbench.workloads.log;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** The calls of one shape: how many there were, and a random sample of them. */
final class Shape {
  /**
   * A call's parts as JSON text. The sample keeps the highest priorities (Efraimidis and Spirakis).
   */
  private record Row(double priority, String parts) {}

  final LoggedCall.Source source;
  final String endpoint;

  /** Its key, by what is left out of that. */
  private final Map<PrintedSearch.Loss, String> keys = new EnumMap<>(PrintedSearch.Loss.class);

  private final PriorityQueue<Row> sample =
      new PriorityQueue<>(Comparator.comparingDouble(Row::priority));
  private String index;
  private double searches;
  private long characters;

  Shape(LoggedCall first, String index) {
    source = first.source();
    endpoint = first.endpoint();
    this.index = index;
    Stream.of(PrintedSearch.Loss.NOTHING, PrintedSearch.Loss.BOUNDS, PrintedSearch.Loss.QUERY)
        .forEach(loss -> keys.put(loss, new ShapeKey(loss).of(first)));
  }

  String key(PrintedSearch.Loss ignoring) {
    return requireNonNull(keys.get(ignoring));
  }

  /** With its dates folded; empty if the log does not say. */
  String index() {
    return index;
  }

  void setIndex(String name) {
    index = name;
  }

  double searches() {
    return searches;
  }

  long characters() {
    return characters;
  }

  void count(double more) {
    searches += more;
  }

  void offer(LoggedCall call, double priority, int maxRows) {
    if (sample.size() < maxRows || priority > sample.element().priority()) {
      Row row = new Row(priority, call.parts().toString());
      sample.add(row);
      characters += row.parts().length();
      trim(maxRows);
    }
  }

  void trim(int maxRows) {
    while (sample.size() > maxRows) {
      characters -= sample.remove().parts().length();
    }
  }

  List<JsonNode> rows() {
    List<JsonNode> rows = new ArrayList<>();
    for (Row row : sample.stream().sorted(Comparator.comparingDouble(Row::priority)).toList()) {
      try {
        rows.add(LogJson.object(row.parts()));
      } catch (IOException tooDeep) {
        // It parsed in the log, so only the level that holds its parts can have put it past the
        // limit.
      }
    }
    return rows;
  }
}
