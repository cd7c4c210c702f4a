package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.engine.select.Model;
import dev.shardbench.engine.select.Selector;
import dev.shardbench.engine.select.Strategy;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.workloads.database.ClickHouseServer;
import dev.shardbench.workloads.database.Database;
import dev.shardbench.workloads.database.PostgresServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URLConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * 1,000 customers in PostgreSQL, joined to their ten or so visits each in ClickHouse, against the
 * two queries written by hand. Those read every row, but neither join, order nor write JSON.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgs = {"-Xms512m", "-Xmx512m"})
@Warmup(iterations = 15, time = 1)
@Measurement(iterations = 5, time = 1)
public class CrossSourceBenchmark {
  private static final byte[] REQUEST =
      """
      {"root": "Customers", "selection": {"id": true, "name": true},
       "query": {"id": {"lte": 1000},
                 "visits": {"query": {"customer_id": {"eq": {"@ref": ["id"]}}},
                            "selection": {"page": true, "at": true}}}}
      """
          .getBytes(UTF_8);

  @Param("100000")
  public int visits;

  private Database postgres;
  private Database clickHouse;
  private Source shop;
  private Source events;
  private Selector selector;
  private Connection connection;
  private PreparedStatement customers;

  @Setup
  public void load() throws SQLException, IOException {
    postgres = PostgresServer.start();
    clickHouse = ClickHouseServer.start();
    JsonNode population = IntNode.valueOf(visits / 10);
    postgres.load(
        "customers", generated("customers", Map.of("documents", population)), List.of("id"));
    Dataset children =
        generated("visits", Map.of("documents", IntNode.valueOf(visits), "customers", population));
    clickHouse.load("visits", children, List.of("customer_id"));
    SourceAddress address = postgres.address("shop");
    shop = address.open();
    events = clickHouse.address("events").open();
    selector =
        new Selector(
            Map.of("shop", shop, "events", events),
            Map.of(
                "Customers", new Model("shop", "customers", Map.of("visits", "Visits")),
                "Visits", new Model("events", "visits", Map.of())));
    connection = DriverManager.getConnection("jdbc:" + address.location(), address.user(), "");
    customers = connection.prepareStatement("SELECT id, name FROM customers WHERE id <= 1000");
    int joined = Store.parse(batched()).findValues("page").size();
    if (joined == 0 || joined != readByHand(value -> {})) {
      throw new IllegalStateException("The join and the two queries read different rows");
    }
  }

  @TearDown
  public void stop() throws SQLException {
    connection.close();
    shop.close();
    events.close();
    postgres.close();
    clickHouse.close();
  }

  @Benchmark
  public byte[] batched() {
    return selector.select(REQUEST, Strategy.BATCHED, new Trace());
  }

  @Benchmark
  public byte[] perParent() {
    return selector.select(REQUEST, Strategy.PER_PARENT, new Trace());
  }

  @Benchmark
  public byte[] scan() {
    return selector.select(REQUEST, Strategy.SCAN, new Trace());
  }

  @Benchmark
  public int byHand(Blackhole sink) throws SQLException, IOException {
    return readByHand(sink::consume);
  }

  private int readByHand(Consumer<Object> sink) throws SQLException, IOException {
    StringJoiner query =
        new StringJoiner(
            ",", "SELECT customer_id, page, at FROM visits WHERE customer_id IN (", ")");
    try (ResultSet rows = customers.executeQuery()) {
      while (rows.next()) {
        query.add(Long.toString(rows.getLong(1)));
        sink.accept(rows.getString(2));
      }
    }
    URLConnection http =
        URI.create(clickHouse.address("events").location()).toURL().openConnection();
    http.setDoOutput(true);
    http.setRequestProperty("Content-Type", "text/plain");
    http.getOutputStream().write(query.toString().getBytes(UTF_8));
    int count = 0;
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(http.getInputStream(), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String[] cells = line.split("\t", -1);
        sink.accept(new Object[] {Long.valueOf(cells[0]), cells[1], Long.valueOf(cells[2])});
        count++;
      }
    }
    return count;
  }

  private static Dataset generated(String name, Map<String, JsonNode> settings) {
    return Store.dataset(new DataSpec(new Origin.Generated(name, settings), null));
  }
}
