package dev.shardbench.engine.join.projection;

import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.source.ColumnType;
import java.util.List;

/**
 * The documents that a join's child query selects.
 *
 * @param <D> how documents are held, on both sides
 */
public interface ChildReader<D extends JoinDocuments> {
  /** Some children, each once, and the parents that they belong to. */
  record Found<D>(D children, ParentChildIndex index) {}

  /** The type of a field. Refuses one that cannot be read, as a mistake at {@code path}. */
  ColumnType type(String field, String path);

  /**
   * The children of some parents. The {@code fields} are all that will be asked of them. What is
   * read of them, now or later, counts against the budget.
   */
  Found<D> of(D parents, List<String> fields, HeapBudget budget);
}
