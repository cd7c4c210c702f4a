package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnFilesTest {
  @TempDir Path folder;

  private Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  @Test
  void initWritesAnExperimentOnTheFileAndTheQuery() throws IOException {
    Path data = write("Sales 2021.csv", "zip;price: net;null\n007;1.5;a\n010;2;b\n007;4;c\n");
    Path query =
        write(
            "search.json",
            """
            GET sales/_search
            {"query": {"term": {"zip.keyword": "007"}}, "aggs": {"sum": {"sum": {"field": "price: net"}}}}
            """);
    Path out = folder.resolve("new");
    Outcome.of("init", "--data", data, "--query", query, "--out", out).hasStatus(0);
    Path experiment = out.resolve("experiment.yaml");
    String text = Files.readString(experiment);
    assertThat(text).contains("file: \"../Sales 2021.csv\"", "\"price: net\": {type: float}");
    Files.writeString(
        experiment, text.replace("today: {target: elasticsearch}", "today: {target: engine}"));
    JsonNode response =
        new ObjectMapper().readTree(Outcome.of("query", experiment).hasStatus(0).out());
    assertThat(response.at("/search/aggregations/sum/value").asDouble()).isEqualTo(5.5);
  }

  @Test
  void initNeedsAFormatForAnAmbiguousDate() throws IOException {
    Path data = write("a.csv", "k,day\na,03/04/2021\n");
    assertThat(Outcome.of("init", "--data", data, "--out", folder).hasStatus(2).err())
        .contains("line 2", "ambiguous");
    assertThat(folder.resolve("experiment.yaml")).doesNotExist();
    Path mappings =
        write(
            "m.json",
            "{\"a\": {\"mappings\": {\"properties\": {\"day\": {\"type\": \"date\", \"format\": \"dd/MM/yyyy\"}}}}}");
    Outcome.of("init", "--data", data, "--mappings", mappings, "--out", folder).hasStatus(0);
    assertThat(folder.resolve("experiment.yaml"))
        .content(UTF_8)
        .contains("day: {type: date, format: dd/MM/yyyy}");
  }

  private Outcome init(Object... options) {
    return Outcome.of(
        Stream.concat(Stream.of("init", "--out", folder), Stream.of(options)).toArray());
  }

  private Path json(String name, String content) throws IOException {
    return write(name, content.replace('\'', '"'));
  }

  @Test
  void initSaysWhichSearchedFieldsTheDataLacksAndWhy() throws IOException {
    Path data =
        json(
            "a.ndjson",
            "{'title':'t','at':{'lat':1,'lon':2},'o.n':1,'extra':1,'none':null,'labels':{'a':'b'}}");
    Path mappings =
        json(
            "m.json",
            """
          {'dynamic': false, '_source': {'excludes': ['body', 'meta'], 'includes': ['title', 'at', 'o', 'body', 'none', 'v', 'meta.*', 'labels']},
           'runtime': {'made': {'type': 'long', 'script': 'emit(1)'}},
           'properties': {'title': {'type': 'text', 'copy_to': 'all', 'fields': {'raw': {'type': 'keyword'}}}, 'all': {'type': 'text'},
             'name': {'type': 'alias', 'path': 'title'}, 'at': {'type': 'geo_point'}, 'o': {'properties': {'n': {'type': 'long'}}},
             'body': {'type': 'text', 'fields': {'raw': {'type': 'keyword'}}}, 'meta': {'properties': {'k': {'type': 'keyword'}}},
             'none': {'type': 'long'}, 'rank': {'type': 'long'}, 'v': {'type': 'dense_vector'}, 'labels': {'type': 'flattened'}}}
          """);
    Path query =
        json(
            "q.json",
            """
          {'runtime_mappings': {'own': {'type': 'long'}}, 'knn': {'field': 'v'}, 'sort': ['rank', '_score', 'own', 'made'],
           'aggs': {'range': {'terms': {'field': 'body.raw'}}, 'b': {'max': {'field': 'o.n'}}},
           'query': {'bool': {'must': [
             {'multi_match': {'query': 'x', 'fields': ['title^2', 'body', 'all', 'name', 'title.*', 'nothing*']}},
             {'query_string': {'query': 'typo:a AND (-meta.k:b OR title.raw:\\"c d:e\\") none:[10:00 TO 11:00]'}},
             {'geo_distance': {'distance': '1km', 'at': [1, 2]}}, {'exists': {'field': 'o'}},
             {'term': {'extra': 1}}, {'term': {'labels.a': 'b'}}, {'term': {'labels.z': 'b'}}]}}}
          """);

    String said = init("--data", data, "--mappings", mappings, "--query", query).hasStatus(0).err();

    String excluded =
        "the mapping's _source.excludes leaves it out, so no copy of the documents has it.";
    assertThat(
            said.lines()
                .filter(line -> line.startsWith("The data lacks"))
                .map(line -> line.replace("The data lacks the searched field ", "")))
        .containsExactly(
            "'body': " + excluded,
            "'body.raw': " + excluded,
            "'extra': it is not in the mapping, though documents have it.",
            "'labels.z': no document in it has a value.",
            "'meta.k': " + excluded,
            "'none': no document in it has a value.",
            "'nothing*': no field that it matches has a value.",
            "'rank': the mapping's _source.includes does not list it, so no copy of the documents has it.",
            "'typo': it is not in the mapping.",
            "'v': no document in it has a value. From 9.2, an export has vectors only if its search sent _source: {exclude_vectors: false}.");
  }

  @Test
  void initSaysWhyAServerNeedsItsWholeDistribution() throws IOException {
    Path data = json("a.ndjson", "{'price':1.5,'pinned':true}");
    Path mappings =
        json("m.json", "{'properties':{'price':{'type':'scaled_float','scaling_factor':10}}}");
    Path query = json("q.json", "{'query':{'term':{'pinned':true}}}");

    assertThat(
            init(
                    "--data",
                    data,
                    "--mappings",
                    mappings,
                    "--query",
                    query,
                    "--candidate-version",
                    "3.5.0")
                .hasStatus(0)
                .err())
        .containsOnlyOnce("gets 'distribution: full'")
        .containsPattern("Elasticsearch 8.19.21 gets .* lacks the field type scaled_float\\.");
    assertThat(folder.resolve("experiment.yaml"))
        .content(UTF_8)
        .contains(
            "title: Is OpenSearch 3.5.0 faster than Elasticsearch 8.19.21?",
            "today: {target: elasticsearch, version: \"8.19.21\", distribution: full}",
            "  candidate:\n    target: opensearch\n    version: \"3.5.0\"\n\n");
    assertThat(
            Outcome.of(
                    "init",
                    "--data",
                    data,
                    "--candidate-version",
                    "9",
                    "--out",
                    folder.resolve("b"))
                .hasStatus(2)
                .err())
        .contains("takes a whole version");
  }

  @Test
  void loggedValuesArePrivateAndRunWhateverTheyHold() throws IOException {
    String odd = "a\\u0000\\u001b\\u007f\\u0085\\u009b\\u2028\\uffff\\ud83d\\ude00{{b}}";
    Path data = json("shop.ndjson", "{'k\\u0085':'" + odd + "'}\n{'k\\u0085':'c'}");
    String search =
        "[2024][WARN ][i.s.s.query] [n] [shop][0] took[1ms], total_shards[1], source[{'query':{'term':{'k\\u0085.keyword':'VALUE'}}}], id[], \n";
    Path log =
        json("slow.log", search.replace("VALUE", odd) + search.replace("VALUE", odd + "\\ud83d"));
    write(".gitignore", "target");

    init("--data", data, "--traffic", log).hasStatus(0);

    assertThat(Files.readAllLines(folder.resolve(".gitignore")))
        .containsExactly("target", "/values/shop-term-k_keyword.ndjson");
    assertThat(folder.resolve("values/shop-term-k_keyword.ndjson"))
        .content(UTF_8)
        .contains("{{b}}\\ud83d\"");
    Path experiment = folder.resolve("experiment.yaml");
    Files.writeString(
        experiment,
        Files.readString(experiment).replace("{target: elasticsearch}", "{target: engine}"));
    Outcome.of("run", experiment, "--quick", "--out", folder.resolve("out")).hasStatus(0);
  }

  @Test
  void aFileThatIsInTheWayLeavesNoOther() throws IOException {
    String search =
        "[2024][WARN ][i.s.s.query] [n] [a][0] took[1ms], total_shards[1], source[{'query':{'term':{'k':VALUE}}}], id[], \n";
    Path log = json("slow.log", search.replace("VALUE", "7") + search.replace("VALUE", "8"));
    write("values", "mine");

    assertThat(init("--traffic", log).hasStatus(2).err()).contains("values is not a folder");
    assertThat(folder.resolve("experiment.yaml")).doesNotExist();

    Files.delete(folder.resolve("values"));
    init("--traffic", log).hasStatus(0);
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder(
            "slow.log", "values", ".gitignore", "experiment.yaml", "shardbench.schema.json");
  }

  @Test
  void skewShowsTheShardsAndKeepsKeysAsText() throws IOException {
    Path data = write("a.csv", "k,other\nUS,<b>\nUS,<b>\njanuary,\nfebruary,<b>\n");
    Outcome skew =
        Outcome.of(
                "skew",
                data,
                "--by",
                "k",
                "other",
                "--shards",
                5,
                "--formula",
                "scaled",
                "modulo",
                "--partition-size",
                1,
                2,
                "--out",
                folder)
            .hasStatus(0);
    assertThat(skew.out())
        .containsPattern("k +5 +scaled +2.50× +2 +0 +2 +unfit  0 2 0 1 1")
        .containsPattern("k +5 +modulo +3.75× +3 +0 +3 +unfit  0 0 1 0 3")
        .containsPattern("shard\n\\(as it is\\) +5 +scaled +1.25× .* 1  1 1 0 1 1")
        .contains("k has fewer values than 5 shards")
        .containsPattern("US +2 +50.0%")
        .contains("set number_of_routing_shards to 5");
    assertThat(folder.resolve("skew.html"))
        .content(UTF_8)
        .contains("<td>&lt;b&gt;</td>", "5 shards, modulo formula");
    assertThat(Outcome.json(folder.resolve("skew.json")).at("/keys/1/withNoKey").asInt())
        .isEqualTo(1);
    assertThat(
            Outcome.of("skew", data, "--by", "k", "--shards", 0, "--out", folder)
                .hasStatus(2)
                .err())
        .contains("at least one shard");
  }
}
