package dev.shardbench.engine.load;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.InvalidInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;

/** Turns the JSON values of one field, and of its multi-fields, into Lucene's. For one thread. */
final class FieldParser {
  private final MappedField field;
  private final FieldParser[] multiFields;
  private final List<IndexedValue> values = new ArrayList<>();
  private long document = -1;
  private int used;

  FieldParser(MappedField field) {
    this.field = field;
    this.multiFields =
        field.multiFields().stream().map(FieldParser::new).toArray(FieldParser[]::new);
  }

  /**
   * Adds the parser's current value to {@code into}.
   *
   * @param serial differs for each document, and frees the values of the one before
   */
  void parse(JsonParser json, long serial, List<IndexableField> into) throws IOException {
    if (serial != document) {
      document = serial;
      used = 0;
    }
    try {
      parse(json, into);
    } catch (InvalidInputException e) {
      throw new InvalidInputException("field [" + field.name() + "]: " + e.getMessage());
    }
    for (FieldParser multiField : multiFields) {
      multiField.parse(json, serial, into);
    }
  }

  private void parse(JsonParser json, List<IndexableField> into) throws IOException {
    JsonToken token = json.currentToken();
    FieldType type = field.type();
    if (token == JsonToken.START_OBJECT) {
      throw new InvalidInputException("an object is not a value of type " + type);
    }
    boolean isNumber = type.hasPoints() && type != FieldType.DATE;
    if (isNumber && token == JsonToken.VALUE_STRING && !field.coerce()) {
      throw new InvalidInputException("[" + json.getText() + "] is a string, and coerce is false");
    }
    if (token == JsonToken.VALUE_NULL || (isNumber && isEmptyString(json))) {
      if (field.nullValue() != null) {
        add(field.nullValue(), into);
      }
    } else if (isNumber && isWholeNumberInRange(json)) {
      into.add(next().encoded(json.getLongValue()));
    } else {
      add(json.getText(), into);
    }
  }

  private static boolean isEmptyString(JsonParser json) throws IOException {
    return json.currentToken() == JsonToken.VALUE_STRING && json.getTextLength() == 0;
  }

  private boolean isWholeNumberInRange(JsonParser json) throws IOException {
    return json.currentToken() == JsonToken.VALUE_NUMBER_INT
        && !field.type().isFloatingPoint()
        && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER
        && field.type().holds(json.getLongValue());
  }

  private void add(String text, List<IndexableField> into) {
    if (field.type() == FieldType.TEXT) {
      into.add(next().text(text));
    } else if (!field.type().isString()) {
      into.add(next().encoded(field.encode(text)));
    } else if (text.length() <= field.ignoreAbove()) {
      IndexedValue keyword = next().keyword(field.type().term(text));
      boolean kept = field.indexed() || field.docValues();
      if (kept && keyword.binaryValue().length > IndexWriter.MAX_TERM_LENGTH) {
        throw new InvalidInputException(
            "a keyword has at most " + IndexWriter.MAX_TERM_LENGTH + " bytes; set ignore_above");
      }
      into.add(keyword);
    }
  }

  private IndexedValue next() {
    if (used == values.size()) {
      values.add(new IndexedValue(field));
    }
    return values.get(used++);
  }
}
