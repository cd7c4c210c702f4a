package dev.shardbench.workloads.advise.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.reports.run.Advice;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.SearchOperation;
import dev.shardbench.workloads.targets.IndexOptions;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What rules decline, and what they do with placeholders. */
class RulesTest {
  private static final JsonNode MAPPING =
      RandomSearch.json(
          """
          {`properties`: {`n`: {`type`: `long`}, `odd`: {`type`: `long`}, `k`: {`type`: `keyword`}, `a`: {`type`: `text`}, `b`: {`type`: `text`},
            `c`: {`type`: `text`}, `t`: {`type`: `text`, `fields`: {`raw`: {`type`: `keyword`}}}, `d`: {`type`: `date`}}}
          """);

  @TempDir Path folder;

  /** The parameter p is "ab" and "a?" by turns, and q is always "ab". */
  private Setup setup(boolean sample, String... bodies) {
    List<JsonNode> documents =
        List.of(
            RandomSearch.json("{`n`: 1, `odd`: `007`, `k`: `x`}"),
            RandomSearch.json("{`n`: 2, `odd`: 7}"));
    Dataset data = Dataset.prepare(new DataSpec(new Origin.Inline(documents), MAPPING), 1, folder);
    Facts facts =
        new Facts(
            position ->
                name -> TextNode.valueOf(name.equals("p") && position % 2 == 1 ? "a?" : "ab"),
            Map.of("i", data),
            sample ? Set.of("i") : Set.of());
    Map<String, Setup.Asked> requests = new LinkedHashMap<>();
    for (String text : bodies) {
      JsonNode body = RandomSearch.json(text);
      requests.put(
          "r" + requests.size(),
          new Setup.Asked(
              new Call(SearchOperation.INSTANCE, List.of("i"), Map.of(), body, 0),
              List.of(body),
              false));
    }
    return new Setup(
        facts,
        requests,
        Map.of("i", new Setup.Index(MAPPING, new IndexOptions(1, Map.of(), Map.of()))),
        Map.of(),
        false);
  }

  private static Change only(String rule, Setup setup) {
    List<Change> changes =
        Rules.ALL.stream()
            .filter(each -> each.about().name().equals(rule))
            .flatMap(each -> each.propose(setup).stream())
            .toList();
    assertThat(changes).hasSize(1);
    return changes.get(0);
  }

  private static String body(Change change, Setup setup) {
    assertThat(change.terms().objections()).isEmpty();
    return change.edit().apply(setup).asked("r0").bodies().get(0).toString().replace('"', '`');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          wildcard-to-prefix | {`query`: {`wildcard`: {`k`: `{{p}}*`}}}     | {} | other wildcards
          script-to-query    | {`query`: {`script`: {`script`: `doc['n'].value % 2 == 0`}}} | {} | does more than compare
          number-as-keyword  | {`query`: {`term`: {`odd`: 7}}}              | {} | such as 007
          number-as-keyword  | {`query`: {`term`: {`n`: 7}}}                | {`query`: {`query_string`: {`query`: `7`}}} | by a pattern
          wildcard-field     | {`query`: {`wildcard`: {`k`: `*x`}}}         | {`fields`: [`k*`]} | by a pattern
          wildcard-field     | {`query`: {`wildcard`: {`t`: `*x`}}}         | {} | single words
          index-prefixes     | {`query`: {`prefix`: {`t`: `x`}}}            | {`query`: {`multi_match`: {`query`: `x`, `type`: `phrase_prefix`, `fields`: [`t^2`]}}} | max_expansions
          index-sort         | {`sort`: [{`d`: `desc`}]}                    | {`terminate_after`: 5} | order of the documents
          round-now          | {`query`: {`range`: {`d`: {`gte`: `now-1h`}}}} | {} | pins now
          doc-values-for-source | {`_source`: [`n`, `t`]}                   | {} | no doc values
          """)
  void aRuleThatDeclinesSaysWhyAndMindsTheOtherRequests(
      String rule, String body, String other, String why) {
    assertThat(only(rule, setup(false, body, other)).terms().objections())
        .singleElement()
        .asString()
        .contains(why);
  }

  @Test
  void aPlaceholderStaysWhereAllItsValuesAllowIt() {
    Setup setup = setup(false, "{`query`: {`wildcard`: {`k`: `{{q}}*`}}}");

    assertThat(body(only("wildcard-to-prefix", setup), setup))
        .isEqualTo("{`query`:{`prefix`:{`k`:{`value`:`{{q}}`}}}}");
  }

  @Test
  void onASampleAScriptGetsAFormThatNeedsNoConditionAndAComplementIsNotShown() {
    String script = "{`query`: {`script`: {`script`: `doc['n'].value > 1`}}}";
    String excluded = "{`query`: {`bool`: {`must_not`: {`range`: {`n`: {`gt`: 1}}}}}}";

    assertThat(body(only("script-to-query", setup(false, script)), setup(false, script)))
        .doesNotContain("must_not");
    assertThat(body(only("script-to-query", setup(true, script)), setup(true, script)))
        .contains("`must_not`:[{`range`:{`n`:{`lte`:1}}}]");
    assertThat(only("script-to-query", setup(true, script)).terms().conditions()).isEmpty();
    assertThat(only("complement-range", setup(false, excluded)).terms().conditions())
        .hasSize(2)
        .allMatch(Advice.Condition::shown);
    assertThat(only("complement-range", setup(true, excluded)).terms().conditions())
        .singleElement()
        .satisfies(
            each -> assertThat(each.shown()).isFalse(),
            each -> assertThat(each.check()).contains("GET /i/_count", ".size() > 1"));
  }

  @Test
  void onlyWhatNoRequestReadsIsTurnedOff() {
    Setup setup =
        setup(
            false,
            "{`query`: {`bool`: {`filter`: {`match`: {`t`: `x`}}, `must`: {`script`: {`script`: `doc['n'].value > 1`}}}}, `sort`: [`d`]}");

    JsonNode fields =
        only("unused-structures", setup)
            .edit()
            .apply(setup)
            .definition("i")
            .at("/mappings/properties");

    assertThat(fields.get("t")).isEqualTo(RandomSearch.json("{`type`: `text`, `norms`: false}"));
    assertThat(fields.get("k"))
        .isEqualTo(RandomSearch.json("{`type`: `keyword`, `index`: false, `doc_values`: false}"));
    assertThat(List.of(fields.get("n"), fields.get("d"))).allMatch(each -> each.size() == 1);
  }

  @Test
  void whatChangesTheAnswerIsOnlyOffered() {
    Setup setup =
        setup(
            false,
            "{`from`: 900, `_source`: [`n`], `query`: {`multi_match`: {`query`: `x`, `fields`: [`a^2`, `b`, `c`, `t`]}}}");

    assertThat(Stream.of("no-total-hits", "doc-values-for-source", "search-after", "copy-to"))
        .allMatch(rule -> only(rule, setup).terms().aim() == Terms.Aim.OTHER_ANSWERS);
    assertThat(body(only("copy-to", setup), setup)).contains("`fields`:[`all_text`]");
    assertThat(only("copy-to", setup).edit().apply(setup).definition("i").findValues("copy_to"))
        .hasSize(4);
  }
}
