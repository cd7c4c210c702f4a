package dev.shardbench.datasets.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;

/** Streams the rows of a Parquet file through DuckDB, which writes each as JSON. */
public final class ParquetReader {
  private static final String TABLE = "read_parquet(?, hive_partitioning = false)";
  private static final Pattern TIMESTAMP =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?)(?:\\+00)?");

  private final Set<String> timestampColumns = new HashSet<>();
  private final ByteArrayBuilder document = new ByteArrayBuilder();
  private final RecordSink sink;

  private ParquetReader(RecordSink sink) {
    this.sink = sink;
  }

  public static void read(Path path, RecordSink sink) throws IOException {
    if (!DataFiles.isCompressed(path)) {
      new ParquetReader(sink).query(path);
      return;
    }
    // Parquet is read from its end, so it cannot be unpacked on the way.
    Path folder = Files.createTempDirectory("shardbench-");
    Path unpacked = folder.resolve("data.parquet");
    try (InputStream in = DataFiles.open(path)) {
      Files.copy(in, unpacked);
      new ParquetReader(sink).query(unpacked);
    } finally {
      Files.deleteIfExists(unpacked);
      Files.delete(folder);
    }
  }

  private void query(Path path) throws IOException {
    Properties settings = new Properties();
    settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("threads", "1");
    String file = path.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"); // Not a glob.
    try (Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", settings);
        Statement setup = connection.createStatement()) {
      setup.execute("SET TimeZone = 'UTC'");
      findTimestamps(connection, file);
      readRows(connection, file);
    } catch (SQLException e) {
      String message = String.valueOf(e.getMessage());
      throw new IOException(
          "not valid Parquet: " + message.replaceFirst("(?s).*Error: ([^\\n]*).*", "$1"), e);
    }
  }

  private void findTimestamps(Connection connection, String file) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement("DESCRIBE FROM " + TABLE)) {
      query.setString(1, file);
      try (ResultSet columns = query.executeQuery()) {
        while (columns.next()) {
          if (columns.getString("column_type").contains("TIMESTAMP")) {
            timestampColumns.add(columns.getString("column_name"));
          }
        }
      }
    }
  }

  private void readRows(Connection connection, String file) throws SQLException, IOException {
    String texts = "SELECT to_json(struct_pack(*COLUMNS(*)))::VARCHAR AS text FROM " + TABLE;
    String sql = "SELECT CASE WHEN strlen(text) <= ? THEN text END FROM (" + texts + ")";
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      query.setLong(1, RecordLimits.MAX_BYTES);
      query.setString(2, file);
      try (ResultSet rows = query.executeQuery()) {
        for (long number = 1; !sink.isFull() && rows.next(); number++) {
          String row = rows.getString(1);
          if (row == null) {
            throw RecordLimits.tooLarge(number);
          }
          try {
            sink.accept(toDocument(row.getBytes(UTF_8)), Metadata.NONE, number);
          } catch (StreamConstraintsException e) {
            throw RecordLimits.exceeded(number, e);
          } catch (IllegalArgumentException e) {
            sink.reject(number, String.valueOf(e.getMessage()));
          }
        }
      }
    }
  }

  /** Gives timestamps their ISO form, and NaN, which data frames use for no value, as null. */
  private byte[] toDocument(byte[] row) throws IOException {
    document.reset();
    try (JsonParser parser = RecordLimits.JSON.createParser(row);
        JsonGenerator json = RecordLimits.JSON.createGenerator(document)) {
      parser.enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS.mappedFeature());
      String column = "";
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.FIELD_NAME && parser.getParsingContext().getNestingDepth() == 1) {
          column = parser.currentName();
        }
        if (token.isNumeric()) {
          writeNumber(parser.getText(), column, json);
        } else if (token == JsonToken.VALUE_STRING && timestampColumns.contains(column)) {
          Matcher time = TIMESTAMP.matcher(parser.getText());
          json.writeString(time.matches() ? time.replaceFirst("$1T$2Z") : parser.getText());
        } else {
          json.copyCurrentEvent(parser);
        }
      }
    }
    return document.toByteArray();
  }

  private static void writeNumber(String number, String column, JsonGenerator json)
      throws IOException {
    if (number.endsWith("Infinity")) {
      throw new IllegalArgumentException("the column '" + column + "' holds " + number);
    }
    if (number.equals("NaN")) {
      json.writeNull();
    } else {
      json.writeNumber(number);
    }
  }
}
