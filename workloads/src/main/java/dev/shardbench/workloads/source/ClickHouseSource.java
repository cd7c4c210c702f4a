package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.BatchWriter;
import dev.shardbench.engine.source.Calls;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.engine.source.Table;
import dev.shardbench.engine.source.Traffic;
import dev.shardbench.workloads.http.Urls;
import dev.shardbench.workloads.source.HttpSourceClient.ReplyReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** ClickHouse, through its HTTP interface. */
public final class ClickHouseSource implements Source {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String BINARY = "application/octet-stream";

  private final String name;
  private final HttpSourceClient http;
  private final Map<String, Map<String, ClickHouseColumn>> tables = new ConcurrentHashMap<>();

  public ClickHouseSource(SourceAddress address, @Nullable String password) {
    name = address.name();
    http = new HttpSourceClient(address, password, error -> error.lines().findFirst().orElse(""));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Table describe(String table) {
    Map<String, ColumnType> types = new LinkedHashMap<>();
    columns(table).forEach((key, column) -> types.put(key, column.encoding().type()));
    return new Table(table, types);
  }

  @Override
  public void read(Read read, Traffic traffic, Consumer<Batch> batches) {
    Calls.make(read, Set.of(), traffic, batches, (call, rows) -> call(call, traffic, rows));
  }

  private void call(Read read, Traffic traffic, Consumer<Batch> batches) {
    Map<String, ClickHouseColumn> table = columns(read.table());
    ClickHouseSelect select =
        new ClickHouseSelect(read, key -> Objects.requireNonNull(table.get(key), key));
    List<ClickHouseColumn> columns = read.columns().stream().map(table::get).toList();
    List<ColumnType> types = columns.stream().map(column -> column.encoding().type()).toList();
    BatchWriter writer = new BatchWriter(types, traffic, batches);
    ReplyReader<BatchWriter> reader = reply -> new RowBinaryReader(reply, writer).readAll(columns);
    byte[] form = select.form();
    String path = path(select.text()) + select.parameters();
    String method = form.length == 0 ? "GET" : "POST";
    http.send(method, path, ClickHouseSelect.CONTENT_TYPE, form, traffic, reader).flush();
  }

  /** Runs a statement that may write, with {@code data} as its input, and returns its output. */
  public String execute(String statement, byte[] data) {
    ReplyReader<String> reader = reply -> new String(reply.readAllBytes(), UTF_8).strip();
    return http.send("POST", path(statement), BINARY, data, new Traffic(), reader);
  }

  private static String path(String statement) {
    return "/?query=" + Urls.encoded(statement);
  }

  private Map<String, ClickHouseColumn> columns(String table) {
    return tables.computeIfAbsent(table, this::lookUp);
  }

  private Map<String, ClickHouseColumn> lookUp(String table) {
    String query =
        "DESCRIBE TABLE " + TableName.of(table).sql(TableName::backQuoted) + " FORMAT JSON";
    JsonNode reply =
        http.send("GET", path(query), BINARY, new byte[0], new Traffic(), JSON::readTree);
    if (!reply.has("data")) {
      throw new SourceException(name, "the description of [" + table + "] is cut short");
    }
    Map<String, ClickHouseColumn> columns = new LinkedHashMap<>();
    for (JsonNode column : reply.path("data")) {
      String key = column.path("name").asText();
      String comment = column.path("comment").asText(column.path("comment_expression").asText());
      columns.put(key, ClickHouseColumn.of(key, column.path("type").asText(), comment));
    }
    return columns;
  }

  @Override
  public void close() {
    http.close();
  }
}
