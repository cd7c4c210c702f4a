package dev.shardbench.engine.join;

import static dev.shardbench.engine.join.JoinFixture.load;
import static dev.shardbench.engine.join.JoinFixture.search;
import static dev.shardbench.engine.join.JoinFixture.total;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.request.JoinAlgorithm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Enough documents that scans are cut into slices and shared between threads. */
class JoinPlannerTest {
  private static final int PARENTS = 30_000;
  private static final int CHILDREN = 140_000;
  private static final long SPREAD = 1_000_003;

  @TempDir static Path folder;
  private static Engine engine;

  @BeforeAll
  static void open() throws IOException {
    String types = "{dense: 'long', sparse: 'long', n: 'long'}";
    load(folder, "parent", 3, types, "dense", documents(PARENTS, i -> keys(i, i)));
    load(folder, "child", 1, types, null, documents(CHILDREN, i -> keys(3L * i, i)));
    load(folder, "padded", 8, types, "dense", documents(40, i -> "{dense: '00" + i + "'}"));
    engine = Engine.open(folder, EngineSettings.defaults().withThreads(3));
  }

  @AfterAll
  static void close() throws IOException {
    engine.close();
  }

  private static List<String> documents(int count, IntFunction<String> document) {
    return IntStream.range(0, count).mapToObj(document).toList();
  }

  private static String keys(long key, int number) {
    return "{dense: " + key + ", sparse: " + key * SPREAD + ", n: " + number + "}";
  }

  private static SearchResult join(String parents, String key, int children, String type)
      throws IOException {
    String request = children == CHILDREN ? "{}" : "{query: {range: {n: {lt: " + children + "}}}}";
    return search(
        engine,
        parents,
        "{size: 0, track_total_hits: true, query: {join: {indices: ['child'], on: ['KEY', 'KEY'], "
                .replace("KEY", key)
            + (type.isEmpty() ? "" : "type: '" + type + "', ")
            + ("request: " + request + "}}}"));
  }

  @ParameterizedTest
  @CsvSource({
    "dense, 1, ROUTING_JOIN",
    "sparse, 1, INDEX_JOIN",
    "dense, 5000, BROADCAST_JOIN",
    "dense, 140000, BROADCAST_JOIN",
    "sparse, 140000, HASH_JOIN"
  })
  void choosesFromTheSizes(String key, int children, String algorithm) throws IOException {
    SearchResult result = join("parent", key, children, "");
    assertThat(result.trace().paths())
        .singleElement()
        .satisfies(note -> assertThat(note.path()).startsWith(algorithm + ": "));
    assertThat(total(result)).isEqualTo(Math.min(children, PARENTS / 3));
  }

  @ParameterizedTest
  @EnumSource
  void everyAlgorithmFindsEveryParent(JoinAlgorithm algorithm) throws IOException {
    assertThat(total(join("parent", "dense", CHILDREN, algorithm.name()))).isEqualTo(PARENTS / 3);
  }

  @ParameterizedTest
  @CsvSource({
    "HASH_JOIN, 30001, 3",
    "BROADCAST_JOIN, 3, 3",
    "INDEX_JOIN, 3, 3",
    "ROUTING_JOIN, 1, 1"
  })
  void theTraceShowsWhereOneKeyWent(String algorithm, long keys, long shards) throws IOException {
    assertThat(join("parent", "dense", 1, algorithm).trace().counters())
        .containsEntry("keys_exchanged", keys)
        .containsEntry("shards_probed", shards);
  }

  @Test
  void aKeyThatWasRoutedUnderAnotherSpellingIsNotRoutedAgain() throws IOException {
    assertThat(total(join("padded", "dense", 3, ""))).isEqualTo(3);
    assertThatThrownBy(() -> join("padded", "dense", 3, "ROUTING_JOIN"))
        .hasMessageContaining("routed by their key");
  }
}
