package dev.shardbench.engine.column;

/** A field of one segment as plain arrays. It depends on no request. */
public sealed interface DecodedColumn permits SingleValuedColumn, MultiValuedColumn {

  /** Whether every document has exactly one value. */
  default boolean isComplete() {
    return false;
  }

  /** False if it cannot fill in the column's {@code missing} value. */
  boolean canRead(FieldColumn column);

  /** A stage that gives rows their values, and drops the rows that have none. */
  RowSink open(FieldColumn column, RowSink next);
}
