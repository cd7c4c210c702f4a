package dev.shardbench.datasets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a file for the values that could route its documents. It keeps nothing and infers
 * nothing: a CSV's cells count as they are written, as in a keyword field.
 */
public final class KeyScan {
  /** Receives each document. */
  public interface Sink {
    /**
     * Takes the document's id, its own routing value, and for each field its values that are not
     * empty.
     */
    void accept(String id, @Nullable String routing, List<List<String>> values);
  }

  private final List<String> fields;
  private final Sink sink;
  private final DocumentValidator validator;
  private final List<SourceField> readers;
  private final BitSet seen = new BitSet();
  private long position;

  private KeyScan(Origin.File file, @Nullable String id, List<String> fields, Sink sink) {
    this.fields = fields;
    this.sink = sink;
    JsonNode noFields = JsonNodeFactory.instance.objectNode().put("dynamic", false);
    validator =
        new DocumentValidator(
            new DataSpec(file, noFields, DataSpec.NO_LIMIT, 1, id, 0, false, List.of()),
            this::document);
    readers = fields.stream().map(name -> new SourceField(validator.origin(), name)).toList();
  }

  /**
   * Returns the number of documents. Ids come from the field {@code id}, or else as they do in a
   * {@link Dataset}. Refuses a field that no document has.
   */
  public static long read(Origin.File file, @Nullable String id, List<String> fields, Sink sink) {
    KeyScan scan = new KeyScan(file, id, fields, sink);
    scan.read(file, id);
    int missing = scan.seen.nextClearBit(0);
    if (missing < fields.size()) {
      throw DataException.noValue(scan.validator.origin(), fields.get(missing));
    }
    return scan.position;
  }

  private void read(Origin.File file, @Nullable String idColumn) {
    List<String> columns = Stream.concat(fields.stream(), Stream.ofNullable(idColumn)).toList();
    validator.scan(
        file,
        columns,
        (cells, metadata) -> {
          List<List<String>> values = new ArrayList<>(fields.size());
          for (int i = 0; i < fields.size(); i++) {
            values.add(cells[i] == null ? List.of() : List.of(cells[i]));
          }
          String id = idColumn == null ? metadata.id() : cells[fields.size()];
          if (id == null && idColumn != null) {
            throw new IllegalArgumentException("the id field '" + idColumn + "' has no value");
          }
          emit(id, metadata.routing(), values);
        });
  }

  private void document(long number, @Nullable String id, @Nullable String routing, byte[] source) {
    List<List<String>> values = new ArrayList<>(readers.size());
    for (SourceField reader : readers) {
      Stream<String> texts = reader.values(source).stream().map(JsonNode::asText);
      values.add(texts.filter(value -> !value.isEmpty()).toList());
    }
    emit(id, routing, values);
  }

  private void emit(@Nullable String id, @Nullable String routing, List<List<String>> values) {
    for (int i = 0; i < values.size(); i++) {
      if (!values.get(i).isEmpty()) {
        seen.set(i);
      }
    }
    position++;
    sink.accept(id == null ? Long.toString(position) : id, routing, values);
  }
}
