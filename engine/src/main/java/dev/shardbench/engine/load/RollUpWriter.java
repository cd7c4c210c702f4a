package dev.shardbench.engine.load;

import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.RollUp;
import dev.shardbench.engine.index.StarTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.Bits;

/** Adds up the cells of one finished segment, and writes each level as a {@link RollUp}. */
final class RollUpWriter {
  private static final int CELLS_ALWAYS_ALLOWED = 4096;
  private static final int MIN_DOCUMENTS_PER_CELL = 4;
  private static final int MAX_CELLS = 1 << 19;

  /** More than the largest roll-up needs, so that it is written as one segment. */
  private static final int BUFFER_MEGABYTES = 1024;

  private static final Term EMPTY_CELL = new Term(".empty", "true");

  private final StarTree tree;
  private final LeafReader segment;
  private final int maxCells;
  private final List<RollUpDimension> dimensions = new ArrayList<>();
  private final List<RollUpMetric> metrics = new ArrayList<>();
  private long[] documents = {};
  private long[] weights = {};
  private int cells;

  private RollUpWriter(StarTree tree, LeafReader segment) {
    this.tree = tree;
    this.segment = segment;
    maxCells =
        Math.max(
            CELLS_ALWAYS_ALLOWED, Math.min(MAX_CELLS, segment.maxDoc() / MIN_DOCUMENTS_PER_CELL));
  }

  /** Writes nothing if a dimension is multi-valued, or if there are too many cells. */
  static void write(StarTree tree, LeafReaderContext segment, Path shardFolder, Analyzer analyzer)
      throws IOException {
    RollUpWriter writer = new RollUpWriter(tree, segment.reader());
    if (writer.open() && writer.addUp()) {
      writer.writeTo(RollUp.folder(shardFolder, segment, tree), analyzer);
      if (tree.date() != null && writer.dropDate()) {
        writer.writeTo(RollUp.folder(shardFolder, segment, tree.withoutDate()), analyzer);
      }
    }
  }

  private boolean open() throws IOException {
    for (MappedField field : tree.dimensions()) {
      if (!FieldColumn.of(field).isSingleValued(segment)) {
        return false;
      }
      dimensions.add(new RollUpDimension(field, tree.date(), segment));
    }
    for (MappedField field : tree.metrics().keySet()) {
      metrics.add(new RollUpMetric(field, tree.statsOf(field), segment));
    }
    return true;
  }

  /** A deleted document gets a cell too, so that no keyword, and no ordinal, is lost. */
  private boolean addUp() throws IOException {
    Bits live = segment.getLiveDocs();
    NumericDocValues weight = DocValues.getNumeric(segment, IndexMapping.DOC_COUNT);
    for (int document = 0; document < segment.maxDoc(); document++) {
      int cell = 0;
      for (RollUpDimension dimension : dimensions) {
        cell = dimension.groupOf(document, cell);
      }
      if (cell == cells) {
        if (++cells > maxCells) {
          return false;
        }
        documents = ArrayUtil.grow(documents, cells);
        weights = ArrayUtil.grow(weights, cells);
      }
      if (live == null || live.get(document)) {
        documents[cell]++;
        weights[cell] += weight.advanceExact(document) ? weight.longValue() : 1;
        for (RollUpMetric metric : metrics) {
          metric.add(document, cell);
        }
      }
    }
    return true;
  }

  /** Adds up the cells that differ only in their date, unless over half as many would remain. */
  private boolean dropDate() {
    RollUpDimension date = dimensions.remove(dimensions.size() - 1);
    int[] targets = IntStream.range(0, cells).map(date::earlierGroup).toArray();
    cells = IntStream.of(targets).max().orElseThrow() + 1;
    if (cells > targets.length / 2) {
      return false;
    }
    documents = merge(documents, targets);
    weights = merge(weights, targets);
    metrics.forEach(metric -> metric.merge(targets));
    return true;
  }

  private long[] merge(long[] counts, int[] targets) {
    long[] merged = new long[cells];
    for (int cell = 0; cell < targets.length; cell++) {
      merged[targets[cell]] += counts[cell];
    }
    return merged;
  }

  private void writeTo(Path folder, Analyzer analyzer) throws IOException {
    try (Directory directory = FSDirectory.open(folder);
        IndexWriter writer =
            new IndexWriter(
                directory,
                TemporaryIndex.orderedWriter(analyzer).setRAMBufferSizeMB(BUFFER_MEGABYTES))) {
      List<IndexableField> fields = new ArrayList<>();
      for (int cell = 0; cell < cells; cell++) {
        fields.clear();
        for (int i = dimensions.size() - 1, group = cell; i >= 0; i--) {
          dimensions.get(i).addValue(group, fields);
          group = dimensions.get(i).earlierGroup(group);
        }
        for (RollUpMetric metric : metrics) {
          metric.addStats(cell, fields);
        }
        fields.add(new NumericDocValuesField(StarTree.DOCUMENTS, documents[cell]));
        fields.add(new NumericDocValuesField(IndexMapping.DOC_COUNT, weights[cell]));
        if (documents[cell] == 0) {
          fields.add(new StringField(EMPTY_CELL.field(), EMPTY_CELL.text(), Field.Store.NO));
        }
        writer.addDocument(fields);
      }
      writer.deleteDocuments(EMPTY_CELL);
      writer.commit();
    }
  }
}
