package dev.shardbench.engine.join;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.shardbench.engine.request.JoinAlgorithm;
import dev.shardbench.engine.request.JoinClause;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The joins of one search in the order that they ran, for its trace and its planner block. */
public final class JoinLog {
  /** Keys handed from one shard to another: a key that goes to five shards counts five times. */
  public static final String KEYS_EXCHANGED = "keys_exchanged";

  /** The phase that reads children, for their keys or their projected fields, and finds parents. */
  public static final String FETCHING = "fetching";

  private record Entry(String path, JoinAlgorithm algorithm, String reason, long keys) {}

  private final Trace trace;
  private final List<Entry> joins = new ArrayList<>();
  private long planningNanos;
  private long totalNanos;

  public JoinLog(Trace trace) {
    this.trace = trace;
  }

  /** Names a join in the trace. The names of two joins differ unless they join the same keys. */
  public static String subject(JoinClause join) {
    return "join " + join.parentKey() + " = " + join.childIndices() + "." + join.childKey();
  }

  public boolean isEmpty() {
    return joins.isEmpty();
  }

  /** Runs joins and times them. Time spent in {@link #planning} is not counted as execution. */
  public <T> T fetching(Supplier<T> work) {
    long start = System.nanoTime();
    T result = work.get();
    trace.timeSince(FETCHING, start);
    totalNanos += System.nanoTime() - start;
    return result;
  }

  /** Runs and times a planning step inside {@link #fetching}. */
  public <T> T planning(Supplier<T> decision) {
    long start = System.nanoTime();
    T result = decision.get();
    planningNanos += System.nanoTime() - start;
    return result;
  }

  /** Records a join. The reason must hold no numbers, so that notes merge across calls. */
  public void ran(
      JoinClause join, JoinAlgorithm algorithm, String reason, long keys, int segments) {
    trace.taken(subject(join), algorithm + ": " + reason, segments);
    joins.add(new Entry(join.path(), algorithm, reason, keys));
  }

  /** Writes the value of {@code planner} in the response. */
  public void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("type", "ADAPTIVE");
    json.writeBooleanField("is_truncated", false);
    json.writeNumberField("planning_time_in_nanos", planningNanos);
    json.writeNumberField("execution_time_in_nanos", totalNanos - planningNanos);
    json.writeArrayFieldStart("joins");
    for (Entry join : joins) {
      json.writeStartObject();
      json.writeStringField("path", join.path());
      json.writeStringField("type", join.algorithm().name());
      json.writeStringField("reason", join.reason());
      json.writeNumberField("keys", join.keys());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
