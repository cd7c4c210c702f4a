package dev.shardbench.engine.join.cluster;

import dev.shardbench.engine.join.projection.JoinDocuments;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.Column;
import java.util.ArrayList;
import java.util.List;

/** The rows that a source gave for some columns. */
record BatchDocuments(List<String> columns, List<Batch> batches, HeapBudget budget)
    implements JoinDocuments {
  private static final long BOXED_BYTES = 32;

  @Override
  public List<List<Object>> values(String field) {
    int position = columns.indexOf(field);
    List<List<Object>> rows = new ArrayList<>();
    for (Batch batch : batches) {
      Column column = batch.column(position);
      budget.reserve(batch.rows() * LIST_BYTES + column.start(batch.rows()) * BOXED_BYTES);
      for (int row = 0; row < batch.rows(); row++) {
        List<Object> values = new ArrayList<>(column.end(row) - column.start(row));
        for (int value = column.start(row); value < column.end(row); value++) {
          values.add(column.valueAt(value));
        }
        rows.add(values);
      }
    }
    return rows;
  }
}
