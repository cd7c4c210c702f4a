package dev.shardbench.workloads.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.RandomEdits;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.SearchOperation;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    return line(index + "][0", shards, 0, 3, "4 hits", source)
        .replace("i.s.s.query", "i.s.s." + phase);
  }

  /** Of the query phase on {@code index][shard}, which ended in this second. */
  private static String line(
      String shard, int shards, int second, int millis, String hits, String source) {
    return "["
        + LocalDateTime.of(2024, 1, 2, 3, 4, 5, 6_000_000).plusSeconds(second)
        + "][WARN ][i.s.s.query   ] [n] ["
        + shard
        + "] took[3ms], took_millis["
        + millis
        + "], total_hits["
        + hits
        + "], stats[], total_shards["
        + shards
        + "], source["
        + source
        + "], id[], \n";
  }

  private static String line(String shard, int shards, int second, String source) {
    return line(shard, shards, second, 3, "4 hits", json(source));
  }

  /** Each request's weight, index and bodies, with the logged values in their places. */
  private static List<String> replayed(ShapeRequests shapes) {
    return shapes.entries().stream()
        .map(
            entry -> {
              JsonNode request = entry.request();
              Call call =
                  new Call(SearchOperation.INSTANCE, List.of(), Map.of(), request.path("body"), 0);
              Stream<JsonNode> bodies =
                  entry.rows().isEmpty()
                      ? Stream.of(call.body())
                      : entry.rows().stream()
                          .map(
                              row ->
                                  call.fill(
                                          name ->
                                              row.get(name.substring(entry.name().length() + 1)))
                                      .body());
              return request.get("weight").asInt()
                  + " "
                  + request.get("index").asText()
                  + " "
                  + bodies
                      .map(body -> body.toString().replace('"', '\''))
                      .distinct()
                      .sorted()
                      .collect(Collectors.joining(" "));
            })
        .toList();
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
    String plain = shardLine("query", "logs", 1, PRINTED).strip();
    String asJson =
        json(
                "{'component':'i.s.s.query','message':'[logs][0]','took':'3ms','total_shards':'1','source':")
            + PRINTED
            + "}";
    String topQuery =
        json(
                "{'timestamp':1,'indices':['logs'],'measurements':{'latency':{'number':3,'count':1}},'source':")
            + PRINTED
            + "}";
    return Stream.of(
        asJson,
        "es01-1  | " + asJson,
        "Jan  2 03:04:05 host elasticsearch[17]: " + plain,
        "2024-01-02T03:04:05Z stdout P "
            + asJson.substring(0, 40)
            + "\n2024-01-02T03:04:05Z stdout F "
            + asJson.substring(40),
        json("{'stream':'stdout','log':")
            + quoted(" ".repeat(9000) + plain.substring(0, 9))
            + json("}\n{'stream':'stdout','log':")
            + quoted(plain.substring(9) + "\n")
            + "}",
        json("{\n 'events': [\n  {'eventId': '1',\n 'message': ")
            + quoted(plain)
            + json("}],\n 'searchedLogStreams': []}"),
        json("[\n {'@timestamp': '2024',\n '@message': ") + quoted(plain) + "}]",
        json("{'took':3,'timed_out':false,'hits':{'hits':[{'_id':'hush','_source':")
            + asJson
            + "}]}}",
        json(
                "{'log':{'logger':'index.search.slowlog.query'},'event':{'duration':3000000},'elasticsearch':{'index':{'name':'logs'},'shard':{'id':'0'},'slowlog':{'total_shards':1,'source_query':")
            + quoted(PRINTED)
            + "}}}",
        json("{'top_queries': [\n") + topQuery + "]}",
        topQuery.replace(PRINTED, quoted(PRINTED)),
        json(
                "{'audit_category':'AUTHENTICATED','audit_rest_request_method':'GET','audit_rest_request_path':'/logs/_search','audit_rest_request_params':{'token':'hush','size':'5'},'audit_request_body':")
            + quoted(SENT.replace(":5", ":1"))
            + json(
                "}\n{'audit_category':'GRANTED_PRIVILEGES','audit_request_layer':'TRANSPORT','audit_request_body':")
            + quoted(PRINTED)
            + "}",
        json(
                "{'event':{'action':'authentication_success'},'url':{'original':'/logs/_search?token=hush'},'http':{'request':{'method':'POST','body':{'content':")
            + quoted(SENT)
            + "}}}}",
        line("logs-2024.01.02][0", 2, 0, 3, "1 hits", PRINTED)
            + line("logs-2024.01.02][1", 2, 0, 3, "1 hits", PRINTED)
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
            + "[2024-01-02T03:04:05,007][WARN ][c.s.r.slowlog] [n] took[4ms], shards[{total:1}], source["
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
    assertThat(request.get("body"))
        .isEqualTo(
            LogJson.object(
                json("{'size':5,'query':{'term':{'user':{'value':'{{logs-term-user.user}}'}}}}")));
    assertThat(shapes.entries().get(0).rows())
        .singleElement()
        .hasToString(json("{'user':'a \\'b\\' ]'}"));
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
  void noValueIsInARequestEvenIfItNeverChanges() throws IOException {
    ShapeRequests shapes =
        read(
            json(
                """
        {'query':{'bool':{'filter':[{'term':{'source':'hush@example.com'}},{'terms':{'id':['hush']}},{'range':{'size':{'gte':4711}}},{'parent_id':{'type':'t','id':'hush'}}]}},'search_after':['hush'],'sort':['at']}
        {'query':{'span_term':{'type':'hush'}},'aggs':{'a':{'filters':{'filters':{'hush':{'match_all':{}}}}},'b':{'range':{'field':'n','ranges':[{'from':4711}]}}}}
        {'query':{'script':{'script':{'source':'doc.n.value > 4711','params':{'size':'hush'}}}},'sort':[{'_geo_distance':{'at':[4711,1]}}]}
        {'url.path':'/logs/_doc/hush','request.method':'GET','url.query':'routing=hush'}
        {'url.path':'/_query','request.method':'POST','request.body':{'query':'FROM logs | WHERE n == 4711'}}
        {'size':0,'from':0,'aggs':{'a':{'terms':{'field':'user','size':3,'min_doc_count':2}}}}
        """));

    assertThat(shapes.entries())
        .hasSize(6)
        .allSatisfy(
            entry -> assertThat(entry.name() + entry.request()).doesNotContain("hush", "4711"));
    assertThat(shapes.entries())
        .filteredOn(entry -> entry.rows().isEmpty())
        .extracting(ShapeRequests.Entry::name)
        .containsExactly("logs-terms");
  }

  @Test
  void aScriptsLiteralsAreValuesAndItsFieldsAreNot() throws IOException {
    String log =
        Stream.of(
                "doc['a1'].value > 5 && doc['u'].value == 'x'",
                "doc['a1'].value > 7.5 && doc['u'].value == 'y'",
                "doc['a2'].value > 5 && doc['u'].value == 'x'")
            .map(
                script ->
                    json("{'query':{'script':{'script':{'source':") + quoted(script) + "}}}}\n")
            .collect(Collectors.joining());

    assertThat(read(log).entries())
        .extracting(entry -> entry.request().get("weight").asInt(), entry -> entry.rows().size())
        .containsExactly(tuple(2, 2), tuple(1, 1));
  }

  @Test
  void theShardsOfASearchGiveItsBodyTogether() throws IOException {
    String sorted = ",'sort':[{'at':{'order':'desc'}}]";
    String log =
        line(
                "logs-2024.01.01][0",
                5,
                0,
                "{'size':0,'query':{'match_none':{'boost':1.0}}"
                    + sorted
                    + ",'track_total_hits':-1}")
            + line(
                "logs-2024.01.02][0",
                5,
                0,
                "{'size':0,'query':{'range':{'at':{'from':1,'to':9,'include_lower':true,'include_upper':false,'boost':1.0}}}"
                    + sorted
                    + "}")
            + line(
                "logs-2024.01.03][0",
                5,
                0,
                "{'query':{'range':{'at':{'from':null,'to':null,'include_lower':true,'include_upper':false}}}"
                    + sorted
                    + "}");

    assertThat(replayed(read(log)))
        .containsExactly("1 logs {'query':{'range':{'at':{'gte':1,'lt':9}}}" + sorted + "}");
  }

  @Test
  void aboveAThresholdALoneLineIsAWholeSearchOfTheShapeThatWasSent() throws IOException {
    String search = "{'query':{'term':{'u':VALUE}},'sort':['at']";
    String log =
        line("logs][0", 5, 0, search.replace("VALUE", "1") + "}")
            + line(
                "logs][3", 5, 9, search.replace("VALUE", "2") + ",'size':0,'track_total_hits':-1}");

    assertThat(replayed(read(log)))
        .containsExactly(
            "2 logs " + search.replace("VALUE", "1") + "} " + search.replace("VALUE", "2") + "}");
    assertThat(replayed(read(log.replace("took_millis[3]", "took_millis[0]")))).hasSize(2);
  }

  @Test
  void aSearchThatCannotBeToldIsCountedForItsShapeOrDropped() throws IOException {
    String none = "{'query':{'match_none':{}}}";
    String log =
        line("logs-2024.01.01][0", 1, 0, "{'query':{'range':{'at':{'gte':1}}}}")
            + line("logs-2024.01.01][0", 2, 5, none)
            + line("logs-2024.01.02][0", 2, 5, "{'query':{'range':{'at':{}}}}")
            + line("logs-2024.01.02][0", 2, 10, "{'query':{'range':{'other':{}}}}")
            + line("logs-2024.01.02][0", 2, 15, none)
            + line("logs-2024.01.02][0", 1, 20, "{'query':{'range':{'whole':{}}}}")
            + line("logs-2024.01.02][0", 1, 25, "{'query':{'knn_score_doc':{'values':[]}}}");
    ShapeRequests shapes = read(log);

    assertThat(replayed(shapes))
        .containsExactly(
            "2 logs {'query':{'range':{'at':{'gte':1}}}}",
            "1 logs {'query':{'range':{'whole':{}}}}");
    assertThat(String.join(" ", shapes.notes()))
        .contains(
            "cover 50% of the log's searches: 3 of 6",
            "1 whose range", "1 whose vector", "1 that every shard", "threshold");
  }

  @Test
  void aSearchThatSkippedShardsLeavesTheNextOneItsLines() throws IOException {
    String narrow = "{'query':{'range':{'at':{'gte':1}}}}";
    String wide = "{'query':{'range':{'at':{}}}}";
    String log =
        line("logs-2024.01.02][0", 2, 0, narrow)
            + (line("logs-2024.01.01][0", 2, 0, wide) + line("logs-2024.01.02][0", 2, 0, wide))
                .replace("05.006", "05.106");

    assertThat(replayed(read(log))).containsExactly("2 logs " + narrow + " " + wide);
  }

  @Test
  void aBucketMayBeNamedRange() throws IOException {
    String search =
        "{'aggs':{'range':{'filters':{'filters':{'range':{'range':{'at':{BOUNDS}}}}}}}}";
    String log =
        line("logs][0", 3, 0, search.replace("BOUNDS", "'from':null"))
            + line("logs][1", 3, 0, search.replace("BOUNDS", "'from':1"))
            + line("logs][2", 3, 0, search.replace("'range':{'at':{BOUNDS}}", "'match_none':{}"));

    assertThat(replayed(read(log)))
        .containsExactly("1 logs " + search.replace("BOUNDS", "'gte':1"));
  }

  @Test
  void theLatestHitsNeedOnlyTheNewestIndex() throws IOException {
    String latest =
        "{'query':{'range':{'at':{}}},'sort':[{'at':{'order':'desc'}}],'track_total_hits':false}";
    ShapeRequests shapes =
        read(
            line("logs-2024.01.02][0", 9, 0, latest)
                + line("logs-2024.01.01][0", 9, 5, latest.replace("'at':{}", "'other':{}")));

    assertThat(replayed(shapes)).containsExactly("1 logs " + latest);
  }

  @Test
  void aScrollsLaterPagesAndOurOwnSamplingAreNoTraffic() throws IOException {
    Function<String, String> page = body -> line("logs][0", 1, 0, 3, "25 hits", json(body));
    ShapeRequests shapes =
        read(
            page.apply("{'size':5,'sort':[{'_doc':{'order':'asc'}}]}").repeat(2)
                + page.apply("{'size':7}").repeat(5)
                + page.apply("{'size':2}").repeat(3)
                + page.apply("{'size':1000,'stats':['shardbench']}")
                + json(
                    "{'url.path':'/_search/scroll','request.method':'POST','request.body':'{}'}"));

    assertThat(replayed(shapes))
        .containsExactlyInAnyOrder(
            "1 logs {'size':5,'sort':[{'_doc':{'order':'asc'}}]}",
            "1 logs {'size':7}",
            "3 logs {'size':2}");
    assertThat(String.join(" ", shapes.notes()))
        .contains("5 of 5", "6 follow-ups", "1 of Shardbench's own sampling");
  }

  @Test
  void theShareThatFoundNothingIsThatOfWholeSearches() throws IOException {
    StringBuilder log = new StringBuilder(line("logs][0", 1, 99, 3, "0+ hits", json("{'size':1}")));
    for (int search = 0; search < 4; search++) {
      log.append(line("logs][0", 2, search, 3, "0 hits", "{}"))
          .append(line("logs][1", 2, search, 3, search + " hits", "{}"));
    }

    assertThat(read(log.toString()).entries())
        .extracting(entry -> entry.request().at("/answers/empty_in_log").asText())
        .containsExactly("0.25", "unknown");
  }

  @Test
  void theQueryLogCountsNeitherFailuresNorTheChildrenOfAQueryAndKeepsAnEsqlFilter()
      throws IOException {
    ShapeRequests shapes =
        read(
            json(
                """
        {Q.type':'dsl',Q.query':'{}','event.outcome':'failure'}
        {Q.type':'dsl',Q.query':'{}','elasticsearch.parent.node.id':'n','elasticsearch.parent.task.id':7}
        {Q.type':'eql',Q.query':'any where true','elasticsearch.node.id':'n','elasticsearch.task.id':7}
        {Q.type':'dsl',Q.query':'{}',Q.dsl.total_count':0,'elasticsearch.parent.node.id':'n','elasticsearch.parent.task.id':8}
        {Q.type':'esql',Q.query':'FROM logs | WHERE ??f > ?n',Q.params':{'f':'bytes','n':'10'},Q.esql.filter':'{\\'range\\':{\\'at\\':{\\'gte\\':\\'now-15m\\',\\'boost\\':1.0}}}'}
        {Q.type':'esql',Q.query':'FROM logs | WHERE u == ?',Q.params':{'?':['007']}}
        {Q.search_type':'ESQL',Q.query':'FROM logs',Q.success':false}
        """
                    .replace("Q.", "'elasticsearch.querylog.")));

    assertThat(replayed(shapes))
        .containsExactlyInAnyOrder(
            "1 logs {}",
            "1 logs {'query':'FROM logs | WHERE ??f > ?n','filter':{'range':{'at':{'gte':'now-15m'}}},'params':[{'f':'bytes'},{'n':10}]}",
            "1 logs {'query':'FROM logs | WHERE u == ?','params':['007']}");
    assertThat(String.join(" ", shapes.notes()))
        .contains("2 that failed", "1 follow-ups", "1 to endpoints");
  }

  @Test
  void aSearchWithNoBodyIsForEverythingOnlyInAnAuditLogThatHasBodies() throws IOException {
    String bare =
        json(
            "{'event.action':'authentication_success','request.method':'GET','url.path':'/logs/_search'}\n");

    assertThatThrownBy(() -> read(bare))
        .hasMessageContainingAll("1 with no body", "emit_request_body");
    assertThatThrownBy(
            () ->
                read(json("{'event.action':'access_granted','action':'indices:data/read/search'}")))
        .hasMessageContaining("authentication_success");
    assertThat(replayed(read(bare + bare.replace("}", json(",'request.body':'{\\'size\\':1}'}")))))
        .containsExactlyInAnyOrder("1 logs {}", "1 logs {'size':1}");
  }

  @Test
  void aGroupOfTopQueriesCountsAllItsSearches() throws IOException {
    String group =
        "{'indices':['logs'],'search_type':'dfs_query_then_fetch','source':{'size':1},'measurements':{'latency':{'number':9,'count':2000000000}}}";

    assertThat(read(json("{'top_queries':[" + group + "]}")).entries().get(0).request().toString())
        .contains("2.0E9", "dfs_query_then_fetch");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
  void anotherEncodingIsNamed(String encoding) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("b.log"),
            shardLine("query", "logs", 1, PRINTED.replace("user", "rôle")),
            Charset.forName(encoding));

    assertThatThrownBy(() -> ShapeRequests.of(TrafficLog.read(List.of(file)), LOGS, 1))
        .hasMessageContaining("not in UTF-8");
  }

  @Test
  void onExistingIndicesOnlyADateOrAGenerationIsWidened() throws IOException {
    String log =
        line("customer-100234][0", 2, 0, "{}")
            + line("customer-100235][0", 2, 0, "{}")
            + line("customer-100234][1", 2, 0, "{}")
            + line("customer-100235][1", 2, 0, "{}")
            + line("graylog_1][0", 2, 5, "{}")
            + line("graylog_2][0", 2, 5, "{}")
            + line("day-2024.01.02][0", 1, 10, "{}")
            + line("web-2024.01.02][0", 3, 15, "{}")
            + line("web-2024.01.03][0", 3, 15, "{}")
            + line("app-000012][0", 4, 20, "{}")
            + line(".ds-logs-a.b-default-2024.01.02-000001][0", 1, 25, "{}");
    ShapeRequests shapes = read(log, new LoggedIndices(List.of(), List.of(), Map.of(), null), 20);

    assertThat(replayed(shapes))
        .containsExactlyInAnyOrder(
            "1 customer-100234 {}",
            "1 customer-100235 {}",
            "1 graylog_1,graylog_2 {}",
            "1 day-2024.01.02 {}",
            "1 web-20* {}",
            "1 app-00* {}",
            "1 logs-a.b-default {}");
    assertThat(shapes.notes())
        .contains(
            "Indices that were renamed: app-000012 to app-00*; .ds-logs-a.b-default-2024.01.02-000001 to logs-a.b-default; web-2024.01.02 … web-2024.01.03 to web-20*.");
    assertThat(
            replayed(
                read(
                    log, new LoggedIndices(List.of(), List.of(), Map.of(), "customer-100234"), 20)))
        .containsExactly("1 customer-100234 {}");
    assertThat(
            replayed(
                read(
                    log,
                    new LoggedIndices(List.of("customer"), List.of("customer"), Map.of(), null),
                    20)))
        .containsExactly("2 customer {}");
  }

  @ParameterizedTest
  @CsvSource({
    "logs-a.b-default, .ds-logs-a.b-default-2024.01.02-000001",
    "alerts-*, alerts-4.x-2024.01.02",
    "web-2024.01.02, web-2024.01.02",
    "web-2024.*, web-2024.01.02",
    "beat, beat-7.17.0-2024.01.02-000001",
    "monitoring, monitoring-2024.10w",
    "graylog, graylog_100",
    ".alerts-*, .alerts-security",
    "shop.v2, shop.v2"
  })
  void theNameThatInitIsGivenFindsItsIndex(String given, String logged) throws IOException {
    String log = line(logged + "][0", 1, 0, "{}") + line("uptime][0", 1, 5, "{'size':1}");

    assertThat(
            replayed(
                read(
                    log,
                    new LoggedIndices(List.of("x"), List.of("x"), Map.of(given, "x"), null),
                    20)))
        .containsExactly("1 x {}");
  }

  @Test
  void linesThatDoNotFitInMemoryAreSortedToo() throws IOException {
    List<Long> starts = new Random(1).longs(500, 0, 100).boxed().toList();
    List<PrintedLine> all =
        IntStream.range(0, 500)
            .mapToObj(i -> new PrintedLine(starts.get(i), i, "a", 0, 1, false, 1, "", 1, SENT))
            .toList();
    List<PrintedLine> sorted = new ArrayList<>();
    try (SortedLines lines = new SortedLines(10_000)) {
      all.forEach(lines::add);
      lines.forEach(sorted::add);
    }

    assertThat(sorted)
        .isEqualTo(all.stream().sorted(Comparator.comparingLong(PrintedLine::start)).toList());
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
    assertThat(shapes.entries().get(1).rows())
        .singleElement()
        .hasToString(json("{'routing':'r','id':'a/b'}"));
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

  @Test
  void likeNamesSayHowTheirShapesDiffer() throws IOException {
    String plain = json("{'size':10,'query':{'term':{'level':'secret'}},'highlight':{}}\n");
    String log =
        plain.repeat(3)
            + plain.replace("10", "50").repeat(2)
            + plain.replace(json(",'highlight':{}"), "");

    assertThat(read(log).entries())
        .extracting(ShapeRequests.Entry::name)
        .containsExactly(
            "logs-term-level", "logs-term-level-size-50", "logs-term-level-no-highlight");
  }
}
