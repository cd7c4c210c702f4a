package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
@Tag("slow")
class AdviseTest extends ProxiedCluster {
  private static final String ORDERS =
      """
      data:
        orders: {generate: {name: orders, documents: 3000}}
      variants:
        today: {CLUSTER, shards: 3}
      parameters:
        tenant: {from: orders.tenant, count: 2}
      requests:
        own: {index: orders, body: {size: 0, query: {terms: {tenant: "{{tenant}}"}}, aggs: {s: {sum: {field: amount}}}}}
        others: {index: orders, body: {size: 0, query: {bool: {must_not: {terms: {tenant: "{{tenant}}"}}}}}}
      """;

  private Outcome advise(String experiment, String options) throws IOException {
    return Outcome.of(
        Stream.concat(
                Stream.of("advise", write(experiment), "--out", folder.resolve("out")),
                Stream.of(options.split(" ", -1)))
            .toArray());
  }

  /** Makes these searches 20 ms slower. */
  private void slowDown(Predicate<Proxy.Call> which) {
    slowDown(which, call -> 20);
  }

  private void slowDown(Predicate<Proxy.Call> which, ToIntFunction<Proxy.Call> millis) {
    proxy.faults =
        call ->
            call.kind().endsWith("_search") && which.test(call)
                ? Proxy.late(millis.applyAsInt(call))
                : null;
  }

  @Test
  void aLoggedSearchThatFindsNothingRanksNoLayout() throws IOException {
    String empty =
        "  lost: {index: orders, weight: 2, answers: {empty_in_log: 0}, body: {query: {term: {tenant: nobody}}}}\n";
    // Today's layout loses far more on that search than it gains on the others.
    Predicate<Proxy.Call> isEmpty = call -> call.body().contains("nobody");
    slowDown(
        call -> isEmpty.test(call) == call.target().contains("layout1-"),
        call -> isEmpty.test(call) ? 200 : 40);

    assertThat(advise(ORDERS + empty, "--by tenant --shards 2 --quick").hasStatus(0).out())
        .contains("over 2 requests", "lost, with 50% of the traffic, finds too little")
        .doesNotContain("looks best");
    assertThat(Outcome.json(folder.resolve("out/summary.json")).at("/decisions/0/advice/layouts"))
        .extracting(each -> each.path("name").asText())
        .hasSize(3)
        .startsWith("today");
  }

  @Test
  void todaysLayoutIsKeptWhereItLeads() throws IOException {
    slowDown(call -> !call.target().contains("layout1-"));

    assertThat(advise(ORDERS, "--by tenant --shards 2 --budget 20s").hasStatus(0).out())
        .contains("keep today")
        .doesNotContain("looks best", "set up", "PUT /");
    assertThat(
            Outcome.json(folder.resolve("out/summary.json"))
                .at("/decisions/0/recommended")
                .asText())
        .isEqualTo("today");
  }

  @Test
  void itFindsTheWinnerRoutesOnlyWhatIsSafeDropsWhatSkewRulesOutAndLeavesNoIndex()
      throws IOException {
    slowDown(call -> !call.target().contains("routing=") && !call.body().contains("must_not"));
    String out = advise(ORDERS, "--by tenant status --shards 3 6 --budget 20s").hasStatus(0).out();

    assertThat(out)
        .contains(
            "not tried: status has fewer values than 6 shards",
            "not tried: it is the layout of today",
            "not tried: status routes no search, and groups no aggregation",
            "PUT /orders",
            "It could not see");
    JsonNode decision = Outcome.json(folder.resolve("out/summary.json")).at("/decisions/0");
    assertThat(decision.path("recommended").asText()).isIn("tenant-3", "tenant-6");
    assertThat(
            decision
                .at("/advice/layouts")
                .valueStream()
                .filter(each -> each.path("loads").asInt() > 0)
                .map(each -> each.path("name").asText() + each.path("routedRequests")))
        .containsExactlyInAnyOrder(
            "today[]", "unrouted-6[]", "tenant-3[\"own\"]", "tenant-6[\"own\"]");
    assertThat(proxy.calls)
        .filteredOn(call -> call.target().contains("routing="))
        .isNotEmpty()
        .noneMatch(call -> call.body().contains("must_not"));
    assertThat(cluster.client().get("/_cat/indices?format=json&expand_wildcards=all")).isEmpty();
    assertThat(Outcome.of("report", folder.resolve("out/run.json")).hasStatus(0).out())
        .contains("PUT /orders");
  }

