package dev.shardbench.engine.load;

import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.MappedField;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.InvertableType;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexableFieldType;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.NumericUtils;

/** A reusable Lucene field that indexes one value as a term or point, and as a doc value. */
final class IndexedValue extends Field {
  private final MappedField field;

  private final BytesRefBuilder bytes = new BytesRefBuilder();
  private String text = "";
  private long number;

  IndexedValue(MappedField field) {
    super(field.name(), layout(field));
    this.field = field;
    bytes.grow(Long.BYTES);
  }

  private static IndexableFieldType layout(MappedField field) {
    var layout = new org.apache.lucene.document.FieldType();
    FieldType type = field.type();
    if (field.docValues()) {
      layout.setDocValuesType(
          type.isString() ? DocValuesType.SORTED_SET : DocValuesType.SORTED_NUMERIC);
    }
    if (field.indexed() && type.hasPoints()) {
      layout.setDimensions(1, Long.BYTES);
    } else if (field.indexed()) {
      boolean analyzed = type == FieldType.TEXT;
      layout.setIndexOptions(
          analyzed ? IndexOptions.DOCS_AND_FREQS_AND_POSITIONS : IndexOptions.DOCS);
      layout.setTokenized(analyzed);
      layout.setOmitNorms(!analyzed);
    }
    return layout;
  }

  IndexedValue text(String value) {
    text = value;
    return this;
  }

  IndexedValue keyword(CharSequence value) {
    bytes.copyChars(value);
    return this;
  }

  IndexedValue encoded(long value) {
    number = value;
    if (field.type() == FieldType.BOOLEAN) {
      bytes.copyBytes(MappedField.booleanTerm(value));
    } else {
      NumericUtils.longToSortableBytes(value, bytes.bytes(), 0);
      bytes.setLength(Long.BYTES);
    }
    return this;
  }

  @Override
  public InvertableType invertableType() {
    return field.type() == FieldType.TEXT ? InvertableType.TOKEN_STREAM : InvertableType.BINARY;
  }

  @Override
  public TokenStream tokenStream(Analyzer analyzer, TokenStream reuse) {
    return analyzer.tokenStream(field.name(), text);
  }

  @Override
  public BytesRef binaryValue() {
    return bytes.get();
  }

  @Override
  public String stringValue() {
    return text;
  }

  @Override
  public Number numericValue() {
    return number;
  }
}
