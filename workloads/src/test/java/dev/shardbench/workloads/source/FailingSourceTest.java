package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.engine.select.Model;
import dev.shardbench.engine.select.Selector;
import dev.shardbench.engine.select.Strategy;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.workloads.source.FaultyProxy.Fault;
import dev.shardbench.workloads.source.SourceAddress.Kind;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A source that fails gives an error that names it, and never part of an answer. */
class FailingSourceTest {
  private static final String PASSWORD = "correct-horse";
  private static final int PART_OF_THE_REPLY = 100_000;

  @ParameterizedTest
  @EnumSource
  void down(Kind kind, @TempDir Path folder) throws IOException {
    try (Socket holdsThePort = new Socket()) {
      holdsThePort.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String server = "://127.0.0.1:" + holdsThePort.getLocalPort();
      String location =
          switch (kind) {
            case DUCKDB -> folder.resolve("absent.duckdb").toString();
            case POSTGRESQL -> "postgresql" + server + "/shop";
            default -> "http" + server;
          };
      assertFails(SourceAddress.of("events", kind, location).withUser("someone"), PASSWORD)
          .hasMessageNotContaining(PASSWORD);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "CLICKHOUSE", "ELASTICSEARCH"})
  void diesInMidReply(Store store) throws IOException {
    store.with("source-numbers", SourceContractTest.NUMBERS, "n");
    try (FaultyProxy proxy = new FaultyProxy(store.address(), PART_OF_THE_REPLY, Fault.HANG_UP)) {
      assertFails(proxy.address(), null).hasMessageNotContaining("no answer within");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "CLICKHOUSE", "ELASTICSEARCH"})
  void fallsSilentInMidReply(Store store) throws IOException {
    store.with("source-numbers", SourceContractTest.NUMBERS, "n");
    try (FaultyProxy proxy =
        new FaultyProxy(store.address(), PART_OF_THE_REPLY, Fault.FALL_SILENT)) {
      assertFails(proxy.address().withTimeout(Duration.ofMillis(500)), null)
          .hasMessageContaining("no answer within");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "CLICKHOUSE", "ELASTICSEARCH"})
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void dripsItsReply(Store store) throws IOException {
    store.with("source-numbers", SourceContractTest.NUMBERS, "n");
    // From the first byte, which for HTTP is in the headers, and from the middle of the rows.
    for (int bytes : new int[] {0, PART_OF_THE_REPLY}) {
      try (FaultyProxy proxy = new FaultyProxy(store.address(), bytes, Fault.DRIP)) {
        assertFails(proxy.address().withTimeout(Duration.ofMillis(700)), null)
            .hasMessageContaining("no answer within 700 ms");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "CLICKHOUSE", "ELASTICSEARCH"})
  void aConnectionClosedWhileIdleIsOpenedAgain(Store store) throws IOException {
    store.with("source-idle", Store.dataset("n:long", List.of(Store.json("{'n':7}"))));
    try (FaultyProxy proxy = new FaultyProxy(store.address(), Integer.MAX_VALUE, Fault.HANG_UP);
        Source source = proxy.address().open()) {
      for (int call = 0; call < 3; call++) {
        assertThat(Store.rows(source, Read.of("source-idle", List.of("n")), new ReadCounters()))
            .containsExactly(List.of(List.of(7L)));
        proxy.closeConnections();
      }
    }
  }

  @Test
  void duckDbTakesTooLong(@TempDir Path folder) throws SQLException {
    Path file = folder.resolve("slow.duckdb");
    try (Connection connection = DuckDb.openToWrite(file);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE VIEW \"source-numbers\" AS SELECT range AS n FROM range(1000000000000000) WHERE hash(range) = 1");
    }
    SourceAddress address = SourceAddress.of("events", Kind.DUCKDB, file.toString());
    assertFails(address.withTimeout(Duration.ofSeconds(1)), null)
        .hasMessageContaining("no answer within 1000 ms");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "CLICKHOUSE"})
  void refusesAWrongPasswordWithoutShowingIt(Store store) {
    assertFails(store.address().withUser("owner"), PASSWORD)
        .hasMessageContaining("password")
        .hasMessageNotContaining(PASSWORD);
  }

  @Test
  void anAddressHoldsNoSecretAndSurvivesJson() throws IOException {
    for (String url :
        new String[] {
          "postgresql://me:" + PASSWORD + "@localhost/shop",
          "postgresql://localhost/shop?password=" + PASSWORD
        }) {
      assertThatThrownBy(() -> SourceAddress.of("shop", Kind.POSTGRESQL, url))
          .hasMessageContaining("[shop]")
          .hasMessageNotContaining(PASSWORD);
    }
    SourceAddress address =
        SourceAddress.of("events", Kind.CLICKHOUSE, "http://localhost:8123")
            .withDelay(Duration.ofMillis(2));
    ObjectMapper json = new ObjectMapper();
    assertThat(json.readValue(json.writeValueAsBytes(address), SourceAddress.class))
        .isEqualTo(address);
  }

  private static AbstractThrowableAssert<?, ?> assertFails(SourceAddress address, String password) {
    try (Source source = address.open(password)) {
      Selector selector =
          new Selector(
              Map.of("events", source),
              Map.of("Numbers", new Model("events", "source-numbers", Map.of())));
      byte[] request = "{\"root\":\"Numbers\",\"selection\":{\"*\":true}}".getBytes(UTF_8);
      return assertThatThrownBy(() -> selector.select(request, Strategy.BATCHED, new Trace()))
          .isInstanceOf(SourceException.class)
          .hasMessageStartingWith("source [events]");
    }
  }
}
