package dev.shardbench.engine.join.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.join.projection.ChildReader;
import dev.shardbench.engine.join.projection.JoinDocuments;
import dev.shardbench.engine.join.projection.ParentChildIndex;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.request.JoinClause;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The children of a join on a cluster.
 *
 * @param query selects them, and holds no join any more
 */
record RemoteChildren(RemoteIndices indices, JoinClause join, JsonNode query)
    implements ChildReader<JoinDocuments> {

  @Override
  public ColumnType type(String field, String path) {
    return indices.type(field, path);
  }

  @Override
  public Found<JoinDocuments> of(JoinDocuments parents, List<String> fields, HeapBudget budget) {
    ColumnType type = type(join.childKey(), join.path());
    Map<Object, Long> numbers = new LinkedHashMap<>();
    long[][] parentKeys = number(parents.values(join.parentKey()), type, numbers, budget);
    List<String> columns =
        Stream.concat(Stream.of(join.childKey()), fields.stream()).distinct().toList();
    JoinDocuments children =
        indices.lookUp(join.childKey(), List.copyOf(numbers.keySet()), query, columns, budget);
    long[][] childKeys = number(children.values(join.childKey()), type, numbers, budget);
    return new Found<>(children, new ParentChildIndex(parentKeys, childKeys));
  }

  /** Gives each distinct key of the type a number. */
  private static long[][] number(
      List<List<Object>> documents, ColumnType type, Map<Object, Long> numbers, HeapBudget budget) {
    for (List<Object> keys : documents) {
      budget.reserve(ParentChildIndex.DOCUMENT_BYTES + keys.size() * ParentChildIndex.KEY_BYTES);
    }
    Function<Object, Long> next =
        key -> {
          budget.reserve(RemoteIndices.sizeOfKey(key));
          return (long) numbers.size();
        };
    return documents.stream()
        .map(keys -> Keys.convertAll(keys, type))
        .map(keys -> keys.mapToLong(key -> numbers.computeIfAbsent(key, next)).toArray())
        .toArray(long[][]::new);
  }
}
