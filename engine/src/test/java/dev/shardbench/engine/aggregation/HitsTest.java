package dev.shardbench.engine.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.search.Paging;
import dev.shardbench.engine.trace.PathDecision;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The paths that find hits, on segments that are large enough to have several leaves of points. */
class HitsTest {
  private static final int DOCUMENTS = 9000;
  private static final List<String> QUERIES =
      List.of(
          Fixture.MATCH_ALL,
          "{'term':{'k':'k1'}}",
          "{'range':{'n':{'gte':2000,'lt':7000}}}",
          "{'bool':{'must':[{'range':{'n':{'lt':4000}}},{'term':{'b':true}}]}}",
          "{'bool':{'should':[{'term':{'hidden':'h3'}},{'range':{'f':{'lt':2}}}]}}",
          "{'match':{'text':'w1 w2'}}");

  private static Engine general;
  private static Engine fast;
  private static Engine forced;

  @BeforeAll
  static void load(@TempDir Path parent) throws IOException {
    Random random = new Random(1);
    List<String> documents = new ArrayList<>();
    for (int id = 0; id < DOCUMENTS; id++) {
      documents.add(
          String.format(
              Locale.ROOT,
              "{'n':%d,'d':%d,'k':'k%d','tags':['t%d','t%d'],'hidden':'h%d','b':%s,'text':'w%d w%d'%s}",
              id,
              (DOCUMENTS - id) / 7,
              random.nextInt(5),
              random.nextInt(3000),
              random.nextInt(3000),
              id / 1000,
              random.nextBoolean(),
              random.nextInt(9),
              random.nextInt(30),
              id % 9 == 0
                  ? ""
                  : ",'f':"
                      + random.nextInt(40)
                      + ",'many':["
                      + random.nextInt(5000)
                      + ","
                      + random.nextInt(5000)
                      + "]"));
    }
    Path folder = Fixture.of(parent, documents, 2, 2, id -> id % 13 == 0).folder();
    general = Engine.open(folder, Fixture.with(FastPath.NONE));
    fast = Engine.open(folder, Fixture.with(FastPath.ALL));
    forced =
        Engine.open(
            folder, Fixture.with(EnumSet.complementOf(EnumSet.of(FastPath.COST_BASED_CHOICE))));
  }

  @AfterAll
  static void close() throws IOException {
    IOUtils.close(general, fast, forced);
  }

  static Stream<String> sorts() {
    return Stream.of("n", "d", "f", "many", "k", "tags", "hidden", "b")
        .flatMap(
            field ->
                Stream.of("asc", "desc").map(order -> "'" + field + "':{'order':'" + order + "'"))
        .flatMap(
            key ->
                Stream.of(
                    "{" + key + "}}",
                    "{" + key + ",'missing':'_first','mode':'min'}}",
                    "[{" + key + "}},{'f':'desc'}]"));
  }

  @ParameterizedTest
  @MethodSource("sorts")
  void sortedPagesAreThoseOfTheGeneralPath(String sort) throws IOException {
    for (String query : QUERIES) {
      for (boolean scrolls : List.of(true, false)) {
        assertSameHits(
            "{'size':40,'_source':false,'query':" + query + ",'sort':" + sort + "}",
            new Paging(3, scrolls),
            FastPath.SORT_THRESHOLD);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"'_score'", "'_doc'", "{'k':'desc'}"})
  void aScrollGivesEveryHitOnceAndInOrder(String sort) throws IOException {
    for (String query : QUERIES) {
      String body = ",'_source':false,'query':" + query + ",'sort':" + sort + "}";
      assertThat(ids(search(fast, "{'size':700" + body, new Paging(100, true))))
          .isEqualTo(ids(general.search(Fixture.INDEX, Fixture.quoted("{'size':10000" + body))))
          .isNotEmpty();
    }
  }

  @Test
  void searchAfterSkipsTheHitsThatTie() throws IOException {
    SearchResult pages = search(fast, "{'size':1,'sort':'k'}", new Paging(100, false));
    assertThat(Fixture.json(pages.json()).findValues("sort"))
        .map(values -> values.get(0).asText())
        .containsExactly("k0", "k1", "k2", "k3", "k4");
  }

  @Test
  void matchesThatScoreAlikeAreReadOnlyUpToTheLastHit() throws IOException {
    SearchResult result =
        assertSameHits(
            "{'track_total_hits':false,'query':" + QUERIES.get(3) + "}",
            new Paging(2, true),
            FastPath.FIRST_MATCHES);
    assertThat(result.trace().counter(Trace.DOCUMENTS_VISITED)).isLessThanOrEqualTo(40);
  }

  @ParameterizedTest
  @CsvSource({"n, true", "k, true", "hidden, false"})
  void collapsingTakesTheBestHitsWhereTheyHoldEnoughGroups(String field, boolean taken)
      throws IOException {
    String body = Fixture.quoted("{'sort':'n','collapse':{'field':'" + field + "'}}");
    SearchResult result = fast.search(Fixture.INDEX, body);
    assertThat(ids(result)).isEqualTo(ids(general.search(Fixture.INDEX, body)));
    assertThat(paths(result).contains(FastPath.COLLAPSE_TOP_HITS.label())).isEqualTo(taken);
  }

  private static SearchResult assertSameHits(String body, Paging paging, FastPath path)
      throws IOException {
    List<JsonNode> expected = Fixture.json(search(general, body, paging).json()).findValues("hits");
    assertThat(Fixture.json(search(forced, body, paging).json()).findValues("hits"))
        .as(body)
        .isEqualTo(expected);
    SearchResult result = search(fast, body, paging);
    assertThat(Fixture.json(result.json()).findValues("hits")).as(body).isEqualTo(expected);
    assertThat(paths(result)).contains(path.label());
    return result;
  }

  private static List<String> paths(SearchResult result) {
    return result.trace().paths().stream()
        .filter(PathDecision::taken)
        .map(PathDecision::path)
        .toList();
  }

  private static SearchResult search(Engine engine, String body, Paging paging) throws IOException {
    return engine.search(
        List.of(Fixture.INDEX),
        null,
        Fixture.quoted(body).getBytes(StandardCharsets.UTF_8),
        paging);
  }

  private static List<String> ids(SearchResult result) throws IOException {
    return Fixture.json(result.json()).findValuesAsText("_id");
  }
}
