package dev.shardbench.engine.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code columns} of the rows of {@code table} that satisfy every predicate and, if there is a
 * key set, hold one of its keys. Every column named must be in the table's description.
 */
public record Read(
    String table,
    List<String> columns,
    List<Predicate> predicates,
    @Nullable KeySet keys,
    @Nullable Top top) {

  /** Distinct values of the column's own type: see {@link Keys#convert}. */
  public record KeySet(String column, List<Object> values) {}

  /**
   * A hint that only the first {@code rows} are wanted, when ordered by each of {@code columns} in
   * turn as {@link Keys#compare} has it, with no value last. Only the first column may descend. A
   * source may return more rows than these.
   */
  public record Top(List<String> columns, boolean descending, long rows) {}

  public Read {
    columns = List.copyOf(columns);
    predicates = List.copyOf(predicates);
  }

  /** Every row. */
  public static Read of(String table, List<String> columns) {
    return new Read(table, columns, List.of(), null, null);
  }

  /** The predicates, and the key set as one more. */
  public List<Predicate> conditions() {
    List<Predicate> conditions = new ArrayList<>(predicates);
    if (keys != null) {
      conditions.add(new Predicate(keys.column(), Predicate.Operator.IN, keys.values()));
    }
    return conditions;
  }

  public Read withKeys(String column, List<Object> values) {
    return new Read(table, columns, predicates, new KeySet(column, values), top);
  }
}
