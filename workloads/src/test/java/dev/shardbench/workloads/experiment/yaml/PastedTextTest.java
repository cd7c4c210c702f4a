package dev.shardbench.workloads.experiment.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.RandomEdits;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.IndexPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Console text and index definitions, as far as no server is needed. In the samples, ' stands for "
 * and ~ for a line break.
 */
class PastedTextTest {
  private static final String CONSOLE =
      """
      # Two searches
      get logs/_search?size=0&q=level:error AND a&sort=at:desc&routing=a%2Cb&pretty // the first
      {
      \t/* a script,
           of two lines */
        "script_fields": {"x": {"script": \"""doc["n"]
      // not a comment\"""}}, # neither is "http://a"
        "from": 1// one
      }

      POST /_msearch
      {"index": "logs"}
      {"size": 1}
      GET logs/_doc/a%2Fb
      POST _query {"query": "FROM logs METADATA _id | LOOKUP JOIN logs ON a"}
      """;

  private static final String BODY =
      "'mappings':{'properties':{'a':{'type':'long'}}},'settings':{'index':{'number_of_shards':'3','uuid':'u','sort':{'field':'a'}}},'aliases':{'all':{'is_write_index':true}}";

  @TempDir Path folder;

  private Experiment parse(String pasted, String data, String variant, String request)
      throws IOException {
    Files.writeString(folder.resolve("p.txt"), pasted);
    String text =
        "data: {logs: {documents: [{a: 1}], "
            + data
            + "}}\nvariants: {v: {"
            + variant
            + "}}\nrequests: {r: {"
            + request
            + "}}";
    return new ExperimentFile("e", "e.yaml", folder, text).parse(false).get(0);
  }

  private Experiment requests(String pasted, String keys) throws IOException {
    return parse(pasted, "", "target: elasticsearch", "body: p.txt, " + keys);
  }

