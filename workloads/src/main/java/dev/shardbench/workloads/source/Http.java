package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.engine.source.Traffic;
import dev.shardbench.workloads.http.Login;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.function.UnaryOperator;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * A source's calls over HTTP: on the calling thread, over kept-alive connections, with the reply
 * read as a stream.
 */
public final class Http {
  private static final int LONGEST_ERROR = 64 * 1024;

  /** Reads a successful reply to its end. */
  public interface Reply<T> {
    T read(InputStream body) throws IOException;
  }

  private final SourceAddress address;
  private final @Nullable String authorization;
  private final UnaryOperator<String> errorText;
  private final @Nullable SSLSocketFactory tls;
  private final String base;
  private final String baseParameters;

  /** {@code errorText} turns the body of a failed reply into one line. */
  public Http(SourceAddress address, @Nullable String password, UnaryOperator<String> errorText) {
    this.address = address;
    this.errorText = errorText;
    String[] parts = address.location().split("\\?", 2);
    base = parts[0].replaceFirst("/+$", "");
    baseParameters = parts.length == 1 ? "" : "&" + parts[1];
    Login login = new Login(address.user(), password, address.authority());
    authorization = login.authorization().orElse(null);
    tls = base.startsWith("https") ? login.tls().getSocketFactory() : null;
  }

  /**
   * Sends one request, with no body if {@code body} is empty.
   *
   * @param target a path and at least one parameter, already encoded
   */
  public <T> T send(
      String method,
      String target,
      String contentType,
      byte[] body,
      Traffic traffic,
      Reply<T> reply) {
    traffic.beginRoundTrip(address.delayNanos());
    try {
      HttpURLConnection connection =
          (HttpURLConnection) URI.create(base + target + baseParameters).toURL().openConnection();
      Deadline deadline = new Deadline(address.timeoutMillis());
      deadline.onExpiry(connection::disconnect);
      try (deadline) {
        send(connection, method, contentType, body);
        try (InputStream in = new Counted(connection, traffic, deadline)) {
          return reply.read(in);
        }
      } catch (IOException | RuntimeException e) {
        requireInTime(deadline);
        connection.disconnect();
        throw e;
      }
    } catch (SocketTimeoutException e) {
      throw new SourceException(
          address.name(), "no answer within " + address.timeoutMillis() + " ms", e);
    } catch (JsonProcessingException e) {
      throw new SourceException(
          address.name(), "the reply from " + base + " is cut short or not JSON", e);
    } catch (IOException e) {
      throw new SourceException(
          address.name(), "no whole reply from " + base + ": " + e.getMessage(), e);
    }
  }

  private static void requireInTime(Deadline deadline) throws SocketTimeoutException {
    if (deadline.hasExpired()) {
      throw new SocketTimeoutException();
    }
  }

  private void send(HttpURLConnection connection, String method, String contentType, byte[] body)
      throws IOException {
    int timeout = (int) Math.min(Integer.MAX_VALUE, address.timeoutMillis());
    if (tls != null) {
      ((HttpsURLConnection) connection).setSSLSocketFactory(tls);
    }
    connection.setConnectTimeout(timeout);
    connection.setReadTimeout(timeout);
    connection.setInstanceFollowRedirects(false);
    connection.setRequestMethod(method);
    connection.setRequestProperty("Accept", "application/json");
    if (authorization != null) {
      connection.setRequestProperty("Authorization", authorization);
    }
    if (body.length > 0) {
      connection.setRequestProperty("Content-Type", contentType);
      connection.setDoOutput(true);
      connection.getOutputStream().write(body);
    }
    int status = connection.getResponseCode();
    String encoding = connection.getContentEncoding();
    if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      throw new SourceException(
          address.name(),
          "the reply (status "
              + status
              + ") came compressed as "
              + encoding
              + ", which was not asked for");
    }
    if (status != HttpURLConnection.HTTP_OK) {
      InputStream error = connection.getErrorStream();
      String text = error == null ? "" : new String(error.readNBytes(LONGEST_ERROR), UTF_8);
      throw new SourceException(address.name(), "status " + status + ": " + errorText.apply(text));
    }
  }

  /** Counts the bytes read, and notices a body that ends before its stated length. */
  private static final class Counted extends FilterInputStream {
    private final Traffic traffic;
    private final Deadline deadline;
    private long expected;

    Counted(HttpURLConnection connection, Traffic traffic, Deadline deadline) throws IOException {
      super(connection.getInputStream());
      this.deadline = deadline;
      this.traffic = traffic;
      expected = connection.getContentLengthLong();
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = in.read(buffer, offset, length);
      requireInTime(deadline);
      if (count > 0) {
        traffic.addBytes(count);
        expected -= count;
      } else if (count < 0 && expected > 0) {
        throw new EOFException("it ended " + expected + " bytes early");
      }
      return count;
    }
  }
}
