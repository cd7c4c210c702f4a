package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
