package dev.shardbench.workloads.search;

import static dev.shardbench.workloads.answers.Json.json;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.elasticsearch.ClusterLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingKeysTest {
  private static final JsonNode MAPPING =
      json(
          "{properties: {k: {type: 'keyword'}, n: {type: 'long'}, t: {type: 'text', fields: {raw: {type: 'keyword'}}}, low: {type: 'keyword', normalizer: 'lowercase'}, all: {type: 'keyword'}, x: {type: 'keyword', copy_to: 'all'}}}");

  @TempDir Path folder;

  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      k   | {query: {bool: {filter: [{range: {n: {gte: 1}}}, {terms: {k: ['a', 'b']}}]}}} | a,b
      k   | {query: {constant_score: {filter: {match: {k: {query: 'a'}}}}}}              | a
      t   | {query: {term: {'t.raw': 'a b'}}}                                            | a b
      n   | {query: {term: {n: 7}}}                                                      | 7
      n   | {query: {term: {n: '007'}}}                                                  |
      t   | {query: {match: {t: 'a'}}}                                                   |
      low | {query: {term: {low: 'a'}}}                                                  |
      all | {query: {term: {all: 'a'}}}                                                  |
      k   | {query: {term: {k: {value: 'a', case_insensitive: true}}}}                   |
      k   | {query: {terms: {k: ['a', 'b,c']}}}                                          |
      k   | {query: {terms: {k: ['a', '']}}}                                             |
      k   | {query: {terms: {k: {index: 'i', id: '1', path: 'k'}}}}                      |
      k   | {post_filter: {term: {k: 'a'}}}                                              |
      k   | {query: {term: {k: 'a'}}, aggs: {g: {global: {}}}}                           |
      k   | {query: {term: {k: 'a'}}, aggs: {g: {terms: {field: 'n', min_doc_count: 0}}}} |
      k   | {query: {term: {k: 'a'}}, knn: {}}                                           |
      """)
  void onlyAFilterThatEveryHitMustMatchGivesRouting(String key, String body, String routing) {
    assertThat(new RoutingKeys(key, MAPPING).of(json(body)).orElse(null)).isEqualTo(routing);
  }

  /** {@code keyed} says whether the key may be filtered on here, where every hit must match. */
  private String query(int depth, boolean keyed) {
    return switch (random.nextInt(depth == 0 ? 3 : 7)) {
      case 0 -> "{range: {n: {gte: " + random.nextInt(150) + "}}}";
      case 1 -> keyed ? "{term: {k: 'k" + random.nextInt(8) + "'}}" : "{match_all: {}}";
      case 2 ->
          keyed
              ? "{terms: {k: ['k" + random.nextInt(8) + "', 'k" + random.nextInt(8) + "']}}"
              : "{exists: {field: 'n'}}";
      case 3 -> "{constant_score: {filter: " + query(depth - 1, keyed) + "}}";
      default ->
          Stream.of("filter", "must", "should", "must_not")
              .filter(any -> random.nextBoolean())
              .map(
                  part ->
                      part
                          + ": ["
                          + Stream.generate(
                                  () -> query(depth - 1, keyed || part.matches("should|must_not")))
                              .limit(1 + random.nextInt(2))
                              .collect(joining(", "))
                          + "]")
              .collect(joining(", ", "{bool: {", "}}"));
    };
  }

  @Test
  void aRoutedSearchFindsWhatAnUnroutedOneDoes() {
    List<JsonNode> documents =
        IntStream.range(0, 200)
            .mapToObj(
                n -> json(n % 20 == 0 ? "{n: " + n + "}" : "{n: " + n + ", k: 'k" + n % 8 + "'}"))
            .toList();
    Dataset data =
        Dataset.prepare(
            new DataSpec(
                new Origin.Inline(documents),
                json("{properties: {k: {type: 'keyword'}, n: {type: 'long'}}}")),
            1,
            folder);
    ClusterLoader.load(
        TestCluster.get(),
        new IndexPlan("routed", data, 5, 1, 0, "k", Map.of(), Map.of()),
        "keys-",
        false);
    RoutingKeys keys = new RoutingKeys("k", data.mapping());
    int routed = 0;
    int optional = 0;

    for (int i = 0; i < 600; i++) {
      boolean keyed = i % 2 == 0;
      JsonNode body =
          json("{size: 0, aggs: {all: {stats: {field: 'n'}}}, query: " + query(3, keyed) + "}");
      Optional<String> routing = keys.of(body);
      if (!keyed) {
        assertThat(routing).as("%s", body).isEmpty();
        optional += body.findValue("k") == null ? 0 : 1;
      } else if (routing.isPresent()) {
        ClusterClient client = TestCluster.get().client();
        assertThat(
                client
                    .send("POST", "/keys-routed/_search?routing=" + routing.get(), body)
                    .path("aggregations"))
            .as("%s", body)
            .isEqualTo(client.send("POST", "/keys-routed/_search", body).path("aggregations"));
        routed++;
      }
    }

    assertThat(routed).isGreaterThan(100);
    assertThat(optional).isGreaterThan(50);
  }
}
