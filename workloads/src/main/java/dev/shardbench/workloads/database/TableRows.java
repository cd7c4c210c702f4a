package dev.shardbench.workloads.database;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Replay;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A dataset as the rows of a table. The first column is {@code _id}. */
final class TableRows {
  private static final JsonFactory JSON = new JsonFactory();

  interface Sink<E extends Exception> {
    /** Takes each column's values, in lists that are used again for the next row. */
    void accept(List<List<Object>> row) throws E;
  }

  private final Dataset dataset;
  private final List<TableColumn> columns = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();

  TableRows(Dataset dataset) {
    this.dataset = dataset;
    columns.add(TableColumn.ID);
    Mapping mapping = Mapping.of(dataset.mapping());
    for (String name : mapping.fieldNames()) {
      boolean list = dataset.multiValued().contains(name);
      TableColumn.of(name, requireNonNull(mapping.field(name)), list).ifPresent(columns::add);
    }
    IntStream.range(1, columns.size()).forEach(i -> positions.put(columns.get(i).name(), i));
  }

  List<TableColumn> columns() {
    return columns;
  }

  /** The column list of CREATE TABLE, in the types that PostgreSQL and DuckDB share. */
  String sqlColumns(UnaryOperator<String> quote, String timestampType) {
    StringJoiner list = new StringJoiner(", ", " (", ")");
    for (TableColumn column : columns) {
      String type =
          switch (column.type()) {
            case INTEGER -> "bigint";
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case BOOLEAN -> "boolean";
            case TIMESTAMP -> timestampType;
            default -> "text";
          };
      list.add(quote.apply(column.name()) + " " + type + (column.list() ? "[]" : ""));
    }
    return list.toString();
  }

  /** Those of the names that are single-valued columns. */
  List<String> keys(List<String> names) {
    List<String> single =
        columns.stream().filter(column -> !column.list()).map(TableColumn::name).toList();
    return names.stream().filter(single::contains).distinct().toList();
  }

  /** Makes one pass, and returns the number of rows. */
  <E extends Exception> long forEach(Sink<E> sink) throws E {
    Map<String, Integer> copiesLeft = repeatedIds();
    List<List<Object>> found = new ArrayList<>();
    columns.forEach(column -> found.add(new ArrayList<>()));
    List<List<Object>> row = new ArrayList<>(found);
    long rows = 0;
    try (Replay replay = dataset.replay()) {
      for (Document document = replay.next(); document != null; document = replay.next()) {
        boolean replaced =
            copiesLeft.containsKey(document.id())
                && copiesLeft.merge(document.id(), -1, Integer::sum) > 0;
        if (!replaced && !document.deleted()) {
          read(document, found);
          for (int i = 0; i < columns.size(); i++) {
            row.set(i, columns.get(i).inIndexOrder(found.get(i)));
          }
          sink.accept(row);
          rows++;
        }
      }
    }
    return rows;
  }

  private Map<String, Integer> repeatedIds() {
    Map<String, Integer> copies = new HashMap<>();
    if (!dataset.uniqueIds()) {
      try (Replay replay = dataset.replay()) {
        for (Document document = replay.next(); document != null; document = replay.next()) {
          copies.merge(document.id(), 1, Integer::sum);
        }
      }
      copies.values().removeIf(count -> count == 1);
    }
    return copies;
  }

  private void read(Document document, List<List<Object>> found) {
    found.forEach(List::clear);
    found.get(0).add(document.id());
    try (JsonParser json = JSON.createParser(document.source())) {
      json.nextToken();
      read(json, "", document, found);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void read(JsonParser json, String path, Document document, List<List<Object>> found)
      throws IOException {
    if (json.isExpectedStartObjectToken()) {
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        json.nextToken();
        read(json, path.isEmpty() ? key : path + "." + key, document, found);
      }
    } else if (json.isExpectedStartArrayToken()) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        read(json, path, document, found);
      }
    } else {
      Integer position = positions.get(path);
      if (position != null) {
        add(json, columns.get(position), document, found.get(position));
      }
    }
  }

  private void add(JsonParser json, TableColumn column, Document document, List<Object> values)
      throws IOException {
    String text = json.hasToken(JsonToken.VALUE_NULL) ? null : json.getText();
    Object value;
    try {
      value = text == null ? null : column.parse(text);
    } catch (IllegalArgumentException | ArithmeticException | InvalidInputException e) {
      throw refusal(document, column, "[" + text + "] is not a value of type " + column.type());
    }
    if (value != null) {
      values.add(value);
    }
    if (values.size() > 1 && !column.list()) {
      throw refusal(document, column, "it has several values, but its column holds one");
    }
  }

  private ServerException refusal(Document document, TableColumn column, String problem) {
    return new ServerException(
        dataset.origin() + ", " + document.place() + ", field '" + column.name() + "': " + problem);
  }
}
