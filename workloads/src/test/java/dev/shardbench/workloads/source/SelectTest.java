package dev.shardbench.workloads.source;

import static dev.shardbench.workloads.source.Store.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.select.Model;
import dev.shardbench.engine.select.Selector;
import dev.shardbench.engine.select.Strategy;
import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.engine.source.TableSchema;
import dev.shardbench.engine.trace.Trace;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The query language, on customers in DuckDB and their visits in the engine. */
class SelectTest {
  private static final Dataset CUSTOMERS =
      Store.dataset(
          "id:long name:keyword",
          Stream.of(
                  "{'id':7,'name':'north'}",
                  "{'id':8,'name':'south'}",
                  "{'id':9}",
                  "{'name':'no id'}")
              .map(Store::json)
              .toList());
  private static final Dataset VISITS =
      Store.dataset(
          "CustomerId:integer At:date",
          Stream.of(
                  "{'CustomerId':7,'Page':'/home','At':'2024-01-30'}",
                  "{'CustomerId':7,'Page':'/cart','At':'2024-02-02'}",
                  "{'CustomerId':7,'Page':['/pay','/done'],'At':'2024-02-03T10:00:00.5+01:00'}",
                  "{'CustomerId':8,'Page':'/home','At':'2024-02-04'}",
                  "{'Page':'/home','At':'2024-02-05'}",
                  "{'CustomerId':99,'Page':'/lost','At':'2024-02-06'}")
              .map(Store::json)
              .toList());
  private static final Map<String, Model> MODELS =
      Map.of(
          "Customers",
              new Model("shop", "select-customers", Map.of("visits", "Visits", "again", "Visits")),
          "Visits", new Model("events", "select-visits", Map.of()),
          "Few", new Model("shop", "source-numbers", Map.of("same", "Many")),
          "Many", new Model("events", "source-numbers", Map.of()));
  private static final String OWN_VISITS =
      "{'query':{'CustomerId':{'eq':{'@ref':['id']}}},'selection':{}}";
  private static final String LATEST =
      "{'root':'Customers','query':{'visits':{'query':{'At':{'gt':'2024-01-31'},'CustomerId':{'eq':{'@ref':['id']}}},"
          + "'selection':{'*':true,'_id':false},'sortBy':'At','direction':'DESC','limit':1}},'selection':{'name':true},'sortBy':'id'}";

  private final Source shop =
      Store.DUCKDB
          .with("select-customers", CUSTOMERS)
          .with("source-numbers", SourceContractTest.NUMBERS, "n")
          .open();
  private final Source events =
      Store.ENGINE
          .with("select-visits", VISITS)
          .with("source-numbers", SourceContractTest.NUMBERS)
          .open();
  private final Trace trace = new Trace();
  private Consumer<Read> beforeRead = read -> {};
  private final Selector selector =
      new Selector(Map.of("shop", new Watched(shop), "events", new Watched(events)), MODELS);

  @AfterEach
  void closeSources() {
    shop.close();
    events.close();
  }

