package dev.shardbench.workloads.source;

import static dev.shardbench.workloads.source.Store.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Origin;
import dev.shardbench.engine.select.Model;
import dev.shardbench.engine.select.Selector;
import dev.shardbench.engine.select.Strategy;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A source returns what a document stored, whatever its mapping makes the index hold, or refuses.
 */
class StoredValuesTest {
  @ParameterizedTest
  @EnumSource
  void everyStoreKeepsLongKeywordsAndNulls(Store store) {
    JsonNode mapping =
        json(
            "{'properties':{'n':{'type':'long'},'code':{'type':'keyword','ignore_above':3},"
                + "'word':{'type':'keyword','null_value':'none'},'count':{'type':'long','null_value':-1},"
                + "'day':{'type':'date','format':'dd/MM/yyyy','null_value':'01/01/1970'}}}");
    List<JsonNode> documents =
        List.of(
            json("{'n':1,'code':['long-one','b','b'],'word':null,'count':null,'day':null}"),
            json("{'n':2,'code':'abc','word':'none','count':-1,'day':'02/03/2024'}"));
    store.with(
        "stored-all",
        Store.dataset(new DataSpec(new Origin.Inline(documents), (ObjectNode) mapping)));
    try (Source source = store.open()) {
      assertThat(select(source, "stored-all", "'selection':{'*':true,'_id':false},'sortBy':'n'"))
          .isEqualTo(
              json(
                  "[{'n':1,'code':['b','long-one'],'word':null,'count':null,'day':null},"
                      + "{'n':2,'code':'abc','word':'none','count':-1,'day':'2024-03-02T00:00:00Z'}]"));
      assertThat(
              select(
                  source,
                  "stored-all",
                  "'selection':{'n':true},'query':{'code':{'eq':'long-one'}}"))
          .isEqualTo(json("[{'n':1}]"));
      PredicateCheck.onEveryColumn(source, "stored-all");
    }
  }

