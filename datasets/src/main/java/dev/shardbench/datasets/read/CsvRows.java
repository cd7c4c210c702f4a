package dev.shardbench.datasets.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file that hold anything, as text, each with the line on which it starts. */
final class CsvRows implements Closeable {
  private static final int MAX_CELLS = 100_000;
  private static final CsvFactory CSV =
      CsvFactory.builder()
          .streamReadConstraints(RecordLimits.CONSTRAINTS)
          .enable(CsvParser.Feature.TRIM_SPACES)
          .build();

  record Row(long line, List<String> cells) {
    long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  private final CsvParser parser;

  CsvRows(Path path, char separator) throws IOException {
    parser = CSV.createParser(new InputStreamReader(DataFiles.open(path), UTF_8.newDecoder()));
    parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
  }

  @Nullable Row next() throws IOException {
    long line = parser.currentLocation().getLineNr();
    try {
      while (parser.nextToken() == JsonToken.START_ARRAY) {
        line = parser.currentLocation().getLineNr();
        List<String> cells = new ArrayList<>();
        long characters = 0;
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
          cells.add(parser.getText());
          characters += parser.getTextLength();
          if (characters > RecordLimits.MAX_BYTES) {
            throw RecordLimits.tooLarge(line);
          }
          if (cells.size() > MAX_CELLS) {
            throw new BadRecordException(line, "the row has more than 100,000 cells");
          }
        }
        if (characters > 0) {
          return new Row(line, cells);
        }
      }
      return null;
    } catch (StreamConstraintsException e) {
      throw RecordLimits.exceeded(line, e);
    } catch (JsonProcessingException e) {
      throw new BadRecordException(line, "not valid CSV: " + e.getOriginalMessage());
    }
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
