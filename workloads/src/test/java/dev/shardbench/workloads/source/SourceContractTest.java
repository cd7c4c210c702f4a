package dev.shardbench.workloads.source;

import static dev.shardbench.workloads.source.Store.json;
import static dev.shardbench.workloads.source.Store.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Predicate.Operator;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every source promises. */
class SourceContractTest {
  static final int MANY = 66_000;

  /** Row n has the keys n and n + 60,000, so some rows have a key in each of two chunks. */
  static final Dataset NUMBERS =
      Store.dataset(
          "n:long keys:integer",
          IntStream.range(0, MANY)
              .mapToObj(n -> json("{'n':" + n + ",'keys':[" + n + "," + (n + 60_000) + "]}"))
              .toList());

  private static final List<String> COLUMNS =
      List.of(
          "_id",
          "long",
          "small",
          "float",
          "double",
          "flag",
          "at",
          "word",
          "prose",
          "tags",
          "times",
          "inner.counts");

  private static final Dataset TYPES =
      Store.dataset(
          "long:long small:short float:float double:double flag:boolean at:date word:keyword prose:text"
              + " tags:keyword times:date inner.counts:integer",
          Stream.of(
                  "{'long':9007199254740993,'small':-3,'float':0.1,'double':0.1,'flag':true,"
                      + "'at':'2024-02-02T01:00:00.123+01:00','word':'Zebra','prose':'The quick Fox',"
                      + "'tags':['b','a','b'],'times':['2024-01-02','1969-12-31'],'inner':{'counts':[2,1,2]}}",
                  "{'long':-9223372036854775808,'small':'7','float':-2,'double':1e300,'flag':false,"
                      + "'at':'1950-01-01','word':'apple','prose':'fox','tags':'a','inner.counts':5}",
                  "{'long':null,'tags':[]}",
                  "{'long':0,'float':0,'double':0,'word':'','at':0}",
                  "{'word':'\uD83D\uDE00','tags':['\uFF21']}")
              .map(Store::json)
              .toList());

  private static final List<String> HOSTILE =
      List.of(
          "it's",
          "say \"no\"",
          "back\\slash\\",
          "tab\there",
          "line\r\nbreak",
          "'; DROP TABLE t; --",
          "`); DROP TABLE t",
          "%_*?",
          "{a,b}",
          "NULL",
          "\\N",
          "$1 ?",
          " padded ",
          "\r\n--");

  @ParameterizedTest
  @EnumSource
  void describesItsColumns(Store store) {
    try (Source source = store.with("source-types", TYPES).open()) {
      assertThat(source.describe("source-types").columns())
          .containsOnlyKeys(COLUMNS)
          .containsAllEntriesOf(
              Map.of(
                  "_id",
                  ColumnType.TEXT,
                  "small",
                  ColumnType.INTEGER,
                  "float",
                  // Elasticsearch keeps the document's own digits in _source.
                  store == Store.ELASTICSEARCH ? ColumnType.DOUBLE : ColumnType.FLOAT,
                  "double",
                  ColumnType.DOUBLE,
                  "flag",
                  ColumnType.BOOLEAN,
                  "times",
                  ColumnType.TIMESTAMP));
    }
  }

  @ParameterizedTest
  @EnumSource
  void readsEveryTypeExactly(Store store) {
    try (Source source = store.with("source-types", TYPES).open()) {
      Read read = Read.of("source-types", COLUMNS);
      assertThat(rows(source, read.withKeys("_id", List.of("1")), new ReadCounters()))
          .containsExactly(
              List.of(
                  List.of("1"),
                  List.of(9007199254740993L),
                  List.of(-3L),
                  List.of(0.1),
                  List.of(0.1),
                  List.of(true),
                  List.of(Instant.parse("2024-02-02T00:00:00.123Z")),
                  List.of("Zebra"),
                  List.of("The quick Fox"),
                  List.of("a", "b"),
                  List.of(
                      Instant.parse("1969-12-31T00:00:00Z"), Instant.parse("2024-01-02T00:00:00Z")),
                  List.of(1L, 2L, 2L)));
      List<List<Object>> empty =
          rows(source, read.withKeys("_id", List.of("3")), new ReadCounters()).get(0);
      assertThat(empty.subList(1, empty.size())).allMatch(List::isEmpty);
      assertThat(rows(source, Read.of("source-types", List.of()), new ReadCounters())).hasSize(5);
    }
  }

  @ParameterizedTest
  @EnumSource
  void appliesEveryOperatorToEveryType(Store store) {
    try (Source source = store.with("source-types", TYPES).open()) {
      PredicateCheck.onEveryColumn(source, "source-types");
    }
  }

