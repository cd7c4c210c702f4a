package dev.shardbench.workloads.source;

import static dev.shardbench.workloads.source.Store.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.join.cluster.Coordinator;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.engine.select.Model;
import dev.shardbench.engine.select.Selector;
import dev.shardbench.engine.select.Strategy;
import dev.shardbench.engine.source.SearchSource;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.workloads.cluster.TestCluster;
import dev.shardbench.workloads.database.TestDatabases;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In a heap of 128 MB, an answer that is too large is refused, and a smaller one is given. */
class SmallHeapTest {
  private static final int SMALL_DOCUMENTS = 60_000;
  private static final int LARGE_DOCUMENTS = 5_000;
  private static final String MAPPING =
      "{'properties':{'key':{'type':'long'},'n':{'type':'long'},'value':{'type':'keyword'},'prose':{'type':'text','index':false}}}"
          .replace('\'', '"');
  private static final List<String> INDICES =
      List.of("heap-parents", "heap-small", "heap-large", "heap-huge");

  @TempDir static Path folder;

  @BeforeAll
  static void load() throws IOException, SQLException {
    load("heap-parents", 2_000, i -> "{'key':1,'n':" + i + "}");
    // Three million distinct numbers; 150 MB in keywords; one document of 10 MB.
    load(
        "heap-small",
        SMALL_DOCUMENTS,
        i -> "{'key':1,'n':" + IntStream.range(50 * i, 50 * i + 50).boxed().toList() + "}");
    load(
        "heap-large",
        LARGE_DOCUMENTS,
        i -> "{'key':1,'n':" + i + ",'value':'" + i + "x".repeat(30_000) + "'}");
    load(
        "heap-huge",
        1,
        i ->
            "{'key':1,'prose':['"
                + String.join("','", Collections.nCopies(4, "x".repeat(2_500_000)))
                + "']}");
    TestDatabases.executeOnPostgres(
        "CREATE VIEW \"heap-large\" AS SELECT n, n || repeat('x', 30000) AS value FROM generate_series(1, 5000) AS n");
  }

  @AfterAll
  static void remove() {
    INDICES.forEach(TestCluster::delete);
  }

  /** The collectors of the timed forks and of a JVM with no options. */
  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseG1GC"})
  void refusesWhatDoesNotFit(String collector) throws IOException {
    List<String> outcomes =
        ChildJvm.run(
            List.of("-Xmx128m", collector, "-XX:+ExitOnOutOfMemoryError"),
            SmallHeapTest.class,
            folder.toString(),
            Store.ELASTICSEARCH.address().location(),
            Store.POSTGRESQL.address().location());
    assertThat(outcomes)
        .filteredOn(line -> line.startsWith("too large"))
        .hasSize(22)
        .allSatisfy(
            line -> assertThat(line).contains("raise the heap (a variant's [heap], or -Xmx)"));
    assertThat(outcomes)
        .filteredOn(line -> line.startsWith("fits"))
        .hasSize(4)
        .containsOnly("fits: 24 MB");
  }

  /** Prints the outcome of each request. */
  public static void main(String[] arguments) throws IOException {
    SourceAddress cluster = SourceAddress.of("s", SourceAddress.Kind.ELASTICSEARCH, arguments[1]);
    SourceAddress postgres =
        SourceAddress.of("s", SourceAddress.Kind.POSTGRESQL, arguments[2]).withUser("reader");
    try (Engine engine = Engine.open(Path.of(arguments[0]), EngineSettings.defaults());
        SearchSource joined = cluster.openCluster(null);
        Source elasticsearch = cluster.open();
        Source database = postgres.open()) {
      Coordinator coordinator = new Coordinator(joined, Map.of(), Long.MAX_VALUE);
      for (boolean object : new boolean[] {false, true}) {
        Map<String, String> requests = new LinkedHashMap<>();
        requests.put(join("heap-small", "n", 1, Integer.MAX_VALUE, object), "too large");
        requests.put(join("heap-large", "value", 1, LARGE_DOCUMENTS, object), "too large");
        requests.put(join("heap-large", "value", 140, 10, object), "too large");
        requests.put(join("heap-large", "value", 80, 10, object), "fits");
        requests.forEach(
            (body, label) -> {
              print(
                  label,
                  () -> engine.search(List.of("heap-parents"), null, bytes(body)).response());
              print(label, () -> coordinator.search("heap-parents", null, bytes(body)).response());
            });
        print(
            "too large",
            () ->
                coordinator
                    .search("heap-parents", null, bytes(join("heap-huge", "prose", 1, -1, object)))
                    .response());
      }
      for (Source source : List.of(engine.source("s", Duration.ZERO), elasticsearch)) {
        print("too large", () -> select(source, "heap-small", ""));
        print("too large", () -> select(source, "heap-large", ""));
        // Few rows, which every parent shares.
        print(
            "too large",
            () ->
                select(
                    source,
                    "heap-parents",
                    "'large':{'query':{'n':{'lt':3}},'selection':{'value':true}}"));
      }
      print("too large", () -> select(elasticsearch, "heap-huge", ""));
      print("too large", () -> select(database, "heap-large", ""));
    }
  }

  private interface Request {
    byte[] send() throws IOException;
  }

  private static void print(String label, Request request) {
    try {
      System.out.println(label + ": " + request.send().length / 1_000_000 + " MB");
    } catch (LimitExceededException e) {
      System.out.println(label + ": " + e.getMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Projects a field of the children whose {@code n} is below a bound, or of all if it is negative.
   */
  private static String join(String children, String field, int hits, int below, boolean object) {
    String query = below < 0 ? "{'match_all':{}}" : "{'range':{'n':{'lt':" + below + "}}}";
    return "{'size':"
        + hits
        + ",'_source':false,'fields':['p'],'query':{'join':{'indices':'"
        + children
        + "','on':['key','key'],'request':{'query':"
        + query
        + ",'runtime_mappings':{'o':{'type':'federate_object','fields':['"
        + field
        + "']}},"
        + "'project':[{'field':{'name':'"
        + (object ? "o" : field)
        + "','alias':'p'}}]}}}}";
  }

  private static byte[] select(Source source, String table, String steps) {
    Map<String, Model> models =
        Map.of(
            "T",
            new Model("s", table, Map.of("large", "Large")),
            "Large",
            new Model("s", "heap-large", Map.of()));
    return new Selector(Map.of("s", source), models)
        .select(
            bytes("{'root':'T','selection':{'*':true},'query':{" + steps + "}}"),
            Strategy.BATCHED,
            new Trace());
  }

  private static byte[] bytes(String json) {
    return json.replace('\'', '"').getBytes(UTF_8);
  }

  private static void load(String index, int count, IntFunction<String> document)
      throws IOException {
    TestCluster.get()
        .client()
        .send(
            "PUT",
            "/" + index,
            json("{'settings':{'number_of_replicas':0},'mappings':" + MAPPING + "}"));
    StringBuilder bulk = new StringBuilder();
    try (IndexLoader loader = IndexLoader.create(folder, IndexDefinition.of(index, MAPPING, 1))) {
      for (int i = 0; i < count; i++) {
        byte[] source = bytes(document.apply(i));
        loader.add(Integer.toString(i), null, source);
        bulk.append("{\"index\":{}}\n").append(new String(source, UTF_8)).append('\n');
        if (bulk.length() > 5_000_000 || i == count - 1) {
          TestCluster.bulk("/" + index, bulk);
          bulk.setLength(0);
        }
      }
      loader.commit();
    }
  }
}