  @ParameterizedTest
  @CsvSource({"PER_PARENT,3,3,3", "BATCHED,1,3,3", "SCAN,1,0,5"})
  void attachesTheLatestVisitOfEach(Strategy strategy, int roundTrips, int keys, int rows) {
    assertThat(select(LATEST, strategy))
        .isEqualTo(
            json(
                "[{'name':'north','visits':[{'At':'2024-02-03T09:00:00.500Z','CustomerId':7,'Page':['/pay','/done']}]},"
                    + "{'name':'south','visits':[{'At':'2024-02-04T00:00:00Z','CustomerId':8,'Page':'/home'}]},"
                    + "{'name':null,'visits':[]},{'name':'no id','visits':[]}]"));
    assertThat(trace.counters())
        .containsEntry("events.round_trips", (long) roundTrips)
        .containsEntry("events.keys_sent", (long) keys)
        .containsEntry("events.rows_read", (long) rows)
        .containsEntry("round_trips", roundTrips + 1L);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 10_001, 65_537})
  void roundTripsGrowWithChunksAndEveryStrategyIsComplete(int parents) {
    String request =
        "{'root':'Few','query':{'n':{'lt':"
            + parents
            + "},'same':{'query':{'n':{'eq':{'@ref':['n']}}},'selection':{'n':true}}},'selection':{'n':true}}";
    JsonNode batched = select(request, Strategy.BATCHED);
    assertThat(trace.counter("events.round_trips")).isEqualTo((parents + 65_535) / 65_536);
    assertThat(batched)
        .hasSize(parents)
        .allMatch(row -> row.get("same").size() == 1 && row.at("/same/0/n").equals(row.get("n")));
    assertThat(select(request, Strategy.SCAN).equals(batched)).isTrue();
    assertThat(select(request, Strategy.PER_PARENT).equals(batched)).isTrue();
  }

  @Test
  void pushesDownTheLoosestBoundOfARange() {
    select(
        "{'root':'Customers','query':{'visits':{'query':{'CustomerId':{'gt':{'@ref':['id']}}},'selection':{}}},'selection':{}}",
        Strategy.BATCHED);
    assertThat(trace.counter("events.rows_read")).isEqualTo(2);
  }

  @Test
  void printsItsPlan() {
    assertThat(selector.plan(bytes(LATEST), Strategy.BATCHED))
        .isEqualTo(
            """
            Customers, at once: read id, name from shop/select-customers; sort by id
              visits, batched: read At, CustomerId, Page from events/select-visits; push At gt; \
            match CustomerId eq parent's id; sort by At descending; keep 1
            """);
    assertThat(Selector.check(bytes(LATEST), Set.of("shop", "events"), MODELS))
        .containsExactly(new Selector.LookUp("events", "select-visits", "CustomerId"));
  }

  @Test
  void runsSiblingStepsAtTheSameTime() {
    AtomicInteger arrived = new AtomicInteger();
    CompletableFuture<Void> both = new CompletableFuture<>();
    beforeRead =
        read -> {
          if (read.table().equals("select-visits")) {
            if (arrived.incrementAndGet() == 2) {
              both.complete(null);
            }
            both.orTimeout(30, TimeUnit.SECONDS).join();
          }
        };
    JsonNode rows =
        select(
            "{'root':'Customers','query':{'visits':"
                + OWN_VISITS
                + ",'again':"
                + OWN_VISITS
                + "},'selection':{'id':true}}",
            Strategy.BATCHED);
    assertThat(rows.get(0)).isEqualTo(json("{'id':7,'visits':[{},{},{}],'again':[{},{},{}]}"));
  }

  @Test
  void failsWhenAStepOnAnotherThreadDoes() {
    SourceException failure = new SourceException("events", "gone");
    beforeRead =
        read -> {
          if (read.table().equals("select-visits")) {
            throw failure;
          }
        };
    assertThatThrownBy(
            () ->
                select(
                    "{'root':'Customers','query':{'visits':{'selection':{}}},'selection':{}}",
                    Strategy.BATCHED))
        .isSameAs(failure);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'query':{'n':{'ne':{'@ref':['n']}}},|more than 2000000 rows",
        "\"\"|would pass 128 MiB"
      })
  void refusesAnAnswerOfBillionsOfRows(String query, String message) {
    String request =
        "{'root':'Few','query':{'same':{" + query + "'selection':{'n':true}}},'selection':{}}";
    assertThatThrownBy(() -> select(request, Strategy.BATCHED))
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'id':{'like':7}                                                              | query.id: unknown operator [like]
          'id':7                                                                       | query.id: must be a predicate
          'id':{'eq':null}                                                             | no value compares with null
          'id':{'eq':'seven'}                                                          | not a value for a column of type integer
          'id':{'in':7}                                                                | takes a list
          'id':{'includes':'7'}                                                        | needs text
          'idd':{'eq':7}                                                               | has no column [idd]
          'id':{'eq':{'@ref':['id']}}                                                  | the root has no parent
          'orders':{'selection':{}}                                                    | not among the model's relations [again, visits]
          'visits':{'query':{}}                                                        | needs a [selection]
          'visits':{'selection':{'Pages':true}}                                        | has no column [Pages]
          'visits':{'selection':{},'limit':-1}                                         | limit: must be a whole number
          'visits':{'selection':{},'order':'At'}                                       | unknown key [order]
          'visits':{'selection':{},'sortBy':'At','direction':'up'}                     | unknown direction [up]
          'visits':{'selection':{},'query':{'At':{'gt':'2024-02-30'}}}                 | such as 2024-01-31
          'visits':{'selection':{},'query':{'CustomerId':{'eq':{'@ref':['nothing']}}}} | @ref: [select-customers] has no column [nothing]
          'visits':{'selection':{},'query':{'CustomerId':{'eq':{'@ref':'id'}}}}        | a reference names one column
          'visits':{'selection':{},'query':{'CustomerId':{'eq':{'@ref':['name']}}}}    | does not compare with the parent's [name]
          'x':{'selection':{},'model':{'sync':'nowhere','name':'X','dataPath':'x'}}    | unknown source [nowhere]
          """)
  void refusesAMistakeBeforeAnyRead(String query, String message) {
    beforeRead =
        read -> {
          throw new AssertionError("read " + read);
        };
    assertThatThrownBy(
            () ->
                select(
                    "{'root':'Customers','selection':{},'query':{" + query + "}}",
                    Strategy.BATCHED))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesAnUnknownModelWithNoSourceOpen() {
    assertThatThrownBy(
            () ->
                Selector.check(bytes("{'root':'Customer','selection':{}}"), Set.of("shop"), MODELS))
        .hasMessage(
            "select.root: unknown model [Customer]; expected one of [Customers, Few, Many, Visits]");
  }

  private JsonNode select(String request, Strategy strategy) {
    return Store.parse(selector.select(bytes(request), strategy, trace)).get("data");
  }

  private static byte[] bytes(String request) {
    return json(request).toString().getBytes(UTF_8);
  }

  /** A real source, with {@link #beforeRead} called first. */
  private final class Watched implements Source {
    private final Source source;

    Watched(Source source) {
      this.source = source;
    }

    @Override
    public String name() {
      return source.equals(shop) ? "shop" : "events";
    }

    @Override
    public TableSchema describe(String table) {
      return source.describe(table);
    }

    @Override
    public void read(Read read, ReadCounters traffic, Consumer<Batch> batches) {
      beforeRead.accept(read);
      source.read(read, traffic, batches);
    }

    @Override
    public void close() {}
  }
}
