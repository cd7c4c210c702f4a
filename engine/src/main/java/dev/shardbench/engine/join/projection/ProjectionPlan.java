package dev.shardbench.engine.join.projection;

import dev.shardbench.engine.join.JoinLog;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.request.FieldRequest;
import dev.shardbench.engine.trace.Trace;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The names that a query's joins project and that the search's {@code fields} asks for. */
public final class ProjectionPlan<D extends JoinDocuments> {
  private final Map<String, Projector<D>> wanted = new LinkedHashMap<>();

  /** Refuses a name that is projected twice. */
  public ProjectionPlan(List<Projector<D>> joins, List<FieldRequest> fields) {
    Map<String, Projector<D>> projected = Projector.byName(joins);
    for (FieldRequest field : fields) {
      for (String name : projected.keySet().stream().filter(field.name()::matches).toList()) {
        if (field.format() != null) {
          throw new InvalidInputException(
              field.path(), "[format] is not supported for the projected name [" + name + "]");
        }
        wanted.put(name, projected.get(name));
      }
    }
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(wanted.keySet());
  }

  /** The fields that {@link #project} reads from the hits. */
  public Set<String> parentKeys() {
    Set<String> keys = new LinkedHashSet<>();
    wanted.values().forEach(projector -> keys.add(projector.parentKey()));
    return keys;
  }

  /** Reads the children of these hits alone, and refuses an answer that would be too large. */
  public ProjectedFields project(D hits, long flatBudget, HeapBudget budget, Trace trace) {
    if (wanted.isEmpty()) {
      return new ProjectedFields(Map.of(), trace);
    }
    long start = System.nanoTime();
    ProjectionStats stats = new ProjectionStats(budget);
    Map<String, List<ValueGraph>> projected = new HashMap<>();
    Map<String, List<ValueGraph>> returned = new LinkedHashMap<>();
    wanted.forEach(
        (name, projector) -> {
          if (!projected.containsKey(name)) {
            projected.putAll(projector.project(hits, stats));
          }
          returned.put(name, Objects.requireNonNull(projected.get(name)));
        });
    ProjectedFields fields = new ProjectedFields(returned, trace);
    fields.measure(flatBudget, budget);
    trace.count("tuples_made", stats.tuples);
    trace.count("objects_made", stats.objects);
    trace.timeSince(JoinLog.FETCHING, System.nanoTime() - stats.fetchingNanos);
    trace.timeSince(ProjectedFields.PROJECTING, start + stats.fetchingNanos);
    return fields;
  }
}
