package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The calls of a run on a real cluster, behind a proxy that can fail. */
@Timeout(300)
@Tag("slow")
class ClusterCallsTest extends ShopCluster {
  private static final String ORDERS =
      """
      data:
        orders: {generate: {name: orders, documents: 3000}}
      variants:
        one: {CLUSTER}
        three: {CLUSTER, shards: 3}
      """;
  private static final String COUNT = ORDERS + "requests: {r: {path: orders/_count}}";

  @Test
  void everyKindOfCallIsCheckedAndAWrongOneDiffers() throws IOException {
    String calls =
        """
        requests:
          count: {path: "orders/_count?q=month:march"}
          get: {path: "orders/_doc/7"}
          source: {path: "orders/_source/7"}
          absent: {path: "orders/_doc/none", answers: {may_be_empty: true}}
          mget: {path: orders/_mget, body: {ids: ["1", "7", "none"]}}
          msearch: {path: orders/_msearch, body: [{}, {size: 0}, {}, {size: 9, sort: [status], aggs: {m: {max: {field: amount}}}}]}
          after: {index: orders, pages: 3, body: {size: 40, sort: [{amount: desc}]}}
          scroll: {index: orders, pages: 3, params: {scroll: 1m}, body: {size: 40, sort: [_doc], _source: [amount]}}
          caps: {path: "orders/_field_caps?fields=*"}
          valid: {path: orders/_validate/query, body: {query: {term: {amount: 1}}}}
        """;
    run(ORDERS + calls).hasStatus(0);
    assertThat(answers())
        .hasSize(10)
        .allSatisfy((request, result) -> assertThat(result).as(request).isEqualTo("equal"));

    run(ORDERS.replace(
                "shards: 3",
                "data: {orders: {generate: {name: flights, documents: 9}, mappings: {properties: {amount: {type: boolean}, status: {type: keyword}}}}}")
            + calls.replaceAll("  (absent|valid).*\n", ""))
        .hasStatus(3);
    assertThat(answers())
        .hasSize(8)
        .allSatisfy((request, result) -> assertThat(result).as(request).isEqualTo("different"));
  }

  @Test
  void aScrollPastTheResultWindowIsCheckedWhereItCutsATie() throws IOException {
    run("""
        data: {flights: {generate: {name: flights, documents: 30000}}}
        variants:
          one: {CLUSTER}
          three: {CLUSTER, shards: 3}
        requests:
          export: {index: flights, pages: 11, params: {scroll: 1m}, body: {size: 1000, _source: [Carrier]}}
        """)
        .hasStatus(0);

    assertThat(answers()).containsEntry("export", "equal");
  }

  @Test
  void pagesFollowTheirCursor() throws IOException {
    JsonNode replies =
        query(
            """
        variants: {a: {CLUSTER}}
        requests:
          after: {index: shop, pages: 3, body: {size: 2, from: 0, sort: [n]}}
          scroll: {path: "cheap/_search?scroll=1m&size=4&sort=n", pages: 9}
        """);

    assertThat(replies.get("after").findValuesAsText("_id"))
        .containsExactly("d0", "d1", "d2", "d3", "d4", "d5");
    assertThat(replies.at("/scroll/pages")).hasSize(3);
    assertThat(replies.get("scroll").findValuesAsText("_id")).hasSize(10).doesNotHaveDuplicates();
  }

  @Test
  void idsMayBeTheServersAndNestedObjectsAreNoDocuments() throws IOException {
    run("""
        data:
          baskets: {generate: {name: baskets, shape: nested, orders: 200}}
        variants:
          ours: {CLUSTER}
          auto: {CLUSTER, shards: 2, data: {baskets: {generate: {name: baskets, shape: nested, orders: 200}, ids: auto}}}
        requests: {r: {index: baskets, body: {sort: [order]}}}
        """)
        .hasStatus(0);

    assertThat(answers()).containsEntry("r", "equal");
    assertThat(Outcome.json(folder.resolve("out/run.json")).at("/experiments/0/variants"))
        .allSatisfy(
            variant ->
                assertThat(variant.findValues("documents").stream().mapToInt(JsonNode::asInt).sum())
                    .isEqualTo(200));
    assertThat(proxy.calls)
        .filteredOn(call -> call.target().contains("layout2-baskets/_bulk"))
        .isNotEmpty()
        .noneMatch(call -> call.body().contains("_id"));
  }

  @Test
  void aBulkThatIsTooLargeGoesInHalves() throws IOException {
    proxy.intercepted = call -> call.body().length() > 100_000 ? status(413) : null;
    assertThat(query(COUNT).at("/r/count").asInt()).isEqualTo(3000);

    proxy.intercepted = call -> call.body().contains("\"_id\":\"17\"") ? status(413) : null;
    assertThat(run(COUNT).hasStatus(2).err())
        .contains("rejected 1 of 3,000", "document 17: HTTP 413");
  }

  @Test
  void everyUntimedCallSurvivesALostReply() throws IOException {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    proxy.faults =
        call ->
            !call.target().equals("/_cat") && seen.add(call.method() + call.target())
                ? status(502 + seen.size() % 3)
                : null;

    run(COUNT).hasStatus(0);

    assertThat(answers()).containsEntry("r", "equal");
    assertThat(seen)
        .anyMatch(call -> call.contains("_forcemerge"))
        .anyMatch(call -> call.contains("_bulk"));
  }

  @Test
  void anUntimedJoinStartsAgainAfterAGatewayError() throws IOException {
    AtomicInteger scrolls = new AtomicInteger();
    proxy.intercepted =
        call ->
            call.target().contains("scroll=") && scrolls.incrementAndGet() <= 2
                ? status(503)
                : null;

    JsonNode reply =
        query(
            """
        variants: {a: {CLUSTER}}
        requests:
          r: {index: shop, body: {size: 0, query: {join: {indices: shop, on: [n, n], request: {query: {range: {n: {lt: 7}}}}}}}}
        """);

    assertThat(reply.at("/r/hits/total/value").asInt()).isEqualTo(7);
    assertThat(scrolls).hasValueGreaterThan(2);
  }

  @Test
  void aServerlessProjectIsRead() throws IOException {
    proxy.intercepted =
        call -> call.target().matches("/_(nodes|cluster|cat).*") ? status(410) : null;

    assertThat(
            run("variants: {a: {CLUSTER}, b: {CLUSTER}}\nrequests: {r: {path: shop/_count}}")
                .hasStatus(0)
                .out())
        .contains("cannot turn the request cache off");
  }

  @Test
  void aTemplateForAllIndicesPassesOursOverAndOneForOursIsRefused() throws IOException {
    String template =
        "{'index_patterns':['PATTERN'],'template':{'aliases':{'theirs':{}},'settings':{'default_pipeline':'absent'}}}";
    try {
      send("PUT", "/_index_template/all", template.replace("PATTERN", "*"));
      assertThat(query(COUNT.replace("orders/_count", "ord*/_count")).at("/r/count").asInt())
          .isEqualTo(3000);

      send("PUT", "/_index_template/all", template.replace("PATTERN", "s*"));
      assertThat(run(COUNT).hasStatus(2).err()).contains("the alias theirs, default_pipeline");
    } finally {
      send("DELETE", "/_index_template/all", "");
    }
  }
}
