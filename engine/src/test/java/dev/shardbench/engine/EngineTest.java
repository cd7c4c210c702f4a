package dev.shardbench.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.engine.search.StoredDocument;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small worked searches. Their JSON is written with single quotes. */
class EngineTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String MAPPING =
      """
      {"_routing": {"required": true},
       "properties": {"month": {"type": "keyword"}, "title": {"type": "text"},
                      "n": {"type": "integer"}, "at": {"type": "date"}}}""";

  private static Engine engine;

  @BeforeAll
  static void load(@TempDir Path folder) throws IOException {
    try (IndexLoader loader =
        IndexLoader.create(folder, IndexDefinition.of("orders", MAPPING, 5))) {
      loader.add(
          "1",
          "january",
          json("{'month':'january','title':'Order1','n':0,'at':'2021-01-31T23:30'}"));
      loader.add("2", "january", json("{'month':'january','title':'Order2','n':1}"));
      loader.add(
          "3", "february", json("{'month':'february','title':'Order1','n':2,'at':'2021-02-10'}"));
      loader.add("4", "january", json("{'month':'january','title':'Order3 <b>\\'','n':[3,-1]}"));
      loader.add("5", "march", json("{'month':'march','title':'Order4','n':4}"));
      loader.commit();
    }
    String otherMapping =
        "{\"properties\": {\"n\": {\"type\": \"long\"}, \"at\": {\"type\": \"keyword\"}}}";
    try (IndexLoader loader =
        IndexLoader.create(folder, IndexDefinition.of("other", otherMapping, 1))) {
      for (int id = 10; id < 10_020; id++) {
        loader.add("" + id, null, json("{'n':" + (id == 10 ? 2 : id) + "}"));
      }
      loader.commit();
    }
    engine =
        Engine.open(
            folder, EngineSettings.defaults().withNow(Instant.parse("2021-02-11T12:00:00Z")));
  }

  @AfterAll
  static void close() throws IOException {
    engine.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          january          | 1 | 4 1 2
          february         | 1 | 3
          january,february | 2 | 4 1 2 3
                           | 5 | 4 1 2 3 5
          """)
  void routingPicksShardsAndFiltersNothing(String routing, int shards, String ids)
      throws IOException {
    SearchResult result = engine.search(List.of("orders"), routing, json("{'sort':'n'}"));
    assertThat(ids(result)).isEqualTo(ids);
    assertThat(result.trace().counter(Trace.SHARDS_SEARCHED)).isEqualTo(shards);
    assertThat(result.trace().counter(Trace.DOCUMENTS_VISITED))
        .isEqualTo(ids.split(" ", -1).length);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'match':{'title':'ORDER1 order4'}}                                  | 1 3 5
          {'term':{'_id':'2'}}                                                 | 2
          {'range':{'n':{'gt':1.5,'lt':1e30}}}                                 | 4 3 5
          {'range':{'n':{'gt':'1e-999999999','lte':1}}}                        | 2
          {'range':{'at':{'gte':'now-1d/d'}}}                                  | 3
          {'range':{'at':{'gte':'now/M','time_zone':'Europe/Berlin'}}}         | 1 3
          {'bool':{'must_not':[{'exists':{'field':'at'}},{'term':{'no':1}}]}}  | 4 2 5
          """)
  void finds(String query, String ids) throws IOException {
    assertThat(ids(search("{'sort':'n','query':" + query + "}", "orders"))).isEqualTo(ids);
  }

  @Test
  void writesAHitInElasticsearchsShape() throws IOException {
    SearchResult result =
        search("{'query':{'ids':{'values':['4']}},'_source':'t*','fields':['n']}", "orders");
    assertThat(JSON.readTree(result.response()).get("hits"))
        .isEqualTo(
            JSON.readTree(
                json(
                    """
                    {'total':{'value':1,'relation':'eq'},'max_score':1.0,'hits':[
                      {'_index':'orders','_id':'4','_score':1.0,'_routing':'january',
                       '_source':{'title':'Order3 <b>\\''},'fields':{'n':[3,-1]}}]}""")));
  }

  @Test
  void countsToTenThousandUnlessToldOtherwise() throws IOException {
    assertThat(search("{'size':0}", "other").json())
        .contains("{\"value\":10000,\"relation\":\"gte\"}");
    assertThat(search("{'track_total_hits':true}", "other").json())
        .contains("{\"value\":10010,\"relation\":\"eq\"}");
    assertThat(search("{'track_total_hits':false}", "other").json()).doesNotContain("relation");
  }

  @Test
  void mergesIndicesWhoseSortValuesCompare() throws IOException {
    assertThat(ids(search("{'sort':'n','from':2,'size':5}", "orders", "other", "orders")))
        .isEqualTo("2 10 3 5 11");
    assertThatThrownBy(() -> search("{'sort':'at'}", "orders", "other"))
        .hasMessageContainingAll("[at]", "date", "keyword");
  }

  @Test
  void getsADocumentOnlyByItsOwnRoute() throws IOException {
    assertThat(engine.get("orders", "2", "january").map(StoredDocument::source))
        .contains("{\"month\":\"january\",\"title\":\"Order2\",\"n\":1}");
    assertThat(engine.get("orders", "2", "february")).isEmpty();
    assertThatThrownBy(() -> engine.get("orders", "2", null)).hasMessageContaining("requires one");
  }

  private static SearchResult search(String body, String... indices) throws IOException {
    return engine.search(List.of(indices), null, json(body));
  }

  private static String ids(SearchResult result) throws IOException {
    JsonNode response = JSON.readTree(result.response());
    return String.join(" ", response.findValuesAsText("_id"));
  }

  private static byte[] json(String singleQuoted) {
    return singleQuoted.replace('\'', '"').getBytes(UTF_8);
  }
}
