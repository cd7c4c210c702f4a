package dev.shardbench.engine.load;

import dev.shardbench.engine.aggregation.collect.MetricStats;
import dev.shardbench.engine.column.DocValuesReader;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.StarTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;

/** Adds up one field's statistics for each cell of a roll-up. */
final class RollUpMetric {
  private static final class Totals {
    long count;
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    double sum;
    double error;

    void add(long count, long min, long max, double sum) {
      double total = this.sum + sum;
      this.count += count;
      this.min = Math.min(this.min, min);
      this.max = Math.max(this.max, max);
      error += MetricStats.roundingError(this.sum, sum, total);
      this.sum = total;
    }
  }

  private final MappedField field;
  private final Set<StarTree.Stat> stats;
  private final DocValuesReader reader;
  private final List<Totals> cells = new ArrayList<>();

  RollUpMetric(MappedField field, Set<StarTree.Stat> stats, LeafReader segment) throws IOException {
    this.field = field;
    this.stats = stats;
    reader = DocValuesReader.open(segment, field.name(), Encoding.of(field.type()));
  }

  void add(int document, int cell) throws IOException {
    Totals totals = totals(cell);
    for (int left = reader.advance(document); left > 0; left--) {
      long value = reader.nextValue();
      totals.add(1, value, value, field.type().toDouble(value));
    }
  }

  /** Replaces the cells by fewer: each is added to the one that {@code targets} gives for it. */
  void merge(int[] targets) {
    List<Totals> parts = List.copyOf(cells);
    cells.clear();
    for (int cell = 0; cell < parts.size(); cell++) {
      Totals part = parts.get(cell);
      Totals totals = totals(targets[cell]);
      totals.add(part.count, part.min, part.max, part.sum);
      totals.error += part.error;
    }
  }

  /** A cell with no values has no statistics. */
  void addStats(int cell, List<IndexableField> fields) {
    Totals totals = totals(cell);
    for (StarTree.Stat stat : totals.count == 0 ? Set.<StarTree.Stat>of() : stats) {
      long value =
          switch (stat) {
            case COUNT -> totals.count;
            case MIN -> totals.min;
            case MAX -> totals.max;
            case SUM -> Encoding.DOUBLE.encode(totals.sum);
            case SUM_ERROR ->
                Encoding.DOUBLE.encode(Double.isFinite(totals.sum) ? totals.error : 0);
          };
      fields.add(new NumericDocValuesField(stat.column(field.name()), value));
    }
  }

  private Totals totals(int cell) {
    while (cells.size() <= cell) {
      cells.add(new Totals());
    }
    return cells.get(cell);
  }
}
