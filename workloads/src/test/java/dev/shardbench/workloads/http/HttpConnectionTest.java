package dev.shardbench.workloads.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class HttpConnectionTest {
  @Test
  void theTimeoutCoversAReplyThatStartsLateAndStallsAndTheNextCallSucceeds() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/stalls",
        call -> {
          LockSupport.parkNanos(Duration.ofMillis(1500).toNanos());
          call.sendResponseHeaders(200, 100);
          call.getResponseBody().write('{');
          call.getResponseBody().flush();
        });
    server.createContext("/empty", call -> call.sendResponseHeaders(204, -1));
    server.start();
    URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    try (HttpConnection connection = new HttpConnection(address, Login.NONE, null)) {
      Duration timeout = Duration.ofSeconds(2);
      long start = System.nanoTime();
      assertThatThrownBy(() -> connection.send("GET", "/stalls", new byte[0], timeout))
          .isInstanceOf(SocketTimeoutException.class)
          .hasMessageContaining("2000 ms");
      // A timeout on each read would end after 3.5 seconds.
      assertThat(Duration.ofNanos(System.nanoTime() - start))
          .isBetween(timeout, Duration.ofMillis(3400));
      assertThat(connection.send("GET", "/empty", new byte[0], timeout).status()).isEqualTo(204);
    } finally {
      server.stop(0);
    }
  }
}