  @Test
  void withNoOptionsItTakesTheKeyFromTheFiltersWhateverItsSkew() throws IOException {
    slowDown(call -> !call.target().contains("routing=") && !call.body().contains("must_not"));
    Files.write(
        folder.resolve("orders.csv"),
        Stream.concat(
                Stream.of("tenant,amount"),
                IntStream.range(0, 2000).mapToObj(i -> "t" + (i < 1000 ? 0 : i % 100) + "," + i))
            .toList());
    String skewed =
        ORDERS
            .replace(
                "generate: {name: orders, documents: 3000}",
                "file: orders.csv, mappings: {properties: {tenant: {type: keyword}}}")
            .replace("shards: 3", "shards: 8");

    assertThat(advise(skewed, "--quick").hasStatus(0).out())
        .containsPattern("Route by tenant, over 8 shards .* a largest shard of 4\\.\\d+× the mean");

    assertThat(
            Outcome.json(folder.resolve("out/advised-index.json"))
                .at("/mappings/_routing/required")
                .asBoolean())
        .isTrue();
    proxy.calls.clear();
    Outcome.of(
            "run", folder.resolve("out/advised.yaml"), "--quick", "--out", folder.resolve("again"))
        .hasStatus(0);
    assertThat(proxy.calls)
        .anyMatch(call -> call.target().contains("_search") && call.target().contains("routing="));
  }

  @Test
  void routingMustLeadALayoutWithoutItByTheMargin() throws IOException {
    slowDown(
        call -> true,
        call ->
            call.target().contains("routing=")
                ? 20
                : call.target().contains("layout1-") ? 100 : 23);
    String own = "margin: 0.3\n" + ORDERS.replaceFirst("(?s)  others:.*", "");

    advise(own, "--by tenant --shards 2 --only layouts,rewrites --budget 20s").hasStatus(0);

    assertThat(Outcome.json(folder.resolve("out/summary.json")).at("/decisions/0/advice/changes"))
        .extracting(each -> each.get("text").asText())
        .containsExactly("Use 2 shards, unrouted");
  }

  @Test
  void aLayoutThatAnswersDifferentlyIsOut() throws IOException {
    String byId =
        ORDERS
            + "  one: {index: orders, path: _doc/7}\n  months: {index: orders, body: {size: 0, aggs: {m: {terms: {field: month, size: 20}}}}}\n";

    assertThat(advise(byId, "--by month --shards 5 --quick").hasStatus(0).out())
        .containsPattern("month-5 .* out: its answers to one differ")
        .doesNotContain("_routing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--shards 8 --budget 20s", "--shards 8 --only layouts,rewrites --quick"})
  void aFasterLayoutWithLessExactTermsIsOut(String options) throws IOException {
    slowDown(call -> call.target().contains("layout1-"));
    String top =
        ORDERS.replace("shards: 3", "shards: 1").replaceFirst("(?s)  own:.*", "")
            + "  top: {index: orders, body: {size: 0, aggs: {t: {terms: {field: tenant, size: 20, shard_size: 20}}}}}\n";

    assertThat(advise(top, options).hasStatus(0).out())
        .containsPattern("unrouted-8 .* out: its terms for top are less exact")
        .doesNotContain("Use 8 shards");
    assertThat(folder.resolve("out/advised-index.json")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''              | --by tenent --shards 2 | Did you mean 'tenant'?
      ''              | --by tenant --shards 0 | --shards takes numbers from 1
      ''              | --only rewites         | Did you mean 'rewrites'?
      ''              | --only rewrites --by x | need layouts in --only
      load: {rate: 5} | --by tenant --shards 2 | Take out 'sweep', 'load'
      """)
  void mistakesAreNamed(String more, String options, String message) throws IOException {
    assertThat(advise(ORDERS + more, options).hasStatus(2).err()).contains(message);
  }
}
