package dev.shardbench.datasets.generate;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.generate.GeneratedTable.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;

/** A built-in generator with its settings. The same seed gives the same bytes. */
public record Generator(GeneratedTable table) {
  private static final Map<String, Function<GeneratorSettings, GeneratedTable>> TABLES =
      Map.ofEntries(
          Map.entry("flights", Flights::table),
          Map.entry("orders", Orders::table),
          Map.entry("weather", Weather::table),
          Map.entry("logs", Logs::table),
          Map.entry("syslog", Syslog::table),
          Map.entry("permissions", Permissions::table),
          Map.entry("customers", Shop::customers),
          Map.entry("visits", Shop::visits),
          Map.entry("baskets", Baskets::table),
          Map.entry("vectors", Vectors::table),
          Map.entry("tpch", Tpch::table));

  /** Throws {@link IllegalArgumentException} for a name or setting that it does not know. */
  public static Generator named(String name, Map<String, JsonNode> settings) {
    Function<GeneratorSettings, GeneratedTable> factory = TABLES.get(name);
    if (factory == null) {
      String known = String.join(", ", new TreeSet<>(TABLES.keySet()));
      throw new IllegalArgumentException(
          "unknown generator '" + name + "'; the generators are " + known);
    }
    GeneratorSettings checked = new GeneratorSettings(name, settings);
    GeneratedTable table = factory.apply(checked);
    checked.refuseUnknown();
    return new Generator(table);
  }

  /** Each field's type in the mapping, in the documents' order. */
  public Map<String, String> types() {
    Map<String, String> types = new LinkedHashMap<>();
    for (Column column : table.columns()) {
      types.put(column.name(), column.type());
      column.members().forEach(each -> types.put(column.name() + "." + each.name(), each.type()));
    }
    return types;
  }

  public List<String> multiValued() {
    return table.columns().stream().filter(Column::multiValued).map(Column::name).toList();
  }

  /** Passes each document to the sink with its number, counted from 1. */
  public void generate(long seed, long limit, ObjLongConsumer<byte[]> sink) {
    List<SerializedString> names =
        table.columns().stream().map(column -> new SerializedString(column.name())).toList();
    // Tables of one run share the seed, and must not share their random numbers.
    long ownSeed = new SplittableRandom(seed).nextLong() + types().keySet().toString().hashCode();
    Iterator<List<Object>> rows = table.rows().apply(new SplittableRandom(ownSeed));
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try (JsonGenerator json = new JsonFactory().createGenerator(bytes)) {
      json.setRootValueSeparator(null);
      for (long number = 1; number <= limit && rows.hasNext(); number++) {
        List<Object> row = rows.next();
        json.writeStartObject();
        for (int i = 0; i < names.size(); i++) {
          json.writeFieldName(names.get(i));
          write(row.get(i), json);
        }
        json.writeEndObject();
        json.flush();
        sink.accept(bytes.toByteArray(), number);
        bytes.reset();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(Object value, JsonGenerator json) throws IOException {
    if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof List<?> values) {
      json.writeStartArray();
      for (Object element : values) {
        write(element, json);
      }
      json.writeEndArray();
    } else if (value instanceof Map<?, ?> members) {
      json.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        json.writeFieldName(member.getKey().toString());
        write(member.getValue(), json);
      }
      json.writeEndObject();
    } else {
      json.writeObject(value);
    }
  }
}