  @Test
  void normalisedAndRoundedValuesAreThoseOfTheDocument() {
    create(
        "stored-rewritten",
        "'settings':{'index.mapping.ignore_above':5},'mappings':{'properties':{'plain':{'type':'keyword'},"
            + "'city':{'type':'keyword','normalizer':'lowercase'},'price':{'type':'float'},"
            + "'half':{'type':'half_float'},"
            + "'title':{'type':'text','fields':{'keyword':{'type':'keyword','normalizer':'lowercase'}}}}}",
        "{'plain':'past five','city':'Oslo','price':1234567.89,'half':0.1234,'title':'A b'}",
        "{'plain':'a','city':'OSLO','price':1234567.91,'half':1,'title':'a B'}",
        "{'city':'Rome','price':1}");
    try (Source source = Store.ELASTICSEARCH.open()) {
      assertThat(
              select(
                  source,
                  "stored-rewritten",
                  "'selection':{'*':true,'_id':false,'title.keyword':true},'query':{'city':{'eq':'Oslo'}}"))
          .isEqualTo(
              json(
                  "[{'plain':'past five','city':'Oslo','price':1234567.89,'half':0.1234,"
                      + "'title':'A b','title.keyword':'A b'}]"));
      ReadCounters counters = new ReadCounters();
      Read byKey = Read.of("stored-rewritten", List.of("price")).withKeys("city", List.of("OSLO"));
      assertThat(Store.rows(source, byKey, counters)).containsExactly(List.of(List.of(1234567.91)));
      assertThat(counters.rows()).as("Rome is not read").isEqualTo(2);
      PredicateCheck.onEveryColumn(source, "stored-rewritten");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          disabled  | '_source':{'enabled':false}     | 'type':'text'                             | 'x'   | _source does not hold it
          excluded  | '_source':{'excludes':['o']}    | 'type':'text'                             | 'x'   | _source does not hold it
          included  | '_source':{'includes':['n*']}   | 'type':'keyword','ignore_above':1         | 'xy'  | _source does not hold it
          lowercase | '_source':{'excludes':['*.v']}  | 'type':'keyword','normalizer':'lowercase' | 'X'   | _source does not hold it
          malformed | 'dynamic':true                  | 'type':'long','ignore_malformed':true     | 'x'   | not of type long
          date      | 'dynamic':true                  | 'type':'date','ignore_malformed':true     | 'x'   | not of type date
          double    | 'dynamic':true                  | 'type':'double','ignore_malformed':true   | 'x'   | not of type double
          runtime   | 'runtime':{'o.v':{'type':'long'}} | 'type':'keyword'                        | '1'   | a runtime field
          """)
  void aValueThatCannotBeHadIsRefused(
      String name, String root, String field, String value, String cause) {
    String index = "stored-" + name;
    create(
        index,
        "'mappings':{" + root + ",'properties':{'n':{'type':'long'},'o.v':{" + field + "}}}",
        "{'n':1,'o':{'v':" + value + "}}");
    try (Source source = Store.ELASTICSEARCH.open()) {
      assertThatThrownBy(() -> select(source, index, "'selection':{'*':true}"))
          .isInstanceOf(SourceException.class)
          .hasMessageContainingAll("cannot read [o.v] of [" + index + "]", cause);
      assertThat(select(source, index, "'selection':{'*':true,'_id':false,'o.v':false}"))
          .isEqualTo(json("[{'n':1}]"));
    }
  }

  @Test
  void aTargetOfCopyToIsRefusedInAPredicateToo() {
    create(
        "stored-copied",
        "'mappings':{'properties':{'a':{'type':'keyword','copy_to':'all'},'all':{'type':'text'}}}",
        "{'a':'x'}");
    try (Source source = Store.ELASTICSEARCH.open()) {
      assertThatThrownBy(
              () ->
                  select(
                      source, "stored-copied", "'selection':{'a':true},'query':{'all':{'eq':'x'}}"))
          .hasMessageContainingAll("[all]", "copy_to");
    }
  }

  @Test
  void indicesThatMapAKeywordDifferentlyAreOneTable() {
    create("stored-part-1", "'mappings':{'properties':{'a':{'type':'keyword'}}}", "{'a':'first'}");
    create(
        "stored-part-2",
        "'mappings':{'properties':{'a':{'type':'keyword','ignore_above':2}}}",
        "{'a':'second'}");
    try (Source source = Store.ELASTICSEARCH.open()) {
      assertThat(
              select(
                  source,
                  "stored-part-*",
                  "'selection':{'a':true},'query':{'a':{'in':['first','second']}}"))
          .isEqualTo(json("[{'a':'first'},{'a':'second'}]"));
    }
  }

  @Test
  void everythingIsSelectedPastAHundredFields() {
    List<String> types = List.of("long", "keyword", "date", "boolean", "double");
    List<String> given = List.of("[3,1,3]", "['b','a','b']", "'2024-01-31'", "true", "0.5");
    List<String> returned =
        List.of("[1,3,3]", "['a','b']", "'2024-01-31T00:00:00Z'", "true", "0.5");
    Function<List<String>, String> object =
        values ->
            IntStream.range(0, 250)
                .mapToObj(i -> "'f" + i + "':" + values.get(i % 5))
                .collect(Collectors.joining(",", "{", "}"));
    String properties =
        object.apply(types.stream().map(type -> "{'type':'" + type + "'}").toList());
    create("stored-wide", "'mappings':{'properties':" + properties + "}", object.apply(given));
    try (Source source = Store.ELASTICSEARCH.open()) {
      assertThat(select(source, "stored-wide", "'selection':{'*':true,'_id':false}"))
          .isEqualTo(json("[" + object.apply(returned) + "]"));
    }
  }

  private static void create(String index, String definition, String... documents) {
    ClusterClient client = TestCluster.get().client();
    ObjectNode body = (ObjectNode) json("{" + definition + "}");
    body.withObjectProperty("settings").put("number_of_replicas", 0);
    client.send("PUT", "/" + index, body);
    for (String document : documents) {
      client.send("POST", "/" + index + "/_doc?refresh=true", json(document));
    }
  }

  private static JsonNode select(Source source, String table, String request) {
    Selector selector =
        new Selector(Map.of("events", source), Map.of("T", new Model("events", table, Map.of())));
    byte[] body = json("{'root':'T'," + request + "}").toString().getBytes(UTF_8);
    return Store.parse(selector.select(body, Strategy.BATCHED, new Trace())).get("data");
  }
}
