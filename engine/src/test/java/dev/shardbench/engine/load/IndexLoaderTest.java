package dev.shardbench.engine.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.index.ShardStatistics;
import dev.shardbench.engine.json.InvalidInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexLoaderTest {
  private static final IndexDefinition ITEMS =
      IndexDefinition.of(
          "items",
          """
          {"properties": {"n": {"type": "short"}, "k": {"type": "keyword"},
            "loose": {"dynamic": false}, "tight": {"dynamic": "strict"}}}""",
          1);

  /** Large enough that a hundred documents fill several batches. */
  private static final String PADDING = "x".repeat(300_000);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"1,1", "7,7", "500,60", ",3"})
  void keepsTheOrderAndTheLastOfEachId(Integer segments, int expectedSegments) throws IOException {
    try (IndexLoader loader = IndexLoader.create(folder, ITEMS)) {
      for (int n = 0; n < 100; n++) {
        loader.add("" + n % 60, null, padded(n));
      }
      if (segments != null) {
        loader.merge(segments);
      }
      loader.commit();
    }
    try (Engine engine = Engine.open(folder, EngineSettings.defaults())) {
      byte[] response = engine.search("items", "{\"size\":100,\"_source\":\"n\"}").response();
      assertThat(new ObjectMapper().readTree(response).findValuesAsText("n"))
          .isEqualTo(IntStream.range(40, 100).mapToObj(Integer::toString).toList());
      assertThat(engine.statistics("items").get(0).segments()).isEqualTo(expectedSegments);
    }
  }

  @Test
  void leavesDeletedDocumentsInTheirSegmentAndOnlyOnTheirRoute() throws IOException {
    try (IndexLoader loader = IndexLoader.create(folder, IndexDefinition.of("items", "{}", 5))) {
      for (String route : List.of("january", "february")) {
        loader.add("1", route, bytes("{}"));
        loader.add("2", route, bytes("{'unmapped':[null,{}]}"));
      }
      loader.merge(1);
      loader.delete("1", "january");
      loader.commit();
    }
    try (Engine engine = Engine.open(folder, EngineSettings.defaults())) {
      List<ShardStatistics> shards = engine.statistics("items");
      assertThat(shards).map(ShardStatistics::documents).containsExactly(0L, 0L, 0L, 1L, 2L);
      assertThat(shards).map(ShardStatistics::deleted).containsExactly(0L, 0L, 0L, 1L, 0L);
      assertThat(shards.get(3).bytesOnDisk()).isPositive();
    }
  }

  @Test
  void reportsTheFirstBadDocumentAndLeavesNothingBehind() {
    assertThatThrownBy(
            () -> {
              try (IndexLoader loader = IndexLoader.create(folder, ITEMS)) {
                for (int n = 0; n < 100; n++) {
                  loader.add("" + n, null, padded(n < 35 ? n : 40_000));
                }
                loader.commit();
              }
            })
        .hasMessage("document [35]: field [n]: [40000] is out of range for type short");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void neverOverwritesAnIndex() throws IOException {
    try (IndexLoader loader = IndexLoader.create(folder, ITEMS)) {
      loader.add("1", null, bytes("{}"));
      loader.commit();
    }
    assertThatThrownBy(() -> IndexLoader.create(folder, ITEMS)).hasMessageContaining("it exists");
    try (Engine engine = Engine.open(folder, EngineSettings.defaults())) {
      assertThat(engine.get("items", "1", null)).isPresent();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'n':'x'}           | field [n]: [x] is not a value of type short
          {'k':{'a':1}}       | field [k]: an object is not
          {'k.a':1}           | field [k] is not mapped as an object
          {'loose':1}         | field [loose] is mapped as an object
          {'tight':{'a':1}}   | field [tight.a] is not mapped, and the mapping is strict
          {'new':[[1]]}       | field [new] is not mapped
          {'_id':'2'}         | [_id] is metadata
          {'_doc_count':0}    | field [_doc_count] must be a positive
          {'n':1,'n':2}       | malformed JSON: Duplicate field 'n'
          {'n':1              | malformed JSON
          {'n':1}{}           | more text follows
          [1]                 | it is not a JSON object
          """)
  void namesTheDocumentTheFieldAndTheCause(String source, String message) throws IOException {
    try (IndexLoader loader = IndexLoader.create(folder, ITEMS)) {
      assertThatThrownBy(() -> loader.check("7", null, bytes(source)))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageStartingWith("document [7]: " + message);
    }
  }

  private static byte[] padded(int n) {
    return bytes("{'n':" + n + ",'loose':{'padding':'" + PADDING + "'}}");
  }

  private static byte[] bytes(String singleQuoted) {
    return singleQuoted.replace('\'', '"').getBytes(UTF_8);
  }
}
