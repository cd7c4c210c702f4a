package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** A proxied cluster with the index shop-v3, which each test must leave as the only one. */
abstract class ShopCluster extends ProxiedCluster {
  @BeforeAll
  static void fill() {
    send(
        "PUT",
        "/shop-v3",
        "{'settings':{'number_of_shards':2,'search.slowlog.threshold.query.warn':'1h'},'aliases':{'shop':{},'cheap':{'filter':{'range':{'n':{'lt':10}}}}},"
            + "'mappings':{'properties':{'user':{'type':'keyword'},'n':{'type':'long'}}}}");
    send(
        "POST",
        "/shop-v3/_bulk?refresh",
        IntStream.range(0, 2500)
            .mapToObj(
                n ->
                    "{'index':{'_id':'d"
                        + n
                        + "','routing':'u"
                        + n % 7
                        + "'}}\n{'n':"
                        + n
                        + ",'user':'u"
                        + n % 7
                        + "','price':1.10}\n")
            .collect(Collectors.joining()));
  }

  @AfterEach
  void nothingIsLeft() {
    assertThat(cluster.client().get("/_alias?expand_wildcards=all").fieldNames())
        .toIterable()
        .containsExactly("shop-v3");
    assertThat(
            cluster
                .client()
                .get("/_nodes/stats/indices/search")
                .findValue("scroll_current")
                .asInt())
        .isZero();
  }

  JsonNode query(String experiment) throws IOException {
    return new ObjectMapper()
        .readTree(
            Outcome.of("query", Files.writeString(folder.resolve("q.yaml"), onCluster(experiment)))
                .hasStatus(0)
                .out());
  }

  Map<String, String> answers() throws IOException {
    return Outcome.json(folder.resolve("out/summary.json"))
        .path("comparisons")
        .valueStream()
        .collect(
            Collectors.toMap(
                each -> each.path("request").asText(), each -> each.path("answers").asText()));
  }

  /** In the body, ' stands for ". */
  static Proxy.Fault reply(int status, String body) {
    return Proxy.reply(status, body.replace('\'', '"'));
  }

  static Proxy.Fault status(int status) {
    return reply(status, "<html>");
  }
}
