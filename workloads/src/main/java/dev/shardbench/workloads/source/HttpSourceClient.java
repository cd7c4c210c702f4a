package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.http.HttpConnection.CompressedReplyException;
import dev.shardbench.workloads.http.HttpConnection.Request;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a source's HTTP calls, with a pooled connection for each call in progress. It counts their
 * traffic, and turns every failure into a {@link SourceException}.
 */
final class HttpSourceClient {
  private static final int MAX_ERROR_BYTES = 64 * 1024;

  /** Reads the body of a successful reply. */
  interface ReplyReader<T> {
    T read(InputStream body) throws IOException;
  }

  private final SourceAddress address;
  private final UnaryOperator<String> errorText;
  private final URI base;
  private final String baseParameters;
  private final Login login;
  private final @Nullable SSLContext tls;
  private final Deque<HttpConnection> idle = new ConcurrentLinkedDeque<>();

  /** {@code errorText} turns the body of a failed reply into one line. */
  HttpSourceClient(
      SourceAddress address, @Nullable String password, UnaryOperator<String> errorText) {
    this.address = address;
    this.errorText = errorText;
    String[] parts = address.location().split("\\?", 2);
    base = URI.create(parts[0].replaceFirst("/+$", ""));
    baseParameters = parts.length == 1 ? "" : "&" + parts[1];
    login =
        new Login(
            address.user(), password, address.authority(), address.certificate(), address.aws());
    tls = base.getScheme().equals("https") ? login.tls() : null;
  }

  /** {@code path} is already encoded, and has at least one parameter. */
  <T> T send(
      String method,
      String path,
      String contentType,
      byte[] body,
      ReadCounters counters,
      ReplyReader<T> reader) {
    counters.beginRoundTrip(address.delayNanos());
    HttpConnection connection =
        Objects.requireNonNullElseGet(idle.poll(), () -> new HttpConnection(base, login, tls));
    try {
      return connection.send(
          new Request(method, path + baseParameters, contentType, body),
          Duration.ofMillis(address.timeoutMillis()),
          (status, reply) -> read(status, reply.getContent(), counters, reader));
    } catch (IOException e) {
      throw new SourceException(address.name(), describe(e), e);
    } finally {
      idle.push(connection);
    }
  }

  private <T> T read(int status, InputStream body, ReadCounters counters, ReplyReader<T> reader)
      throws IOException {
    if (status != 200) {
      String text = new String(body.readNBytes(MAX_ERROR_BYTES), UTF_8);
      String problem = "status " + status + ": " + errorText.apply(text);
      throw new SourceException(address.name(), problem, new ServerException(problem, status));
    }
    // If a reader that fails closed the body, it would read all that is left of it.
    BoundedInputStream in =
        BoundedInputStream.builder().setInputStream(body).setPropagateClose(false).get();
    T result = reader.read(in);
    counters.addBytes(in.getCount());
    return result;
  }

  private String describe(IOException failure) {
    if (failure instanceof CompressedReplyException reply) {
      String subject = "the reply (status " + reply.status + ")";
      return subject + " came compressed as " + reply.encoding + ", which was not asked for";
    }
    if (failure instanceof SocketTimeoutException) {
      return "no answer within " + address.timeoutMillis() + " ms";
    }
    return failure instanceof JsonProcessingException
        ? "the reply from " + base + " is cut short or not JSON"
        : "no whole reply from " + base + ": " + failure.getMessage();
  }

  void close() {
    try {
      for (HttpConnection connection = idle.poll(); connection != null; connection = idle.poll()) {
        connection.close();
      }
    } catch (IOException e) {
      throw new SourceException(address.name(), "cannot be closed: " + e.getMessage(), e);
    }
  }
}
