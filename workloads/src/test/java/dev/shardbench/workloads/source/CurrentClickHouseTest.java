package dev.shardbench.workloads.source;

import static dev.shardbench.workloads.source.Store.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import com.sun.net.httpserver.HttpServer;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.SourceException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests' server is old, so the errors of current versions are injected. */
class CurrentClickHouseTest {
  private static final String ERROR =
      "Code: 241. DB::Exception: Memory \"limit\" exceeded. (MEMORY_LIMIT_EXCEEDED) (version 25.8.1.1 (official build))";
  private static final String AS_JSON =
      "{\n\t\"meta\": [],\n\t\"data\": [],\n\t\"exception\": " + TextNode.valueOf(ERROR) + "\n}\n";
  private static final String TABLE =
      "{\"data\": [{\"name\": \"n\", \"type\": \"SimpleAggregateFunction(sum, Int32)\"}]}";
  private static final String ROW = "\1\7\0\0\0";

  private static List<List<List<Object>>> read(
      int status, String description, String rows, boolean cut) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        call -> {
          try (call) {
            boolean describes = call.getRequestURI().getQuery().contains("DESCRIBE");
            byte[] body = (describes ? description : rows).getBytes(UTF_8);
            call.sendResponseHeaders(status, body.length + (cut && !describes ? 1 : 0));
            call.getResponseBody().write(body);
            call.getResponseBody().flush();
          }
        });
    server.start();
    try (Source source =
        SourceAddress.of(
                "events",
                SourceAddress.Kind.CLICKHOUSE,
                "http://127.0.0.1:" + server.getAddress().getPort())
            .open()) {
      return Store.rows(source, Read.of("t", List.of("n")), new ReadCounters());
    } finally {
      server.stop(0);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 500})
  void anErrorInJsonIsNamed(int status) {
    assertThatThrownBy(() -> read(status, AS_JSON, "", false))
        .isInstanceOf(SourceException.class)
        .hasMessageEndingWith(ERROR);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\1\7"})
  void anErrorAfterOrInsideARowIsNamed(String partOfARow) {
    String reply =
        ROW.repeat(20_000)
            + partOfARow
            + "\r\n__exception__\r\ntag\r\n"
            + ERROR
            + "\n104 tag\r\n__exception__\r\n";

    assertThatThrownBy(() -> read(200, TABLE, reply, true))
        .isInstanceOf(SourceException.class)
        .hasMessageEndingWith(ERROR);
  }

  @Test
  void aSimpleAggregateFunctionIsItsInnerType() {
    assertThat(
            ClickHouseColumn.of("n", "SimpleAggregateFunction(sum, Int32)", "")
                .encoding()
                .wireType())
        .isEqualTo("Int32");
    ClickHouseColumn list =
        ClickHouseColumn.of(
            "n",
            "SimpleAggregateFunction(groupUniqArrayArray(9), Array(Nullable(Decimal(9, 2))))",
            "");
    assertThat(list)
        .extracting(ClickHouseColumn::list, ClickHouseColumn::nullable, ClickHouseColumn::type)
        .containsExactly(true, true, ColumnType.DECIMAL);
  }

  @Test
  void twoDottedArraysMayDifferInLength() {
    Store.CLICKHOUSE.with(
        "source-dotted",
        Store.dataset("a.b:long a.c:long", List.of(json("{'a':{'b':[1,2],'c':[3,4,5]}}"))));

    try (Source source = Store.CLICKHOUSE.open()) {
      assertThat(
              Store.rows(
                  source, Read.of("source-dotted", List.of("a.b", "a.c")), new ReadCounters()))
          .containsExactly(List.of(List.of(1L, 2L), List.of(3L, 4L, 5L)));
    }
  }
}
