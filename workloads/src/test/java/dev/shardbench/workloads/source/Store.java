package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.datasets.Replay;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.Column;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.Source;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import dev.shardbench.workloads.database.Database;
import dev.shardbench.workloads.database.DuckDbFile;
import dev.shardbench.workloads.database.TestDatabases;
import dev.shardbench.workloads.http.Urls;
import dev.shardbench.workloads.provision.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The five kinds of source, each with one real store for all the tests of this JVM. */
enum Store {
  ENGINE,
  DUCKDB,
  POSTGRESQL,
  CLICKHOUSE,
  ELASTICSEARCH;

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Scratch SCRATCH = Scratch.create("sources");
  private static final Path INDICES = SCRATCH.newFolder("indices");
  private static final Set<String> LOADED = new HashSet<>();
  private static Engine engine;

  /** Reads JSON written with single quotes. */
  static JsonNode json(String text) {
    return parse(text.replace('\'', '"').getBytes(UTF_8));
  }

  static JsonNode parse(byte[] bytes) {
    try {
      return JSON.readTree(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** {@code types} reads {@code name:type name:type}. */
  static Dataset dataset(String types, List<? extends JsonNode> documents) {
    var mapping = JSON.createObjectNode();
    for (String field : types.split(" ", -1)) {
      String[] parts = field.split(":", -1);
      mapping.withObjectProperty("properties").putObject(parts[0]).put("type", parts[1]);
    }
    return dataset(new DataSpec(new Origin.Inline(List.copyOf(documents)), mapping));
  }

  static Dataset dataset(DataSpec spec) {
    return Dataset.prepare(spec, 1, SCRATCH.newFolder("data"));
  }

  /** Each row as the values of each of its columns. */
  static List<List<List<Object>>> rows(Source source, Read read, ReadCounters counters) {
    List<List<List<Object>>> rows = new ArrayList<>();
    source.read(read, counters, batch -> rows.addAll(rows(batch)));
    return rows;
  }

  static List<List<List<Object>>> rows(Batch batch) {
    return IntStream.range(0, batch.rows())
        .mapToObj(row -> batch.columns().stream().map(column -> values(column, row)).toList())
        .toList();
  }

  private static List<Object> values(Column column, int row) {
    return IntStream.range(column.start(row), column.end(row)).mapToObj(column::valueAt).toList();
  }

  /** Loads a table unless it is loaded already. */
  Store with(String table, Dataset dataset, String... keys) {
    if (!LOADED.contains(this + table)) {
      switch (this) {
        case ENGINE -> loadEngine(table, dataset);
        case ELASTICSEARCH -> loadCluster(table, dataset);
        default -> database().load(table, dataset, List.of(keys));
      }
      LOADED.add(this + table);
    }
    return this;
  }

  Source open() {
    return open(Duration.ZERO);
  }

  Source open(Duration delay) {
    return this == ENGINE ? openEngine(delay) : address().withDelay(delay).open();
  }

  SourceAddress address() {
    return this == ELASTICSEARCH
        ? SourceAddress.of(
            "events", SourceAddress.Kind.ELASTICSEARCH, TestCluster.get().address().toString())
        : database().address("events");
  }

  private Database database() {
    return switch (this) {
      case POSTGRESQL -> TestDatabases.postgres();
      case CLICKHOUSE -> TestDatabases.clickHouse();
      default -> new DuckDbFile(SCRATCH.path().resolve("tables.duckdb"));
    };
  }

  private static void loadEngine(String index, Dataset dataset) {
    IndexDefinition definition = IndexDefinition.of(index, dataset.mapping().toString(), 2);
    List<String> deleted = new ArrayList<>();
    try (IndexLoader loader = IndexLoader.create(INDICES, definition);
        Replay replay = dataset.replay()) {
      for (Document document = replay.next(); document != null; document = replay.next()) {
        loader.add(document.id(), null, document.source());
        if (document.deleted()) {
          deleted.add(document.id());
        }
      }
      for (String id : deleted) {
        loader.delete(id, null);
      }
      loader.commit();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Only the engine's latest source can be read. */
  private static Source openEngine(Duration delay) {
    try {
      if (engine != null) {
        engine.close();
      }
      engine = Engine.open(INDICES, EngineSettings.defaults());
      return engine.source("events", delay);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void loadCluster(String index, Dataset dataset) {
    ClusterClient client = TestCluster.get().client();
    var definition = JSON.createObjectNode();
    definition.putObject("settings").put("number_of_shards", 2).put("number_of_replicas", 0);
    client.send("PUT", "/" + Urls.encoded(index), definition.set("mappings", dataset.mapping()));
    StringBuilder bulk = new StringBuilder();
    try (Replay replay = dataset.replay()) {
      for (Document document = replay.next(); document != null; document = replay.next()) {
        JsonNode id = JSON.createObjectNode().put("_id", document.id());
        bulk.append("{\"index\":")
            .append(id)
            .append("}\n")
            .append(new String(document.source(), UTF_8))
            .append('\n');
        if (document.deleted()) {
          bulk.append("{\"delete\":").append(id).append("}\n");
        }
      }
    }
    TestCluster.bulk("/" + Urls.encoded(index), bulk);
  }
}
