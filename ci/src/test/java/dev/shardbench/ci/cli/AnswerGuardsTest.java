package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the command line makes of requests that find nothing or go astray, on the engine. */
class AnswerGuardsTest {
  private static final String EXPERIMENT =
      """
      data:
        orders:
          mappings: {properties: {tenant: {type: keyword}}}
          documents: [{tenant: "Cedar, Ltd.", n: 1}, {tenant: Birch, n: 2}]
        lines: {documents: [{order: 1, price: 5}]}
      variants:
        plain: {target: engine, heap: 256m, shards: 8}
        routed: {target: engine, heap: 256m, shards: 8, route_by: {orders: tenant}}
      requests:
      """;

  @TempDir Path folder;

  @Test
  void emptyRequestsAreNamedTogetherAndSpareTheOthers() throws IOException {
    String requests =
        """
          no-oak: {index: orders, body: {query: {term: {tenant: Oak}}}}
          no-elm: {index: orders, body: {track_total_hits: false, query: {term: {tenant: Elm}}}}
          meant: {index: orders, answers: {may_be_empty: true}, body: {query: {term: {tenant: Ash}}}}
        """;

    Outcome run = Outcome.ofRun(folder, EXPERIMENT + requests).hasStatus(2);

    assertThat(run.out())
        .contains("'no-oak' matches no document", "'no-elm' matches no document")
        .doesNotContain("unfinished");
    assertThat(Outcome.json(folder.resolve("out/summary.json")).path("comparisons"))
        .filteredOn(each -> each.hasNonNull("ratio") && each.path("metric").asText().equals("time"))
        .extracting(each -> each.path("request").asText())
        .containsExactly("meant");
  }

  @Test
  void aLoggedRequestThatFindsTooLittleIsTimedAndNotChecked() throws IOException {
    String requests =
        """
        lost: {index: orders, answers: {empty_in_log: 0.05}, body: {query: {term: {tenant: Oak}}}}
        unknown: {index: orders, answers: {empty_in_log: unknown}, body: {query: {term: {unmapped: Oak}}}}
        meant: {index: orders, answers: {empty_in_log: 0, may_be_empty: true}, body: {query: {term: {tenant: Oak}}}}
        usual: {index: orders, answers: {empty_in_log: 0.2}, body: {query: {term: {tenant: "{{tenant}}"}}}}
      parameters: {tenant: {values: [Birch, Birch, Birch, Oak]}}
      """;

    Outcome run = Outcome.ofRun(folder, EXPERIMENT + requests).hasStatus(0);

    assertThat(run.out())
        .contains("lost and unknown, with 50% of the traffic, find too little and are not checked");
    assertThat(Outcome.json(folder.resolve("out/summary.json")).path("comparisons"))
        .filteredOn(each -> each.hasNonNull("ratio") && each.path("metric").asText().equals("time"))
        .extracting(
            each ->
                each.path("request").asText()
                    + " "
                    + each.path("answers").asText()
                    + " "
                    + each.path("empty_share"))
        .containsExactlyInAnyOrder(
            "lost not_checked 1.0",
            "unknown not_checked 1.0",
            "meant equal 1.0",
            "usual equal 0.25");
  }

  @ParameterizedTest
  @ValueSource(strings = {"5", "5%", "true", "[0.1]"})
  void theShareInTheLogIsANumberOrUnknown(String share) throws IOException {
    String request = "  a: {index: orders, answers: {empty_in_log: " + share + "}, body: {}}";

    assertThat(Outcome.ofRun(folder, EXPERIMENT + request).hasStatus(2).err())
        .contains("line 10: 'requests.a.answers.empty_in_log'", "a share from 0 to 1");
  }

  @Test
  void everyUnmappedFieldIsNamedAtOnce() throws IOException {
    String requests =
        "  a: {index: orders, body: {sort: [tenat]}}\n  b: {index: lines, body: {sort: [prise]}}";

    assertThat(Outcome.ofRun(folder, EXPERIMENT + requests).hasStatus(2).err())
        .contains("'tenat'", "'prise'");
  }

  @Test
  void aCommaInARoutingKeyIsNamedAsTheCause() throws IOException {
    String request =
        """
          one:
            index: orders
            body: {size: 0, query: {term: {tenant: "{{tenant}}"}}}
            per_variant: {routed: {routing: "{{tenant}}"}}
        parameters: {tenant: {from: orders.tenant}}
        """;

    assertThat(Outcome.ofRun(folder, EXPERIMENT + request).hasStatus(3).out())
        .contains("routed sends a routing key with a comma");
    assertThat(folder.resolve("out/summary.md"))
        .content(UTF_8)
        .contains("with a comma")
        .doesNotContain("Cedar");
  }

  @Test
  void aJoinTakesOneIndexAsAStringAndItsNamesCannotBeAggregated() throws IOException {
    String request =
        "  j: {index: orders, body: {fields: [cost], query: {join: {indices: lines, on: [n, order], request: {project: [{field: {name: price, alias: cost}}]}}}}}";
    Path file = Files.writeString(folder.resolve("e.yaml"), EXPERIMENT + request);

    assertThat(Outcome.of("query", file).hasStatus(0).out()).contains("\"cost\":[5]");
    Files.writeString(
        file, EXPERIMENT + request.replace("fields: [cost]", "aggs: {a: {avg: {field: cost}}}"));
    assertThat(Outcome.of("query", file).hasStatus(2).err())
        .contains("'cost', which a join projects");
  }
}
