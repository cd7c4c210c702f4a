package dev.shardbench.engine.join.projection;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The projected values of the hits returned. Once made, they are known to be within the limits. */
public record ProjectedFields(Map<String, List<ValueGraph>> byName, Trace trace) {
  static final String PROJECTING = "projecting";

  /** A response is one array. */
  private static final long MAX_BYTES = 1L << 30;

  /** Refuses values that are past a limit, and counts the others. */
  void measure(long flatBudget, HeapBudget budget) {
    long flat = 0;
    long scalars = 0;
    long bytes = 0;
    for (List<ValueGraph> column : byName.values()) {
      for (ValueGraph values : column) {
        flat = ValueGraph.plus(flat, values.flatScalars);
        scalars = ValueGraph.plus(scalars, values.scalars);
        bytes = ValueGraph.plus(bytes, values.count == 0 ? 0 : values.arrayBytes());
      }
    }
    if (flat > flatBudget) {
      String problem =
          "the flat projection would return %s values, which is past the budget of %s; project a"
              + " runtime field of type federate_object, which repeats nothing";
      throw new LimitExceededException("fields", problem, size(flat), size(flatBudget));
    }
    long maxBytes = Math.min(MAX_BYTES, budget.maxResponseBytes());
    if (bytes > maxBytes) {
      String orHeap = maxBytes < MAX_BYTES ? ", or " + HeapBudget.RAISE_HEAP : "";
      String problem =
          "the projected values would take %s bytes, which is past the limit of %s; ask for fewer hits%s";
      throw new LimitExceededException("fields", problem, size(bytes), size(maxBytes), orHeap);
    }
    trace.count("projected_bytes", bytes);
    trace.count("values_returned", scalars);
    trace.count("distinct_values_returned", distinctWithinEachHit());
  }

  private long distinctWithinEachHit() {
    long distinct = 0;
    int hits = byName.values().iterator().next().size();
    for (int hit = 0; hit < hits; hit++) {
      for (List<ValueGraph> column : byName.values()) {
        distinct += column.get(hit).visit(hit);
      }
    }
    return distinct;
  }

  private static String size(long size) {
    return (size == Long.MAX_VALUE ? "at least " : "") + String.format(Locale.ROOT, "%,d", size);
  }

  /** The names that are returned, whether or not a hit has values for them. */
  public Set<String> names() {
    return byName.keySet();
  }

  /** Whether the hit at this position has anything to write. */
  public boolean has(int hit) {
    return byName.values().stream().anyMatch(column -> column.get(hit).count > 0);
  }

  /** Writes members of the hit's {@code fields} object, which the caller has opened. */
  public void write(int hit, JsonGenerator json) throws IOException {
    if (byName.isEmpty()) {
      return;
    }
    long start = System.nanoTime();
    for (Map.Entry<String, List<ValueGraph>> field : byName.entrySet()) {
      ValueGraph values = field.getValue().get(hit);
      if (values.count > 0) {
        json.writeFieldName(field.getKey());
        values.writeArray(json);
      }
    }
    trace.timeSince(PROJECTING, start);
  }
}
