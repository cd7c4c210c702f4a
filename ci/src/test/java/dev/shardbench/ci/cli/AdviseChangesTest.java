package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Advice on rewrites and mappings. The proxy delays some searches, so that what gains is known. */
@Timeout(300)
@Tag("slow")
class AdviseChangesTest extends ProxiedCluster {
  private static final String DATA =
      """
      data:
        logs: {file: logs.csv, mappings: {properties: {message: {type: text}, shop: {type: keyword}, user: {type: keyword}}}}
      variants:
        today: {CLUSTER}
      """;

  private static final String LOGS =
      DATA
          + """
      parameters:
        user: {from: logs.user}
        shops: {file: shops.ndjson}
      requests:
        shops: {index: logs, body: {size: 0, query: {bool: {should: "{{shops.any}}"}}}}
        cheap: {body: cheap.txt}
        phrase: {index: logs, body: {size: 0, query: {bool: {filter: [{match_phrase: {message: w1 w2}}], must_not: {term: {user: "{{user}}"}}}}}}
        ending: {index: logs, body: {size: 0, query: {wildcard: {shop: "*1"}}}}
      """;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.write(
        folder.resolve("logs.csv"),
        Stream.concat(
                Stream.of("shop,user,price,message"),
                IntStream.range(0, 2000)
                    .mapToObj(
                        i -> "s" + i % 20 + ",u" + i + "," + i % 100 + ",w" + i % 3 + " w" + i % 5))
            .toList());
    Files.write(
        folder.resolve("shops.ndjson"),
        IntStream.range(2, 6)
            .mapToObj(
                count ->
                    IntStream.range(0, count)
                        .mapToObj(i -> "{\"term\": {\"shop\": \"s" + i + "\"}}")
                        .collect(Collectors.joining(",", "{\"any\": [", "]}")))
            .toList());
    Files.writeString(
        folder.resolve("cheap.txt"),
        """
        GET logs/_count
        {"query": {"bool": {"must_not": {"range": {"price": {"gt": 10}}}}}}
        GET logs/_search
        {"size": 0, "query": {"term": {"shop": "s1"}}}
        """);
  }

  private void delay(Predicate<Proxy.Call> slow) {
    proxy.faults =
        call -> call.kind().matches(".*_(search|count)") && slow.test(call) ? Proxy.late(15) : null;
  }

  /** Delays the searches with this text, except on an index that was created with the setting. */
  private void delayUnless(String setting, String search, int millis) {
    Set<String> fastIndices = ConcurrentHashMap.newKeySet();
    Function<Proxy.Call, Proxy.Fault> others = proxy.faults;
    proxy.faults =
        call -> {
          if (call.body().contains(setting)) {
            fastIndices.add(call.target().replaceFirst("\\?.*", "/"));
          }
          return call.body().contains(search)
                  && fastIndices.stream().noneMatch(call.target()::startsWith)
              ? Proxy.late(millis)
              : others.apply(call);
        };
  }

  private static boolean hasMistake(Proxy.Call call) {
    return call.body().contains("\"should\":[{\"term\"")
        || call.body().contains("\"must_not\":{\"range\"");
  }

  private JsonNode advise(String experiment, String... options) throws IOException {
    Outcome.of(
            Stream.concat(
                    Stream.of("advise", write(experiment), "--out", folder.resolve("out")),
                    Stream.of(options))
                .toArray())
        .hasStatus(0);
    return Outcome.json(folder.resolve("out/summary.json")).at("/decisions/0");
  }

  private static List<String> rules(JsonNode changes) {
    return changes.valueStream().map(each -> each.get("rule").asText()).toList();
  }

  @Test
  void itCombinesRewritesWithAMappingConfirmsThemOnOtherValuesAndWritesAnExperimentThatRuns()
      throws IOException {
    delay(AdviseChangesTest::hasMistake);
    delayUnless("index_phrases", "match_phrase", 15);

    JsonNode decision = advise(LOGS, "--budget", "60s", "--only", "rewrites,mappings");

    assertThat(decision.get("recommended").asText()).isEqualTo("advised");
    assertThat(rules(decision.at("/advice/changes")))
        .contains("merge-terms", "complement-range", "index-phrases");
    assertThat(decision.at("/advice/high").asDouble()).isLessThan(0.7);
    assertThat(decision.at("/advice/rewrites_alone/ratio").asDouble())
        .isBetween(decision.at("/advice/ratio").asDouble(), 0.9);
    assertThat(decision.at("/advice/rejected").toString()).contains("wildcard-field", "refused");
    assertThat(Outcome.of("report", folder.resolve("out/run.json")).hasStatus(0).out())
        .containsPattern("These \\d changes make your searches .* with answers equal on \\d+ calls")
        .contains("+ mappings.properties.message.index_phrases: true");
    assertThat(folder.resolve("out/summary.md")).content().doesNotContain("\"s1\"");
    assertThat(
            Outcome.json(folder.resolve("out/advised-index.json"))
                .at("/mappings/properties/message/index_phrases")
                .asBoolean())
        .isTrue();
    assertThat(cluster.client().get("/_cat/indices?format=json&expand_wildcards=all")).isEmpty();

    List<String> users =
        proxy.calls.stream()
            .filter(call -> call.body().contains("match_phrase"))
            .map(call -> call.body().replaceFirst("(?s).*\"user\":\"(u\\d+).*", "$1"))
            .toList();
    List<String> chosenOn = users.stream().distinct().limit(10).toList();
    int confirmation = users.indexOf(users.stream().distinct().skip(10).findFirst().orElseThrow());
    assertThat(users.subList(confirmation, users.size())).doesNotContainAnyElementsOf(chosenOn);

    Outcome.of(
            "run",
            folder.resolve("out/advised.yaml"),
            "--rounds",
            "2",
            "--out",
            folder.resolve("again"))
        .hasStatus(0);
    assertThat(Outcome.json(folder.resolve("again/summary.json")).get("comparisons"))
        .allMatch(each -> each.get("answers").asText().equals("equal"))
        .filteredOn(
            each ->
                each.get("metric").asText().equals("time") && each.get("ratio").asDouble() < 0.5)
        .extracting(each -> each.get("request").asText())
        .contains("shops", "cheap-1", "phrase");
  }

  @Test
  void aSettingIsTriedAgainOnceAMappingHasMendedTheWorstSearch() throws IOException {
    String experiment =
        DATA
            + """
        requests:
          phrase: {index: logs, weight: 10, body: {size: 0, query: {match_phrase: {message: w1 w2}}}}
          first: {index: logs, weight: 1, body: {sort: [user], track_total_hits: false}}
        """;
    delayUnless("index_phrases", "match_phrase", 100);
    delayUnless("sort.field", "track_total_hits\":false", 25);

    JsonNode decision = advise(experiment, "--budget", "40s", "--only", "mappings,settings");

    assertThat(rules(decision.at("/advice/changes")))
        .containsExactly("index-phrases", "index-sort");
  }

  @Test
  void aThirdSortOrderIsTriedForRequestsThatTwoLeaveOut() throws IOException {
    String experiment =
        DATA
            + """
        requests:
          shop: {index: logs, weight: 3, body: {query: {term: {shop: s1}}, sort: [price]}}
          first: {index: logs, weight: 2, body: {sort: [user], track_total_hits: false}}
        """;
    delay(call -> call.body().contains("s1"));
    delayUnless("sort.field\":\"user", "track_total_hits\":false", 15);

    assertThat(advise(experiment, "--budget", "30s", "--only", "settings").at("/advice/changes"))
        .extracting(each -> each.get("text").asText())
        .containsExactly("Sort the index by user");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--only rewrites", "--only rewrites --quick"})
  void onASampleAChangeThatNeedsACheckOfTheDataIsListedApart(String options) throws IOException {
    delay(AdviseChangesTest::hasMistake);

    JsonNode advice =
        advise(LOGS.replace("file: logs.csv", "file: logs.csv, limit: 1000"), options.split(" "))
            .get("advice");

    assertThat(rules(advice.get("changes")))
        .contains("merge-terms")
        .doesNotContain("complement-range");
    assertThat(advice.get("apart"))
        .filteredOn(each -> each.get("rule").asText().equals("complement-range"))
        .singleElement()
        .satisfies(
            each ->
                assertThat(each.at("/conditions/0/check").asText()).startsWith("GET /logs/_count"));
    assertThat(advice.get("changes")).allMatch(each -> each.at("/cost/indexing").isNumber());
    assertThat(advice.get("apart")).noneMatch(each -> each.at("/cost/indexing").isNumber());
    assertThat(advice.at("/costly/0/request").asText()).isEqualTo("cheap-1");
  }

  @Test
  void aRewriteThatAnswersDifferentlyIsRejectedAndTodayIsKept() throws IOException {
    delay(call -> call.body().contains("\"should\":[{\"term\""));
    Function<Proxy.Call, Proxy.Fault> delays = proxy.faults;
    proxy.faults =
        call ->
            call.body().contains("\"terms\"")
                ? Proxy.edited(real -> real.replace("\"value\":", "\"value\":1"))
                : delays.apply(call);

    JsonNode decision = advise(LOGS, "--budget", "20s", "--only", "rewrites");

    assertThat(decision.get("recommended").asText()).isEqualTo("today");
    assertThat(decision.at("/advice/changes")).isEmpty();
    assertThat(decision.at("/advice/rejected").toString()).contains("its answers to shops differ");
    assertThat(folder.resolve("out/advised.yaml")).doesNotExist();
  }

  @Test
  void eagerOrdinalsAreMeasuredUnderWrites() throws IOException {
    String experiment =
        """
        data:
          logs: {generate: {name: logs, documents: 20000}}
        variants:
          today: {CLUSTER}
        requests:
          users: {index: logs, body: {size: 0, aggs: {users: {terms: {field: user, size: 1}}}}}
        """;

    JsonNode advice = advise(experiment, "--quick", "--only", "mappings").get("advice");

    assertThat(advice.get("rejected").toString() + advice.get("apart"))
        .contains("eager-global-ordinals")
        .doesNotContain("refused", "could not be timed");
    assertThat(proxy.calls).anyMatch(call -> call.kind().contains("_clone"));
  }
}
