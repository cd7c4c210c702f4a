package dev.shardbench.workloads.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.http.Login;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntToLongFunction;

/** A benchmark, not a test: what the load driver adds, against a mock that answers at once. */
public final class DriverOverhead {
  private static final double RATE = 5000;
  private static final int CLIENTS = 16;
  private static final Duration LENGTH = Duration.ofSeconds(5);
  private static final byte[] BODY = "{}".getBytes(UTF_8);

  private DriverOverhead() {}

  public static void main(String[] arguments) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer mock =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    mock.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(200, BODY.length);
          exchange.getResponseBody().write(BODY);
          exchange.close();
        });
    mock.start();
    try {
      List<IntToLongFunction> clients = new ArrayList<>();
      while (clients.size() < CLIENTS) {
        clients.add(client(URI.create("http://127.0.0.1:" + mock.getAddress().getPort())));
      }
      for (String pass : List.of("warm-up", "warm-up", "measured")) {
        TrafficRecorder tally = new TrafficRecorder();
        long elapsed =
            new TrafficDriver(
                    LENGTH,
                    TrafficDriver.plan(LENGTH, RATE, false, new Random(1)),
                    (call, latency, service) -> tally.add(latency, service))
                .run(clients);
        System.out.printf(
            Locale.ROOT,
            "%s: %.0f calls a second; median latency %.3f ms, of which service time %.3f ms%n",
            pass,
            tally.throughput(elapsed),
            tally.latency().getValueAtPercentile(50) / 1e6,
            tally.service().getValueAtPercentile(50) / 1e6);
      }
    } finally {
      mock.stop(0);
    }
  }

  private static IntToLongFunction client(URI address) throws IOException {
    HttpConnection connection = new HttpConnection(address, Login.NONE, Login.NONE.tls());
    return call -> {
      long start = System.nanoTime();
      try {
        connection.send("POST", "/", BODY, LENGTH);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return System.nanoTime() - start;
    };
  }
}