  private static String json(String text) {
    return text.replace('\'', '"').replace('~', '\n');
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void eachRequestOfAFileCountsWithItsFirstLine(String lineBreak) throws IOException {
    Experiment experiment = requests("\uFEFF" + CONSOLE.replace("\n", lineBreak), "");
    List<Call> calls = experiment.callsOf(experiment.variants().get(0)).reads();

    assertThat(experiment.requests())
        .extracting(Request::name)
        .containsExactly("r-1", "r-2", "r-3", "r-4");
    assertThat(
            calls.stream()
                .map(
                    call ->
                        call.withIndexNames(name -> "x-" + name)
                            .text()
                            .replaceFirst("(?s)\n.*", "")))
        .containsExactly(
            "POST /x-logs/_search?routing=a%2Cb",
            "POST /_msearch", "GET /x-logs/_doc/a%2Fb", "POST /_query");
    JsonNode search = calls.get(0).body();
    assertThat(search.at("/script_fields/x/script").asText())
        .isEqualTo("doc[\"n\"]\n// not a comment");
    assertThat(search.toString())
        .contains(
            json("'from':1"),
            json("'size':0"),
            json("{'query':'level:error AND a'}"),
            json("[{'at':'desc'}]"));
    assertThat(calls.get(1).withIndexNames(name -> "x-" + name).text())
        .contains(json("{'index':'x-logs'}~{'size':1}"));
    assertThat(calls.get(3).withIndexNames(name -> "x-" + name).text())
        .contains("FROM x-logs METADATA _id | LOOKUP JOIN x-logs ON a");
    assertThat(experiment.notes()).containsExactly("In r, the pasted 'pretty' is not sent.");
  }

  @Test
  void theExperimentsKeysWinWithANote() throws IOException {
    Experiment experiment = requests("GET prod/_count?routing=a", "index: logs, routing: b");

    assertThat(experiment.callsOf(experiment.variants().get(0)).reads().get(0).path())
        .isEqualTo("/logs/_count?routing=b");
    assertThat(experiment.notes())
        .containsExactlyInAnyOrder(
            "In r, its 'index' replaces the pasted prod.",
            "In r, its 'routing' replaces the pasted one.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      GET logs/_search~{}~~POST logs/_update/1~{}   ; p.txt, line 4: 'POST _update/1' writes
      DELETE logs                                   ; 'DELETE' writes
      PUT logs/_search                              ; writes
      POST logs/_doc/1                              ; writes
      GET logs/_refresh                             ; no call that Shardbench can check
      GET prod/_search                              ; line 1: unknown index 'prod'
      GET logs/_search?filter_path=a                ; 'filter_path' cannot be checked
      GET logs/_search?scroll=1m                    ; needs 'pages'
      GET logs/_search~{}~{}                        ; line 3: _search takes one body
      GET logs/_search~~{'a':1,~'a':2}              ; line 4: duplicate key 'a', first on line 3
      GET logs/_search~{'a':'''b}                   ; line 2: a raw string does not end
      GET logs/_msearch~{}                          ; a header and a body
      POST _query~{'query':'FROM logs WHERE {{a}}'} ; Write ? there
      """)
  void aMistakeIsNamedWithItsLine(String pasted, String message) {
    assertThatThrownBy(() -> requests(json(pasted), ""))
        .isInstanceOf(ExperimentException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "GET logs/_count; cannot run _count",
        "GET logs/_search?preference=a; takes no 'preference'"
      })
  void theEngineRefusesWhatItCannotHonour(String pasted, String message) {
    assertThatThrownBy(() -> parse(pasted, "", "target: engine", "body: p.txt"))
        .hasMessageContaining(message);
  }

  @Test
  @Timeout(120)
  void randomEditsCauseNoCrash() throws IOException {
    Random random = new Random(1);
    int read = 0;
    for (int i = 0; i < 4000; i++) {
      try {
        Experiment experiment = requests(RandomEdits.of(CONSOLE, random), "");
        experiment
            .callsOf(experiment.variants().get(0))
            .reads()
            .forEach(call -> assertThat(call.text()).isNotEmpty());
        read++;
      } catch (ExperimentException refused) {
        assertThat(refused).hasMessageMatching("(?s).*(p\\.txt|e\\.yaml).*");
      }
    }
    assertThat(read).isGreaterThan(200);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'logs-v7':{@}}",
        "PUT logs~{@}",
        "{'old':{'order':0,'index_patterns':['logs*'],@}}",
        "{'template':{@},'overlapping':[]}",
        "{'index_templates':[{'name':'t','index_template':{'index_patterns':['logs*'],'template':{@},'composed_of':[]}}]}",
        "{'component_templates':[{'name':'c','component_template':{'template':{@}}}]}",
        "# GET _index_template~{'index_templates':[{'name':'t','index_template':{'index_patterns':['l'],'composed_of':['c']}}]}~"
            + "{'component_templates':[{'name':'no','component_template':{'template':{'settings':{'codec':'x'}}}},{'name':'c','component_template':{'template':{@}}}]}"
      })
  void everyWrapperGivesTheSameDefinition(String wrapper) throws IOException {
    for (String body :
        List.of(
            BODY,
            BODY.replace(
                "{'properties':{'a':{'type':'long'}}}",
                "{'doc':{'properties':{'a':{'type':'long'}}}}"))) {
      Experiment experiment =
          parse(
              json(wrapper.replace("@", body)),
              "mappings: p.txt",
              "target: elasticsearch",
              "index: all, body: {}");
      DataEntry entry = experiment.data().get("logs");

      assertThat(entry.spec().mappings()).hasToString(json("{'properties':{'a':{'type':'long'}}}"));
      assertThat(entry.options())
          .isEqualTo(
              new IndexOptions(
                  3,
                  Map.of("sort.field", TextNode.valueOf("a")),
                  Map.of("all", JsonNodeFactory.instance.objectNode())));
      assertThat(experiment.notes()).containsExactly("Left out of the definition of logs: uuid.");
    }
  }

  @Test
  void aVariantsKeysWinOverTheDefinition() throws IOException {
    Files.writeString(
        folder.resolve("s.json"),
        json(
            "{'logs':{'settings':{'index.codec':'best_compression','index.sort.field':null,'index.blocks.write':true}}}"));
    Experiment experiment =
        parse(
            json("{" + BODY + "}"),
            "mappings: p.txt",
            "target: elasticsearch, shards: 2, settings: s.json",
            "index: logs, body: {}");
    DataEntry entry = experiment.data().get("logs");

    IndexPlan plan =
        IndexPlan.of(
                experiment.variants().get(0).layout(),
                Map.of("logs", Dataset.prepare(entry.spec(), 1, folder)),
                Map.of("logs", entry.options()))
            .get(0);

    assertThat(plan.shards()).isEqualTo(2);
    assertThat(plan.settings()).containsOnlyKeys("codec");
    assertThat(experiment.notes()).contains("Left out of the settings of v: blocks.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      {'index_patterns':['l'],'composed_of':['c']}                                       ; composed of 'c'
      {'a':{'mappings':{}},'b':{'mappings':{'dynamic':false}}}                           ; differing definitions
      {'mappings':{'a':{'properties':{}},'b':{'properties':{}}}}                         ; several types
      {'aliases':{'logs':{'routing':'1'}}}                                               ; a name other than 'logs'
      """)
  void anAmbiguousDefinitionIsRefused(String pasted, String message) {
    assertThatThrownBy(
            () ->
                parse(
                    json(pasted),
                    "mappings: p.txt",
                    "target: elasticsearch",
                    "index: logs, body: {}"))
        .hasMessageContaining(message);
  }
}
