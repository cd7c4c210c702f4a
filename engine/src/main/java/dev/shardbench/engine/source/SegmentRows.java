package dev.shardbench.engine.source;

import dev.shardbench.engine.column.DocValuesReader;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.JsonValue;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Writes the documents that match in one segment as rows. */
final class SegmentRows implements LeafCollector {
  /** A keyword with few enough values has each decoded once. */
  private static final int MAX_CACHED_TERMS = 4096;

  private interface CellCopier {
    void copy(int document) throws IOException;
  }

  private final BatchWriter writer;
  private final CellCopier[] columns;
  private long bytes;

  /** A field is null where this index does not map it. */
  SegmentRows(LeafReader segment, List<@Nullable MappedField> fields, BatchWriter writer)
      throws IOException {
    this.writer = writer;
    columns = new CellCopier[fields.size()];
    for (int column = 0; column < columns.length; column++) {
      MappedField field = fields.get(column);
      if (field == null) {
        columns[column] = document -> {};
      } else if (!field.docValues()
          || field.nullValue() != null
          || field.ignoreAbove() < Integer.MAX_VALUE) {
        columns[column] = stored(column, field, segment.storedFields());
      } else if (field.type().isString()) {
        columns[column] = keywords(column, DocValuesReader.keywords(segment, field.name()));
      } else {
        columns[column] = numbers(column, field, segment);
      }
    }
  }

  /** The size of the values written. */
  long bytes() {
    return bytes;
  }

  @Override
  public void setScorer(Scorable scorer) {}

  @Override
  public void collect(int document) throws IOException {
    for (CellCopier cells : columns) {
      cells.copy(document);
    }
    writer.endRow();
  }

  private CellCopier numbers(int column, MappedField field, LeafReader segment) throws IOException {
    DocValuesReader values = DocValuesReader.open(segment, field.name(), Encoding.of(field.type()));
    return document -> {
      for (int left = values.advance(document); left > 0; left--) {
        addNumber(column, field, values.nextValue());
      }
    };
  }

  private CellCopier keywords(int column, DocValuesReader.Keywords values) {
    long terms = values.termCount();
    String[] decoded = new String[terms <= MAX_CACHED_TERMS ? (int) terms : 0];
    return document -> {
      for (int left = values.advance(document); left > 0; left--) {
        long ordinal = values.nextValue();
        String text = ordinal < decoded.length ? decoded[(int) ordinal] : null;
        if (text == null) {
          text = values.term(ordinal);
          if (ordinal < decoded.length) {
            decoded[(int) ordinal] = text;
          }
        }
        addText(column, text);
      }
    };
  }

  private CellCopier stored(int column, MappedField field, StoredFields stored) {
    return document -> {
      BytesRef source = stored.document(document).getBinaryValue(IndexMapping.SOURCE);
      JsonValue json = JsonValue.parse(BytesRef.deepCopyOf(source).bytes, IndexMapping.SOURCE);
      List<String> texts = SourceValues.textsAt(json.node(), field.sourcePath());
      switch (field.type()) {
        case TEXT -> texts.forEach(text -> addText(column, text));
        case KEYWORD ->
            texts.stream()
                .distinct()
                .sorted(Keys::compare)
                .forEachOrdered(text -> addText(column, text));
        default ->
            texts.stream()
                .filter(text -> !text.isEmpty() || field.type() == FieldType.BOOLEAN)
                .mapToLong(field::encode)
                .sorted()
                .forEachOrdered(encoded -> addNumber(column, field, encoded));
      }
    };
  }

  private void addNumber(int column, MappedField field, long encoded) {
    switch (field.type()) {
      case FLOAT, DOUBLE -> writer.add(column, field.type().toDouble(encoded));
      case DATE -> writer.addLong(column, encoded * 1000);
      default -> writer.addLong(column, encoded);
    }
    bytes += Long.BYTES;
  }

  private void addText(int column, String text) {
    writer.add(column, text);
    bytes += text.length();
  }
}
