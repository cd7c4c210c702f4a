package dev.shardbench.datasets.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Set;

/** Reads a file of JSON records, and detects their layout from its first bytes. */
public final class JsonReader {
  private static final Set<String> BEFORE_HITS =
      Set.of(
          "took",
          "timed_out",
          "terminated_early",
          "num_reduce_phases",
          "_shards",
          "_clusters",
          "_scroll_id",
          "pit_id");

  /** How records follow each other. */
  enum Layout {
    /** One on each line. */
    LINES,
    /** In arrays, or one after another with line breaks inside them. */
    VALUES,
    /** Under {@code hits.hits} of one search response or several. */
    RESPONSES
  }

  private final Path path;
  private final Layout layout;
  private final boolean byLine;

  public JsonReader(Path path) throws IOException {
    this.path = path;
    byte[] start;
    try (InputStream in = DataFiles.open(path)) {
      start = in.readNBytes(DataFiles.BUFFER_BYTES);
    }
    String text = new String(start, ISO_8859_1).strip();
    if (text.indexOf(0) >= 0 && text.indexOf(0) < 4) {
      throw new CharacterCodingException();
    }
    layout = layoutOf(start);
    byLine = layout == Layout.LINES || text.lines().count() > 1;
  }

  private static Layout layoutOf(byte[] start) throws IOException {
    Layout layout = Layout.LINES;
    try (JsonParser parser = RecordLimits.WRAPPED_JSON.createParser(start)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return parser.currentToken() == JsonToken.START_ARRAY ? Layout.VALUES : Layout.LINES;
      }
      int line = parser.currentTokenLocation().getLineNr();
      boolean mayBeResponse = true;
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        layout = parser.currentTokenLocation().getLineNr() > line ? Layout.VALUES : layout;
        boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
        if (mayBeResponse && isObject && key.equals("hits")) {
          if (JsonStreamReader.seek(parser, "hits", JsonToken.START_ARRAY)) {
            return Layout.RESPONSES;
          }
        }
        mayBeResponse &= BEFORE_HITS.contains(key);
        parser.skipChildren();
      }
      return parser.currentTokenLocation().getLineNr() > line ? Layout.VALUES : layout;
    } catch (JsonProcessingException e) {
      return layout; // The sample ends here, or reading will report the mistake.
    }
  }

  /** The unit of a record's position: lines, or documents if the file is a single line. */
  public String unit() {
    return byLine ? "line" : "document";
  }

  public void read(RecordSink sink) throws IOException {
    DocumentUnwrapper records = new DocumentUnwrapper(sink);
    try (InputStream in = DataFiles.open(path)) {
      if (layout == Layout.LINES) {
        new JsonLinesReader(records).read(in);
      } else {
        new JsonStreamReader(in, byLine, records).read(layout == Layout.RESPONSES);
      }
    }
    records.finish();
  }
}
