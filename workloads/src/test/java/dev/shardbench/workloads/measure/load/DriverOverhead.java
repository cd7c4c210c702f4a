package dev.shardbench.workloads.measure.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.targets.Driver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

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
      URI address = URI.create("http://127.0.0.1:" + mock.getAddress().getPort());
      Iterator<Driver.Client> clients =
          Collections.nCopies(3, Stream.generate(() -> client(address)).limit(CLIENTS).toList())
              .stream()
              .flatMap(List::stream)
              .iterator();
      BlockPlan plan =
          new BlockPlan(
              0,
              LENGTH.toNanos(),
              List.of(
                  BlockPlan.CallStream.of(
                      "calls", CLIENTS, new Arrivals.AtRate(RATE, false, 1), 1)));
      for (String pass : List.of("warm-up", "warm-up", "measured")) {
        StreamRecorder calls =
            LoadGenerator.run(plan, Map.of(plan.streams().get(0), clients::next), Clock.SYSTEM)
                .stream("calls");
        System.out.printf(
            Locale.ROOT,
            "%s: %.0f calls a second; median latency %.3f ms, of which service time %.3f ms%n",
            pass,
            calls.all().calls() * 1e9 / calls.elapsedNanos(),
            calls.all().latency().getValueAtPercentile(50) / 1e6,
            calls.all().service().getValueAtPercentile(50) / 1e6);
      }
    } finally {
      mock.stop(0);
    }
  }

  private static Driver.Client client(URI address) {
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
