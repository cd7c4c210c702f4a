package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The calls of one shape: how many there were, and a random sample of them. */
final class Shape {
  /** One call, with its parts as JSON text. The sample keeps the highest priorities. */
  record Row(double priority, LoggedCall.Indices indices, String parts, @Nullable Boolean found) {
    /** Empty if the level that holds its parts has put it past the limit of nesting. */
    Optional<ObjectNode> parsed() {
      try {
        return Optional.of(LogJson.object(parts));
      } catch (IOException tooDeep) {
        return Optional.empty();
      }
    }

    private int characters() {
      return parts.length() + indices.names().length();
    }
  }

  /**
   * @param index with its dates and numbers folded; empty if the log does not say
   * @param hash of its {@link ShapeMask}
   */
  record Key(String endpoint, String index, LoggedCall.Loss loss, String hash) {}

  /**
   * When one call was made. {@code indices} is the hash code of its indices, which takes less room.
   */
  record Time(long millis, Key shape, int indices) {}

  static final Comparator<Row> BY_PRIORITY = Comparator.comparingDouble(Row::priority);

  final Key key;

  /** Of its calls at the start of the log. */
  final List<Time> times = new ArrayList<>();

  private final PriorityQueue<Row> sample = new PriorityQueue<>(BY_PRIORITY);
  private double searches;
  private long characters;

  Shape(Key key) {
    this.key = key;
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

  boolean wants(double priority, int maxRows) {
    return sample.size() < maxRows || priority > sample.element().priority();
  }

  void add(Row row, int maxRows) {
    sample.add(row);
    characters += row.characters();
    trim(maxRows);
  }

  void trim(int maxRows) {
    while (sample.size() > maxRows) {
      characters -= sample.remove().characters();
    }
  }

  /** Of any one call. */
  Optional<ObjectNode> example() {
    return sample.element().parsed();
  }

  List<Row> rows() {
    return sample.stream().sorted(BY_PRIORITY).toList();
  }
}
