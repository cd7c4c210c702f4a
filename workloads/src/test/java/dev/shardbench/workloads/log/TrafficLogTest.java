package dev.shardbench.workloads.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.RandomEdits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the samples, ' stands for ". */
class TrafficLogTest {
  private static final String PRINTED =
      json("{'size':5,'query':{'term':{'user':{'value':'a \\'b\\' ]','boost':1.0}}}}");
  private static final String SENT =
      json("{'query':{'term':{'user':{'value':'a \\'b\\' ]'}}},'size':5}");
  private static final LoggedIndices LOGS =
      new LoggedIndices(List.of("logs"), List.of("logs"), Map.of(), null);

  @TempDir Path folder;

  private static String json(String text) {
    return text.replace('\'', '"');
  }

  private static String quoted(String text) {
    return TextNode.valueOf(text).toString();
  }

  private static String shardLine(String phase, String index, int shards, String source) {
    return "[2024-01-02T03:04:05,006][WARN ][i.s.s."
        + phase
        + "   ] [n] ["
        + index
        + "][0] took[3ms], took_millis[3], stats[], total_shards["
        + shards
        + "], source["
        + source
        + "], id[], \n";
  }

  private static String har(String url, String text) {
    return json(
            "{'log':{'version':'1.2','entries':[{'request':{'cookies':[{'name':'sid','value':'hush'}],'headers':[{'name':'Authorization','value':'hush'}],'method':'POST','url':")
        + quoted(url)
        + json(",'postData':{'text':")
        + quoted(text)
        + json(
            "}},'response':{'content':{'text':'hush'}}},{'request':{'method':'GET','url':'https://k/app.js?t=hush'}}]}}");
  }

  /** Each has one search of logs. */
  static Stream<String> formats() {
    String twice = quoted(PRINTED).replaceAll("^.|.$", "");
    return Stream.of(
        shardLine("query", "logs-2024.01.02", 2, PRINTED).repeat(2)
            + shardLine("fetch", "logs-2024.01.02", 2, PRINTED),
        json(
                "{'component':'i.s.s.query','message':'[logs][0]','took':'3ms','total_shards':'1','source':")
            + quoted(PRINTED)
            + "}",
        json(
                "{'log.logger':'index.search.slowlog.query','elasticsearch.slowlog.message':'[.ds-logs-2024.01.02-000001][0]','elasticsearch.slowlog.took':'3ms',"
                    + "'elasticsearch.slowlog.total_shards':1,'elasticsearch.slowlog.source':")
            + quoted(twice)
            + "}",
        shardLine("query", "logs-v2", 1, PRINTED)
            + "[2024][WARN ][c.s.r.slowlog] [n] took[4ms], shards[{total:1}], source["
            + PRINTED
            + "], id[]",
        json(
                "{'elasticsearch.querylog.type':'dsl','elasticsearch.querylog.indices':['logs'],'elasticsearch.querylog.query':")
            + quoted(PRINTED)
            + "}",
        json(
                "{'event.action':'authentication_success','request.method':'POST','url.path':'/logs/_search','url.query':'pretty&token=hush','request.body':")
            + quoted(SENT)
            + "}",
        har("https://me:hush@host/proxy/logs/_search?key=hush", SENT),
        har(
            "https://k/s/x/internal/search/ese",
            json("{'params':{'index':'logs*','preference':'hush','body':") + SENT + "}}"),
        har(
            "https://k/internal/bsearch?compress=true",
            json(
                    "{'batch':[{'request':{'id':'poll','params':{}}},{'request':{'params':{'index':'logs','body':")
                + SENT
                + "}}}]}"),
        "\uFEFF" + SENT + "\r\n\r\n",
        json("{'index':'logs'}\n") + SENT);
  }

  private ShapeRequests read(String log, LoggedIndices indices, int top) throws IOException {
    return ShapeRequests.of(
        TrafficLog.read(List.of(Files.writeString(folder.resolve("a.log"), log))), indices, top);
  }

