package dev.shardbench.datasets.grow;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.shardbench.datasets.read.RecordLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A string or a number in a document.
 *
 * @param path its field's dotted name
 * @param index its place in its array, or 0
 * @param start where its bytes start in the source, after a quote
 * @param end where they end, before a quote
 */
record Scalar(String path, int index, String text, boolean quoted, int start, int end) {
  static List<Scalar> allIn(byte[] source) {
    List<Scalar> all = new ArrayList<>();
    try (JsonParser parser = RecordLimits.JSON.createParser(source)) {
      parser.nextToken();
      read(parser, "", 0, all);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return all;
  }

  private static void read(JsonParser parser, String path, int index, List<Scalar> all)
      throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        read(parser, path.isEmpty() ? name : path + "." + name, 0, all);
      }
    } else if (token == JsonToken.START_ARRAY) {
      for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
        read(parser, path, i, all);
      }
    } else if (token == JsonToken.VALUE_STRING || token.isNumeric()) {
      int start = (int) parser.currentTokenLocation().getByteOffset();
      String text = parser.getText();
      int end = (int) parser.currentLocation().getByteOffset();
      all.add(
          token.isNumeric()
              ? new Scalar(path, index, text, false, start, start + text.length())
              : new Scalar(path, index, text, true, start + 1, end - 1));
    }
  }
}