  @ParameterizedTest
  @EnumSource
  void readsEachRowOnceForAnyNumberOfKeys(Store store) {
    try (Source source = store.with("source-numbers", NUMBERS, "n").open()) {
      for (int count : new int[] {0, 1, 10_001, 65_537}) {
        List<Object> keys = LongStream.range(0, count).<Object>mapToObj(key -> key).toList();
        for (String column : List.of("n", "keys")) {
          ReadCounters counters = new ReadCounters();
          Read read = Read.of("source-numbers", List.of("n")).withKeys(column, keys);
          long[] found =
              rows(source, read, counters).stream()
                  .mapToLong(row -> (Long) row.get(0).get(0))
                  .sorted()
                  .toArray();
          assertThat(found).isEqualTo(LongStream.range(0, count).toArray());
          assertThat(counters.keys()).isEqualTo(count);
          assertThat(counters.rows()).isBetween((long) count, count + 1L);
          assertThat(counters.bytes()).isGreaterThanOrEqualTo(8L * count);
          assertThat(counters.roundTrips()).isBetween(Math.min(count, 1L), count < 2 ? count : 10L);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void readsEveryPageOfOneKey(Store store) {
    List<JsonNode> documents = IntStream.range(0, 10_001).mapToObj(n -> json("{'k':1}")).toList();
    try (Source source = store.with("source-one-key", Store.dataset("k:long", documents)).open()) {
      Read read = Read.of("source-one-key", List.of("_id")).withKeys("k", List.of(1L));
      assertThat(rows(source, read, new ReadCounters())).hasSize(10_001).doesNotHaveDuplicates();
    }
  }

  @ParameterizedTest
  @EnumSource
  void treatsHostileNamesAndKeysAsText(Store store) {
    boolean isIndex = store == Store.ENGINE || store == Store.ELASTICSEARCH;
    String table = isIndex ? "source-'`;drop(t)&a=%2f" : "t\"'`\\\t?; DROP TABLE t; --";
    String column = "k\"'`\\\t?; DROP TABLE t; --";
    List<JsonNode> documents = new ArrayList<>();
    for (String text : HOSTILE) {
      ObjectNode document = JsonNodeFactory.instance.objectNode().put(column, text);
      document.putArray("list").add(text).add("~");
      documents.add(document);
    }
    ObjectNode mapping = (ObjectNode) json("{'properties':{'list':{'type':'keyword'}}}");
    mapping.withObjectProperty("properties").putObject(column).put("type", "keyword");
    store.with(table, Store.dataset(new DataSpec(new Origin.Inline(documents), mapping)), column);
    try (Source source = store.open()) {
      List<String> columns = List.of(column, "list");
      for (String text : HOSTILE) {
        List<List<Object>> row = List.of(List.of(text), List.of(text, "~"));
        for (Operator operator : List.of(Operator.EQ, Operator.INCLUDES)) {
          Read read =
              new Read(table, columns, List.of(new Predicate(column, operator, text)), null, null);
          assertThat(rows(source, read, new ReadCounters()))
              .as(operator + text)
              .containsExactly(row);
        }
      }
      List<Object> keys = new ArrayList<>(HOSTILE);
      keys.add("zero\0");
      for (String key : columns) {
        assertThat(rows(source, Read.of(table, columns).withKeys(key, keys), new ReadCounters()))
            .hasSameSizeAs(HOSTILE);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void leavesOutDeletedAndReplacedDocuments(Store store) {
    List<JsonNode> documents =
        IntStream.range(0, 40).mapToObj(n -> json("{'id':" + n % 20 + ",'n':" + n + "}")).toList();
    Origin origin = new Origin.Inline(documents);
    store.with(
        "source-replaced",
        Store.dataset(new DataSpec(origin, null, 40, 1, "id", 0, false, List.of())));
    Dataset halved = Store.dataset(new DataSpec(origin, null, 40, 1, null, 0.5, false, List.of()));
    try (Source source = store.with("source-deleted", halved).open()) {
      assertThat(rows(source, Read.of("source-replaced", List.of("n")), new ReadCounters()))
          .hasSize(20)
          .allMatch(row -> (Long) row.get(0).get(0) >= 20);
      assertThat(halved.deleted()).isPositive();
      assertThat(rows(source, Read.of("source-deleted", List.of("n")), new ReadCounters()))
          .hasSize((int) (40 - halved.deleted()));
    }
  }

  @ParameterizedTest
  @EnumSource
  void namesItselfAndAMissingTable(Store store) {
    try (Source source = store.with("source-types", TYPES).open()) {
      assertThatThrownBy(() -> source.describe("absent"))
          .isInstanceOf(SourceException.class)
          .hasMessageContainingAll("[events]", "absent");
    }
  }

  @ParameterizedTest
  @EnumSource
  void waitsOutItsDelay(Store store) {
    Duration delay = Duration.ofMillis(100);
    try (Source source = store.with("source-types", TYPES).open(delay)) {
      source.describe("source-types");
      long start = System.nanoTime();
      rows(source, Read.of("source-types", COLUMNS), new ReadCounters());
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(delay);
    }
  }

  @ParameterizedTest
  @EnumSource
  void staysUsableWhenTheReaderGivesUp(Store store) {
    try (Source source = store.with("source-numbers", NUMBERS, "n").open()) {
      Read read = Read.of("source-numbers", List.of("n"));
      RuntimeException enough = new IllegalStateException("enough");
      assertThatThrownBy(
              () ->
                  source.read(
                      read,
                      new ReadCounters(),
                      batch -> {
                        throw enough;
                      }))
          .isSameAs(enough);
      assertThat(rows(source, read.withKeys("n", List.of(5L)), new ReadCounters())).hasSize(1);
    }
  }
}