  private ShapeRequests read(String log) throws IOException {
    return read(log, LOGS, 20);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void everyFormatGivesTheSameRequestAndNoSecret(String log) throws IOException {
    ShapeRequests shapes = read(log);

    assertThat(shapes.entries())
        .extracting(ShapeRequests.Entry::name)
        .containsExactly("logs-term-user");
    JsonNode request = shapes.entries().get(0).request();
    assertThat(request.get("body")).isEqualTo(LogJson.object(SENT));
    assertThat(request.get("weight").asDouble()).isEqualTo(1);
    assertThat(request.get("index").asText()).isEqualTo("logs");
    assertThat(shapes.toString()).doesNotContain("hush");
  }

  @Test
  void valuesAreMaskedAndStructureIsNot() throws IOException {
    ShapeRequests shapes =
        read(
            json(
                """
        {'query':{'bool':{'filter':[{'term':{'type':'a'}},{'terms':{'id':[1,2]}}]}},'size':1}
        {'size':1,'query':{'bool':{'filter':[{'term':{'type':'{{b}}'}},{'terms':{'id':[3,4,5]}}]}}}
        {'size':2,'query':{'bool':{'filter':[{'term':{'type':'a'}},{'terms':{'id':[1,2]}}]}}}
        {'size':1,'query':{'bool':{'filter':[{'term':{'type':'a'}},{'terms':{'id':[0,1,2,3,4,5,6,7,8,9]}}]}}}
        """));

    assertThat(shapes.entries())
        .extracting(entry -> entry.request().get("weight").asInt())
        .containsExactly(2, 1, 1);
    ShapeRequests.Entry first = shapes.entries().get(0);
    assertThat(first.request().at("/body/query/bool/filter").toString())
        .isEqualTo(
            json("[{'term':{'type':'{{N.type}}'}},{'terms':{'id':'{{N.id}}'}}]")
                .replace("N", first.name()));
    assertThat(first.rows())
        .extracting(JsonNode::toString)
        .containsExactlyInAnyOrder(
            json("{'type':'a','id':[1,2]}"), json("{'type':'{{b}}','id':[3,4,5]}"));
  }

  @Test
  void aRewrittenLineCountsForAnotherShardsOrIsDropped() throws IOException {
    Function<String, String> line =
        query -> shardLine("query", "logs", 3, json("{'size':0,'query':" + query + "}"));
    ShapeRequests shapes =
        read(
            line.apply(
                    "{'range':{'at':{'from':1,'to':9,'include_lower':true,'include_upper':false,'boost':1.0}}}")
                + line.apply(
                    "{'range':{'at':{'from':null,'to':null,'include_lower':true,'include_upper':false}}}")
                + line.apply("{'match_none':{'boost':1.0}}")
                + line.apply("{'range':{'other':{'boost':1.0}}}").repeat(3)
                + line.apply("{'knn_score_doc':{'values':[]}}").repeat(6));

    assertThat(shapes.entries())
        .singleElement()
        .satisfies(
            entry -> {
              assertThat(entry.request().at("/body/query/range/at"))
                  .hasToString(json("{'gte':1,'lt':9}"));
              assertThat(entry.request().get("weight").asDouble()).isEqualTo(1);
            });
    assertThat(String.join(" ", shapes.notes()))
        .contains(
            "covers 25% of the log's searches: 1 of 4",
            "1 whose range", "2 whose vector", "threshold");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void everyLineEndingEndsALine(String ending) throws IOException {
    String log = (SENT + "\n" + shardLine("query", "logs", 1, PRINTED)).repeat(2);

    assertThat(read(log.replace("\n", ending)).notes().get(0)).contains("4 of 4");
  }

  @Test
  void indentedJsonIsRefusedWithItsCause() throws IOException {
    String indented = LogJson.object(SENT).toPrettyString();

    assertThatThrownBy(() -> read(indented)).hasMessageContaining("one search on each line");
  }

  @Test
  void writesCutLinesAndForeignLinesAreCountedAndStopNothing() throws IOException {
    String whole = shardLine("query", "logs", 1, PRINTED);
    String audit =
        json(
            "{'request.method':'METHOD','url.path':'/logs/PATH','url.query':'routing=r','request.body':'{}'}\n");
    ShapeRequests shapes =
        read(
            whole.substring(0, whole.length() - 20)
                + "\nhello\n"
                + "x".repeat(5 << 20)
                + "\n{\"a\":"
                + "[".repeat(9999)
                + "\n"
                + json("{'index':{'_id':1}}\n{'size':3}\n")
                + audit.replace("METHOD", "POST").replace("PATH", "_delete_by_query")
                + audit.replace("METHOD", "DELETE").replace("PATH", "_doc/1")
                + audit.replace("METHOD", "GET").replace("PATH", "_doc/a%2Fb")
                + whole
                + whole
                + shardLine("query", "other", 1, PRINTED)
                + shardLine("query", ".kibana", 1, PRINTED));

    assertThat(shapes.entries())
        .extracting(ShapeRequests.Entry::name)
        .containsExactly("logs-term-user", "logs-get");
    assertThat(shapes.entries().get(1).request().toString())
        .contains("_doc/a%2Fb", "\"routing\":\"r\"");
    assertThat(String.join(" ", shapes.notes()))
        .contains(
            "3 of 5",
            "1 on other indices",
            "1 on system",
            "2 cut",
            "2 of another kind",
            "3 writes");
  }

  @Test
  void theLoggedIndicesGoWhereTheFileSays() throws IOException {
    String log =
        shardLine("query", "prod-a", 1, PRINTED) + shardLine("query", "prod-b-2024.05", 1, "{}");

    assertThatThrownBy(() -> read(log)).hasMessageContainingAll("prod-a, prod-b-*", "'index'");
    assertThat(
            read(
                    log,
                    new LoggedIndices(
                        List.of("logs"), List.of("logs"), Map.of("prod-*", "logs"), null),
                    1)
                .notes())
        .contains("Searches that were dropped: 1 of rarer shapes.");
    assertThat(
            read(log, new LoggedIndices(List.of(), List.of(), Map.of(), "prod-b-*"), 20).entries())
        .extracting(entry -> entry.request().get("index").asText())
        .containsExactly("prod-b-*");
  }

  @Test
  void manyShapesAndLargeValuesKeepTheirCount() throws IOException {
    Path file = folder.resolve("a.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      for (int i = 0; i < 12_000; i++) {
        out.write(
            json("{'query':{'term':{'f"
                    + i
                    + "':1}}}\n"
                    + (i % 10 == 0
                        ? "{'query':{'term':{'big':'" + "x".repeat(20_000) + i + "'}}}\n"
                        : ""))
                .getBytes(UTF_8));
      }
    }
    ShapeRequests shapes = ShapeRequests.of(TrafficLog.read(List.of(file)), LOGS, 1);

    assertThat(shapes.notes().get(0)).endsWith("1,200 of 13,200.");
    assertThat(shapes.entries().get(0).rows()).hasSizeBetween(100, 999);
  }

  @Test
  @Timeout(120)
  void randomEditsCauseNoCrash() throws IOException {
    Random random = new Random(1);
    List<String> logs = formats().toList();
    int replayed = 0;
    for (int i = 0; i < 4000; i++) {
      String log =
          RandomEdits.of(logs.get(i % logs.size()), random)
              + "\n"
              + (i % 3 == 0 ? RandomEdits.of(logs.get(random.nextInt(logs.size())), random) : "");
      try {
        replayed += read(log).entries().size();
      } catch (ExperimentException refused) {
        assertThat(refused).hasMessageContaining("no search to replay");
      }
    }
    assertThat(replayed).isGreaterThan(500);
  }
}
