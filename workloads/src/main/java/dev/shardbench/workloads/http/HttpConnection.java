package dev.shardbench.workloads.http;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.http.ConnectionClosedException;
import org.apache.http.Header;
import org.apache.http.HttpException;
import org.apache.http.HttpResponse;
import org.apache.http.HttpStatus;
import org.apache.http.MalformedChunkCodingException;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.impl.DefaultBHttpClientConnection;
import org.apache.http.impl.DefaultConnectionReuseStrategy;
import org.apache.http.message.BasicHttpEntityEnclosingRequest;
import org.apache.http.protocol.BasicHttpContext;
import org.apache.http.util.EntityUtils;
import org.jspecify.annotations.Nullable;

/**
 * One kept-alive connection: blocking, with no pool and no thread hand-off, so that the client adds
 * as little as it can to a timed call. For one thread.
 */
public final class HttpConnection implements Closeable {
  public static final int CONNECT_MILLIS = 15_000;

  private static final int BUFFER_BYTES = 64 * 1024;

  /** A NAT or a balancer may forget a connection that idles, and tell neither end. */
  private static final long MAX_IDLE_NANOS = Duration.ofSeconds(30).toNanos();

  /** A connection that was closed already fails within a round trip and this much. */
  private static final long CLOSED_WITHIN_NANOS = Duration.ofMillis(250).toNanos();

  /** {@code nanos} run from the first byte sent to the last received. */
  public record Reply(int status, byte[] body, long nanos) {}

  private final URI address;
  private final @Nullable String authorization;
  private final SSLContext tls;
  private DefaultBHttpClientConnection connection;
  private SocketDeadline deadline;
  private long connectNanos;
  private long idleSince;

  public HttpConnection(URI address, Login login, SSLContext tls) throws IOException {
    this.address = address;
    this.authorization = login.authorization().orElse(null);
    this.tls = tls;
    open();
  }

  private void open() throws IOException {
    boolean secure = address.getScheme().equals("https");
    int port = address.getPort() >= 0 ? address.getPort() : secure ? 443 : 80;
    Socket socket = new Socket();
    deadline = new SocketDeadline(socket);
    connection = new DefaultBHttpClientConnection(BUFFER_BYTES);
    long start = System.nanoTime();
    deadline.start(Duration.ofMillis(CONNECT_MILLIS));
    try {
      socket.setTcpNoDelay(true);
      socket.connect(new InetSocketAddress(address.getHost(), port));
      connection.bind(secure ? verified(socket, address.getHost(), tls) : socket);
    } catch (IOException e) {
      deadline.close();
      throw deadline.explain(e);
    }
    deadline.stop();
    idleSince = System.nanoTime();
    connectNanos = idleSince - start;
  }

  /** Shakes hands now, so that no timed call pays for it. */
  private static Socket verified(Socket plain, String host, SSLContext tls) throws IOException {
    SSLSocket socket =
        (SSLSocket) tls.getSocketFactory().createSocket(plain, host, plain.getPort(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }

  /**
   * Sends JSON and reads the whole reply within the timeout. If the other end closed the connection
   * after an earlier call, the call goes out on a new one, and its time starts there. A call that
   * failed in any other way is not sent again.
   */
  public Reply send(String method, String path, byte[] body, Duration timeout) throws IOException {
    if (!connection.isOpen() || System.nanoTime() - idleSince > MAX_IDLE_NANOS) {
      close();
      open();
    }
    BasicHttpEntityEnclosingRequest request =
        new BasicHttpEntityEnclosingRequest(method, address.getRawPath() + path);
    request.addHeader("Host", address.getRawAuthority());
    request.addHeader("Content-Type", "application/json");
    request.addHeader("Content-Length", Integer.toString(body.length));
    if (authorization != null) {
      request.addHeader("Authorization", authorization);
    }
    request.setEntity(new ByteArrayEntity(body));
    boolean reused = connection.getMetrics().getResponseCount() > 0;
    long received = connection.getMetrics().getReceivedBytesCount();
    deadline.start(timeout);
    long start = System.nanoTime();
    try {
      return exchange(request, start);
    } catch (IOException e) {
      boolean wasClosed =
          reused
              && connection.getMetrics().getReceivedBytesCount() == received
              && System.nanoTime() - start < CLOSED_WITHIN_NANOS + 2 * connectNanos;
      close();
      if (!wasClosed || deadline.hasPassed()) {
        throw deadline.explain(e);
      }
      return send(method, path, body, timeout);
    } finally {
      deadline.stop();
      idleSince = System.nanoTime();
    }
  }

  private Reply exchange(BasicHttpEntityEnclosingRequest request, long start) throws IOException {
    try {
      connection.sendRequestHeader(request);
      connection.sendRequestEntity(request);
      connection.flush();
      HttpResponse response = connection.receiveResponseHeader();
      int status = response.getStatusLine().getStatusCode();
      byte[] body = new byte[0];
      if (status != HttpStatus.SC_NO_CONTENT && status != HttpStatus.SC_NOT_MODIFIED) {
        connection.receiveResponseEntity(response);
        body = EntityUtils.toByteArray(response.getEntity());
      }
      long nanos = System.nanoTime() - start;
      Header encoding = response.getFirstHeader("Content-Encoding");
      if (encoding != null && !encoding.getValue().equalsIgnoreCase("identity")) {
        throw new IOException(
            "the reply came compressed ("
                + encoding.getValue()
                + "), although the call did not ask for that. Check the proxy in between");
      }
      if (!DefaultConnectionReuseStrategy.INSTANCE.keepAlive(response, new BasicHttpContext())) {
        close();
      }
      return new Reply(status, body, nanos);
    } catch (ConnectionClosedException | MalformedChunkCodingException e) {
      throw new IOException("the reply was cut short", e);
    } catch (HttpException e) {
      throw new IOException("the reply is not HTTP", e);
    }
  }

  @Override
  public void close() throws IOException {
    deadline.close();
    connection.shutdown();
  }
}
