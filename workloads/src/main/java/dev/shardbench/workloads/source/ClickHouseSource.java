package dev.shardbench.workloads.source;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** ClickHouse, through its HTTP interface. */
final class ClickHouseSource implements Source {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final String name;
  private final Http http;
  private final Map<String, Map<String, ClickHouseColumn>> tables = new ConcurrentHashMap<>();

  ClickHouseSource(SourceAddress address, @Nullable String password) {
    name = address.name();
    http = new Http(address, password, error -> error.lines().findFirst().orElse(""));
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
    byte[] body = select.body();
    http.send(
            body.length == 0 ? "GET" : "POST",
            select.target(),
            ClickHouseSelect.CONTENT_TYPE,
            body,
            traffic,
            reply -> {
              new RowBinaryReader(reply, writer).readAll(columns);
              return writer;
            })
        .flush();
  }

  private Map<String, ClickHouseColumn> columns(String table) {
    return tables.computeIfAbsent(table, this::lookUp);
  }

  private Map<String, ClickHouseColumn> lookUp(String table) {
    String query =
        "DESCRIBE TABLE " + TableName.of(table).sql(TableName::backQuoted) + " FORMAT JSON";
    JsonNode reply =
        http.send(
            "GET",
            "/?query=" + Urls.encoded(query),
            "",
            new byte[0],
            new Traffic(),
            JSON::readTree);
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
  public void close() {}
}
