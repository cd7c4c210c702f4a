package dev.shardbench.workloads.source;

import static java.util.Objects.requireNonNull;

import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.BatchWriter;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.ReadSplitter;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.TableSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** A database that is read with SELECT. It looks up the columns of each table once. */
abstract sealed class SqlSource<C extends SqlSource.Column> implements Source
    permits JdbcSource, ClickHouseSource {
  interface Column {
    ColumnType type();
  }

  final SourceAddress address;
  private final Map<String, Map<String, C>> tables = new ConcurrentHashMap<>();

  SqlSource(SourceAddress address) {
    this.address = address;
  }

  abstract Map<String, C> lookUp(String table);

  /** Runs one SELECT, and adds its rows to {@code writer}. */
  abstract void select(
      Read read, Function<String, C> columns, ReadCounters counters, BatchWriter writer);

  @Override
  public String name() {
    return address.name();
  }

  @Override
  public TableSchema describe(String table) {
    Map<String, ColumnType> types = new LinkedHashMap<>();
    tables.computeIfAbsent(table, this::lookUp).forEach((name, c) -> types.put(name, c.type()));
    return new TableSchema(table, types);
  }

  @Override
  public void read(Read read, ReadCounters counters, Consumer<Batch> batches) {
    ReadSplitter.split(
        read, Set.of(), counters, batches, (call, rows) -> call(call, counters, rows));
  }

  private void call(Read read, ReadCounters counters, Consumer<Batch> batches) {
    Map<String, C> table = tables.computeIfAbsent(read.table(), this::lookUp);
    Function<String, C> columns = name -> requireNonNull(table.get(name), name);
    List<ColumnType> types = read.columns().stream().map(columns).map(Column::type).toList();
    BatchWriter writer = new BatchWriter(types, counters, batches);
    select(read, columns, counters, writer);
    writer.flush();
  }
}
