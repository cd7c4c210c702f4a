package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.engine.source.BatchWriter;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.http.Urls;
import dev.shardbench.workloads.source.HttpSourceClient.ReplyReader;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** ClickHouse, through its HTTP interface. */
public final class ClickHouseSource extends SqlSource<ClickHouseColumn> {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String BINARY = "application/octet-stream";

  private final HttpSourceClient http;

  public ClickHouseSource(SourceAddress address, @Nullable String password) {
    super(address);
    http = new HttpSourceClient(address, password, ClickHouseErrors::describe);
  }

  @Override
  void select(
      Read read,
      Function<String, ClickHouseColumn> table,
      ReadCounters counters,
      BatchWriter writer) {
    ClickHouseSelect select = new ClickHouseSelect(read, table);
    List<ClickHouseColumn> columns = read.columns().stream().map(table).toList();
    ReplyReader<?> reader =
        ClickHouseErrors.reporting(
            name(), reply -> new RowBinaryReader(reply, writer).readAll(columns));
    byte[] form = select.form();
    String path = path(select.text()) + select.parameters();
    String method = form.length == 0 ? "GET" : "POST";
    http.send(method, path, ClickHouseSelect.CONTENT_TYPE, form, counters, reader);
  }

  /** Runs a statement that may write, with {@code data} as its input, and returns its output. */
  public String execute(String statement, byte[] data) {
    ReplyReader<String> reader =
        reply -> {
          String output = new String(reply.readAllBytes(), UTF_8).strip();
          if (ClickHouseErrors.find(output).isPresent()) {
            throw new IOException("an error follows the status 200");
          }
          return output;
        };
    return send("POST", statement, data, reader);
  }

  /** For a call whose traffic counts towards no read. */
  private <T> T send(String method, String statement, byte[] data, ReplyReader<T> reader) {
    ReplyReader<T> reporting = ClickHouseErrors.reporting(name(), reader);
    return http.send(method, path(statement), BINARY, data, new ReadCounters(), reporting);
  }

  private static String path(String statement) {
    return "/?query=" + Urls.encoded(statement);
  }

  @Override
  Map<String, ClickHouseColumn> lookUp(String table) {
    String query =
        "DESCRIBE TABLE " + TableName.of(table).sql(TableName::backQuoted) + " FORMAT JSON";
    JsonNode reply = send("GET", query, new byte[0], JSON::readTree);
    if (reply.has("exception")) {
      throw new SourceException(name(), ClickHouseErrors.describe(reply.get("exception").asText()));
    }
    if (!reply.has("data")) {
      throw new SourceException(name(), "the description of [" + table + "] is cut short");
    }
    Map<String, ClickHouseColumn> columns = new LinkedHashMap<>();
    for (JsonNode column : reply.path("data")) {
      String key = column.path("name").asText();
      String comment = column.path("comment").asText(column.path("comment_expression").asText());
      columns.put(
          key.replace(ClickHouseColumn.DOT, "."),
          ClickHouseColumn.of(key, column.path("type").asText(), comment));
    }
    return columns;
  }

  @Override
  public void close() {
    http.close();
  }
}
