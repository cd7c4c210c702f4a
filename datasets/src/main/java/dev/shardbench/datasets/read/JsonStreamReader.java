package dev.shardbench.datasets.read;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Streams the records of arrays, search responses and indented JSON, each onto one line. */
final class JsonStreamReader {
  private final ByteArrayBuilder record = new ByteArrayBuilder();
  private final DocumentUnwrapper records;
  private final boolean byLine;
  private final JsonParser parser;
  private long number = 1;
  private long count;
  private long bytesOfRecord;

  JsonStreamReader(InputStream in, boolean byLine, DocumentUnwrapper records) throws IOException {
    this.records = records;
    this.byLine = byLine;
    parser = RecordLimits.WRAPPED_JSON.createParser(new SizeLimitedStream(in));
  }

  /** Stops the parser inside a record that is too large, before it has buffered more. */
  private final class SizeLimitedStream extends FilterInputStream {
    SizeLimitedStream(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      if (bytesOfRecord > RecordLimits.MAX_BYTES) {
        throw RecordLimits.tooLarge(number);
      }
      int read = super.read(buffer, offset, length);
      bytesOfRecord += read;
      return read;
    }
  }

  void read(boolean responses) throws IOException {
    try (parser) {
      while (!records.isFull() && parser.nextToken() != null) {
        if (responses) {
          readResponse();
        } else if (parser.isExpectedStartArrayToken()) {
          readElements();
        } else {
          readRecord();
        }
      }
    } catch (StreamConstraintsException e) {
      throw RecordLimits.exceeded(number, e);
    } catch (JsonProcessingException e) {
      throw new BadRecordException(
          byLine ? parser.currentLocation().getLineNr() : number, RecordLimits.invalidJson(e));
    }
  }

  private void readResponse() throws IOException {
    locate();
    if (!seek(parser, "hits", JsonToken.START_OBJECT)
        || !seek(parser, "hits", JsonToken.START_ARRAY)) {
      throw new BadRecordException(number, "expected another search response, with hits");
    }
    readElements();
    while (!records.isFull() && !parser.getParsingContext().inRoot()) {
      parser.nextToken();
    }
  }

  /** Moves to the value of a key in the current object, or else to the object's end. */
  static boolean seek(JsonParser parser, String wanted, JsonToken start) throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken() == start && key.equals(wanted)) {
        return true;
      }
      parser.skipChildren();
    }
    return false;
  }

  private void readElements() throws IOException {
    while (!records.isFull() && parser.nextToken() != JsonToken.END_ARRAY) {
      readRecord();
    }
  }

  private void readRecord() throws IOException {
    locate();
    record.reset();
    try (JsonGenerator json = RecordLimits.JSON.createGenerator(record)) {
      do {
        if (parser.currentToken().isNumeric()) {
          json.writeNumber(parser.getText()); // As written: a double would round it.
        } else {
          json.copyCurrentEvent(parser);
        }
      } while (!json.getOutputContext().inRoot() && parser.nextToken() != null);
    }
    records.accept(record.toByteArray(), number);
    count++;
    locate();
  }

  private void locate() {
    number = byLine ? parser.currentTokenLocation().getLineNr() : count + 1;
    bytesOfRecord = 0;
  }
}
