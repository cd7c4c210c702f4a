package dev.shardbench.engine.join.projection;

import com.fasterxml.jackson.core.io.SerializedString;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.request.JoinClause;
import dev.shardbench.engine.request.JoinClause.Projected;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Projects one join's child fields onto its parents. The constructor validates every name. Only the
 * children of the parents given to {@link #project} are read.
 */
public final class Projector<D extends JoinDocuments> {
  private static final int MAX_OBJECT_DEPTH = 20;

  private final JoinClause join;
  private final ChildReader<D> children;
  private final Map<String, Projector<D>> deeper;
  private final Set<String> fieldsToRead = new LinkedHashSet<>();

  /** The inner projectors are those of the joins directly within this one's child query. */
  public Projector(JoinClause join, ChildReader<D> children, List<Projector<D>> inner) {
    this.join = join;
    this.children = children;
    this.deeper = byName(inner);
    Set<String> resolved = new HashSet<>();
    join.project().forEach(projected -> resolve(projected.field(), new HashSet<>(), resolved));
  }

  String parentKey() {
    return join.parentKey();
  }

  /** The joins of one query by the names that they project, of which none may repeat. */
  static <D extends JoinDocuments> Map<String, Projector<D>> byName(List<Projector<D>> projectors) {
    Map<String, Projector<D>> byName = new LinkedHashMap<>();
    for (Projector<D> projector : projectors) {
      for (Projected projected : projector.join.project()) {
        if (byName.put(projected.name(), projector) != null) {
          throw new InvalidInputException(
              projector.join.path() + ".request.project",
              "[" + projected.name() + "] is projected twice; give one of them an alias");
        }
      }
    }
    return byName;
  }

  /** A name is a runtime field, or else what a deeper join projects, or else the child's field. */
  private void resolve(String name, Set<String> enclosing, Set<String> resolved) {
    String path = join.path() + ".request";
    if (enclosing.contains(name)) {
      throw new InvalidInputException(path, "the object [" + name + "] contains itself");
    }
    if (enclosing.size() > MAX_OBJECT_DEPTH) {
      throw new LimitExceededException(
          path, "runtime fields nest deeper than the limit of " + MAX_OBJECT_DEPTH);
    }
    if (!resolved.add(name)) {
      return;
    }
    List<String> members = join.objects().get(name);
    Projector<D> inner = deeper.get(name);
    if (members != null) {
      enclosing.add(name);
      members.forEach(member -> resolve(member, enclosing, resolved));
      enclosing.remove(name);
    } else if (inner != null) {
      fieldsToRead.add(inner.parentKey());
    } else {
      children.type(name, path);
      fieldsToRead.add(name);
    }
  }

  /** For each projected name, the values that each parent receives. */
  Map<String, List<ValueGraph>> project(D parents, ProjectionStats stats) {
    long start = System.nanoTime();
    ChildReader.Found<D> found = children.of(parents, List.copyOf(fieldsToRead), stats.budget);
    stats.fetchingNanos += System.nanoTime() - start;
    ParentChildIndex index = found.index();
    Fields fields = new Fields(found.children(), index.children(), stats);
    List<List<ValueGraph>> columns =
        join.project().stream().map(projected -> fields.named(projected.field())).toList();
    if (!join.project().stream().allMatch(p -> join.objects().containsKey(p.field()))) {
      columns = tuples(columns, stats);
    }
    Map<String, List<ValueGraph>> byName = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      byName.put(join.project().get(i).name(), index.gather(columns.get(i), stats.budget));
    }
    return byName;
  }

  /** The columns of each child's Cartesian product. A field with no values is left out of it. */
  private static List<List<ValueGraph>> tuples(
      List<List<ValueGraph>> fields, ProjectionStats stats) {
    List<List<ValueGraph>> columns = new ArrayList<>();
    fields.forEach(field -> columns.add(new ArrayList<>(field.size())));
    long[] rounds = new long[fields.size()];
    for (int child = 0; child < fields.get(0).size(); child++) {
      long product = 1;
      boolean anyValue = false;
      for (int i = 0; i < fields.size(); i++) {
        rounds[i] = product;
        long count = fields.get(i).get(child).count;
        product = ValueGraph.times(product, Math.max(1, count));
        anyValue |= count > 0;
      }
      stats.tuples = ValueGraph.plus(stats.tuples, anyValue ? product : 0);
      long each = 1;
      for (int i = fields.size() - 1; i >= 0; i--) {
        ValueGraph values = fields.get(i).get(child);
        columns.get(i).add(values.repeated(each, rounds[i], stats.budget));
        each = ValueGraph.times(each, Math.max(1, values.count));
      }
    }
    return columns;
  }

  /** The values of each child that was read, by name. Each name is worked out once. */
  private final class Fields {
    private final D documents;
    private final int size;
    private final ProjectionStats stats;
    private final Map<String, List<ValueGraph>> own = new HashMap<>();
    private final Map<String, List<ValueGraph>> received = new HashMap<>();

    Fields(D documents, int size, ProjectionStats stats) {
      this.documents = documents;
      this.size = size;
      this.stats = stats;
    }

    List<ValueGraph> named(String name) {
      List<ValueGraph> known = own.get(name);
      if (known != null) {
        return known;
      }
      List<String> members = join.objects().get(name);
      Projector<D> inner = deeper.get(name);
      if (members == null && inner != null) {
        if (!received.containsKey(name)) {
          received.putAll(inner.project(documents, stats));
        }
        return Objects.requireNonNull(received.get(name));
      }
      List<ValueGraph> made = members == null ? stored(name) : objects(members);
      own.put(name, made);
      return made;
    }

    private List<ValueGraph> objects(List<String> members) {
      SerializedString[] names =
          members.stream().map(SerializedString::new).toArray(SerializedString[]::new);
      List<List<ValueGraph>> columns = members.stream().map(this::named).toList();
      List<ValueGraph> objects = new ArrayList<>(size);
      for (int child = 0; child < size; child++) {
        ValueGraph[] values = new ValueGraph[names.length];
        for (int i = 0; i < values.length; i++) {
          values[i] = columns.get(i).get(child);
        }
        objects.add(ValueGraph.object(names, values, stats.budget));
      }
      stats.objects += size;
      return objects;
    }

    /** Equal values share a node, so each is encoded once and distinct ones can be counted. */
    private List<ValueGraph> stored(String field) {
      Map<Object, ValueGraph> scalars = new HashMap<>(2 * size);
      Function<Object, ValueGraph> encode = value -> ValueGraph.scalar(value, stats.budget);
      List<ValueGraph> column = new ArrayList<>(size);
      List<ValueGraph> parts = new ArrayList<>();
      long start = System.nanoTime();
      List<List<Object>> read = documents.values(field);
      stats.fetchingNanos += System.nanoTime() - start;
      for (List<Object> values : read) {
        parts.clear();
        for (int i = 0; i < values.size(); i++) {
          parts.add(scalars.computeIfAbsent(values.get(i), encode));
        }
        column.add(ValueGraph.concatenate(parts, stats.budget));
      }
      return column;
    }
  }
}
