package dev.shardbench.workloads.experiment.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.SearchOperation;
import dev.shardbench.workloads.operation.SqlOperation;
import dev.shardbench.workloads.targets.Layout;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExperimentFileTest {
  private static final String VALID =
      """
      data:
        items:
          documents: [{country: NO, light: on, zip: 01234, n: 7}]
      variants:
        one: {target: engine}
        two: {target: engine, shards: 2}
      parameters:
        country: {values: [NO, 'x"}']}
      requests:
        find:
          index: items
          body: {query: {term: {country: "{{country}}"}}}
      """;

  private static List<Experiment> parse(String text) {
    return new ExperimentFile("e", "e.yaml", Path.of("/base"), text).parse(false);
  }

  @Test
  void fillsInDefaults() {
    Experiment experiment = parse(VALID).get(0);
    assertThat(experiment.rounds()).isNull();
    assertThat(experiment.budget()).isEqualTo(Duration.ofMinutes(10));
    assertThat(experiment.caches()).isFalse();
    assertThat(experiment.variants().get(0).layout()).isEqualTo(Layout.DEFAULT);
    assertThat(experiment.variants())
        .extracting(Variant::baselines)
        .containsExactly(List.of(), List.of("one"));
  }

  @Test
  void keepsWordsAndLeadingZerosAsText() {
    Origin.Inline items = (Origin.Inline) parse(VALID).get(0).data().get("items").spec().origin();
    assertThat(items.documents().get(0).toString())
        .isEqualTo("{\"country\":\"NO\",\"light\":\"on\",\"zip\":\"01234\",\"n\":7}");
  }

  @Test
  void readsAFileAsWindowsSavesIt() {
    assertThat(parse("\uFEFF" + VALID.replace("\n", "\r\n"))).isEqualTo(parse(VALID));
  }

  @Test
  void readsJsonIndentedWithTabs() {
    String json =
        """
        {
        \t"data": {"items": {"documents": [{"a": 1}]}},
        \t"variants": {
        \t\t"one": {"target":\t"engine"}
        \t},
        \t"requests": {"all": {"index": "items", "body": {}}}
        }
        """;
    assertThat(parse(json).get(0).requests()).extracting(Request::name).containsExactly("all");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          shards: 2     | shard: 2                 | line 6: unknown key 'shard'. Did you mean 'shards'?
          shards: 2     | shards: 2, shards: 3     | line 6: duplicate key 'shards'
          shards: 2     | shards: two              | line 6: 'variants.two.shards' takes a whole number
          shards: 2     | version: 8.19.21         | line 6: 'version' does not apply to the target engine
          shards: 2     | baseline: once           | line 6: unknown variant 'once'. Did you mean 'one'?
          shards: 2     | fast_paths: [dense_cell] | Did you mean 'dense_cells'?
          index: items  | index: item              | line 11: unknown index 'item'
          {{country}}   | {{county}}               | unknown parameter 'county'
          "{{country}}" | {{country}}              | line 12: a key must be text
          shards: 2}    | shards: 2                | line 7: not valid YAML
          """)
  void namesTheLineAndTheCause(String right, String wrong, String message) {
    assertThatThrownBy(() -> parse(VALID.replace(right, wrong)))
        .isInstanceOf(ExperimentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void reportsSeveralMistakesAtOnce() {
    assertThatThrownBy(() -> parse(VALID.replace("shards", "shard").replace("values", "value")))
        .hasMessageContainingAll("line 6", "line 8");
  }

  @Test
  void refusesEndlessNesting() {
    assertThatThrownBy(() -> parse("title: " + "[".repeat(100_000)))
        .hasMessageContaining("nested deeper than 200");
  }

  @Test
  void aParameterStaysAValue() {
    Function<String, JsonNode> hostile = name -> TextNode.valueOf("x\"}' $1 &size=0");
    Call search =
        new Call(
                SearchOperation.INSTANCE,
                List.of("i"),
                Map.of("routing", "{{a}}"),
                TextNode.valueOf("{{a}}"),
                1)
            .fill(hostile);
    assertThat(search.body()).isEqualTo(hostile.apply("a"));
    assertThat(search.path()).isEqualTo("/i/_search?routing=x%22%7D%27%20%241%20%26size%3D0");

    Call sql =
        new Call(
                SqlOperation.INSTANCE,
                List.of(),
                Map.of(),
                JsonNodeFactory.instance.arrayNode().add("select '{{a}}', {{a}}"),
                1)
            .fill(hostile);
    assertThat(sql.body())
        .containsExactly(TextNode.valueOf("select ?, ?"), hostile.apply("a"), hostile.apply("a"));
  }

  @Test
  void aSweepGivesAnExperimentForEachValue() {
    List<Experiment> points = parse(VALID + "sweep: {setting: variants.*.shards, values: [3, 9]}");
    assertThat(points).extracting(each -> each.point().value().asInt()).containsExactly(3, 9);
    assertThat(points.get(1).variants()).allMatch(each -> each.layout().shards() == 9);
    assertThatThrownBy(() -> parse(VALID + "sweep: {setting: variant.one.shards, values: [3]}"))
        .hasMessageContaining("line 13: 'variant.one.shards' leads to no setting");
  }

  static List<String> builtInExperiments() {
    return Suite.all().stream().map(Suite::name).toList();
  }

  @ParameterizedTest
  @MethodSource("builtInExperiments")
  void everyBuiltInExperimentParses(String suite) {
    assumeTrue(
        !suite.matches("roll-up|big5")
            || System.getenv("SHARDBENCH_SERVER_JAVA_HOME") != null
            || Boolean.getBoolean("shardbench.requireServers"),
        "SHARDBENCH_SERVER_JAVA_HOME names no JDK 21");
    for (ExperimentFile file : Suite.builtIn(suite)) {
      assertThat(file.parse(true)).isNotEmpty();
      assertThat(file.parse(false)).isNotEmpty();
    }
  }

  @Test
  void theStarterExperimentParses() {
    assertThat(Suite.starter().parse(true)).isNotEmpty();
    assertThat(Suite.starter().parse(false)).isNotEmpty();
  }

  @Test
  void anchorsCountByTheirExpandedSize() {
    for (String leaf : List.of("x", "x".repeat(100_000))) {
      StringBuilder text = new StringBuilder("a0: &a0 " + leaf + "\n");
      int levels = leaf.length() == 1 ? 12 : 3;
      for (int i = 1; i <= levels; i++) {
        text.append("a" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ",").repeat(9) + "]\n");
      }
      assertThatThrownBy(() -> parse(text.toString()))
          .hasMessageContaining(
              "line " + (levels == 3 ? 4 : 8) + ": too large once its aliases are expanded");
    }
    assertThat(
            parse(
                    VALID
                        .replace("one: {", "one: &same {")
                        .replace("{target: engine, shards: 2}", "*same"))
                .get(0)
                .variants())
        .hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password: *hush",
        "password: *hush*",
        "password: &hush*x y",
        "password: !hush!x y",
        "password: !<hush",
        "password: !%hush y",
        "password: @hush",
        "password: \"\\xhush\"",
        "password: \"\\Uhushhush\"",
        "password: \"\\UFFFFFFFFhush\"",
        "password: 'hush",
        "password: {hush}",
        "password: {hush, hush}",
        "password: [hush]",
        "password: a,hush,hush",
        "password: a,heap,hush",
        "pasword: a,hush",
        "password:hush",
        "password=hush",
        "password hush",
        "api_key:hush",
        "shards: 2 password:hush",
        "password: a}hush",
        "password: x}\n  b: https://me:hush@host\n  c: {target: engine",
        "password: x}\nsweep: {setting: variants.a.password, values: [hush, hush]"
      })
  void noMistakeQuotesAPassword(String login) {
    String text =
        "requests: {r: {index: logs, body: {}}}\nvariants:\n  a: {target: elasticsearch, url: 'http://localhost', username: me, "
            + login
            + "}\n";
    assertThatThrownBy(() -> parse(text))
        .isInstanceOf(ExperimentException.class)
        .hasMessageStartingWith("e.yaml, line ")
        .hasMessageNotContaining("hush");
  }

  @Test
  void nowIsReadWholeOrRefused() {
    assertThat(parse(VALID + "now: 2018-02-01").get(0).now()).isEqualTo("2018-02-01T00:00:00Z");
    assertThat(parse(VALID + "now: 2018-02-01 10:20+01:00").get(0).now())
        .isEqualTo("2018-02-01T09:20:00Z");
    assertThatThrownBy(() -> parse(VALID + "now: 2018-02-01T10:20.123"))
        .hasMessageContaining("line 13: 'now' takes an instant");
  }

  @Test
  void copiesHaveALimit() {
    assertThatThrownBy(
            () -> parse(VALID.replace("documents:", "copies: 2000000000\n    documents:")))
        .hasMessageContaining("line 3: 'data.items.copies' takes a whole number from 1 to 100000");
  }
}
