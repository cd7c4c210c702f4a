package dev.shardbench.workloads.http;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.commons.io.IOUtils;
import org.apache.http.ConnectionClosedException;
import org.apache.http.Header;
import org.apache.http.HttpEntity;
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
 * One kept-alive connection: blocking, with no thread hand-off, so that the client adds as little
 * as it can to a timed call. It follows no redirect, and is for one thread at a time.
 */
public final class HttpConnection implements Closeable {
  public static final String JSON = "application/json";

  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);
  private static final int BUFFER_BYTES = 16 * 1024;

  private static final int MAX_UNBUFFERED_BYTES = 16 << 20;

  /** A NAT or a load balancer may drop an idle connection without telling either end. */
  private static final long MAX_IDLE_NANOS = Duration.ofSeconds(30).toNanos();

  /** A call on a connection that the server has closed fails within this time plus a round trip. */
  private static final long CLOSED_WITHIN_NANOS = Duration.ofMillis(250).toNanos();

  /** {@code nanos} run from the first byte sent to the last received. */
  public record Reply(int status, byte[] body, long nanos) {}

  /** {@code path} includes the query, and is already encoded. */
  public record Request(String method, String path, String contentType, byte[] body) {}

  /** Reads the body of a reply as it arrives. */
  public interface BodyReader<T> {
    T read(int status, HttpEntity body) throws IOException;
  }

  /** A reply was compressed, although no request asks for that. */
  public static final class CompressedReplyException extends IOException {
    private static final long serialVersionUID = 1L;

    public final int status;
    public final String encoding;

    CompressedReplyException(int status, String encoding) {
      super(
          "the reply came compressed ("
              + encoding
              + "), although the call did not ask for that. Check the proxy in between");
      this.status = status;
      this.encoding = encoding;
    }
  }

  private final URI address;
  private final @Nullable String authorization;
  private final @Nullable AwsSigning aws;
  private final @Nullable SSLContext tls;
  private final @Nullable HttpsProxy proxy;
  private final Deadline deadline = new Deadline();
  private final BasicHttpContext context = new BasicHttpContext();
  private DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(1);
  private long connectNanos;
  private long lostNanos;
  private long sentAt;
  private long idleSince;

  /**
   * Connects on the first call, within that call's timeout but before its time is taken. Only
   * {@code https} needs {@code tls}.
   */
  public HttpConnection(URI address, Login login, @Nullable SSLContext tls) {
    this(address, login, tls, System.getenv());
  }

  HttpConnection(
      URI address, Login login, @Nullable SSLContext tls, Map<String, String> environment) {
    proxy = HttpsProxy.of(address, environment).orElse(null);
    this.address = address;
    this.authorization = login.authorization().orElse(null);
    aws = login.aws();
    this.tls = tls;
  }

  /** Connects now, unless the connection is open and was used recently. */
  public void connect() throws IOException {
    if (connection.isOpen() && System.nanoTime() - idleSince <= MAX_IDLE_NANOS) {
      return;
    }
    connection.shutdown();
    URL url = address.toURL(); // Unlike URI, it accepts a host name with an underscore.
    int port = url.getPort() >= 0 ? url.getPort() : url.getDefaultPort();
    Socket socket = new Socket();
    deadline.onExpiry(socket);
    long start = System.nanoTime();
    Deadline connecting = new Deadline().start(CONNECT_TIMEOUT);
    try (connecting) {
      connecting.onExpiry(socket);
      socket.setTcpNoDelay(true);
      if (proxy == null) {
        socket.connect(new InetSocketAddress(url.getHost(), port));
      } else {
        proxy.tunnel(socket, url.getHost() + ":" + port);
      }
      boolean secure = url.getProtocol().equals("https");
      connection = new DefaultBHttpClientConnection(BUFFER_BYTES);
      connection.bind(secure ? handshake(socket, url.getHost()) : socket);
    } catch (IOException e) {
      socket.close();
      throw connecting.hasExpired() ? new ConnectException(timedOut(CONNECT_TIMEOUT)) : e;
    }
    idleSince = System.nanoTime();
    connectNanos = idleSince - start;
    lostNanos += connectNanos;
  }

  /**
   * The time since this was last asked that went into connecting, and into calls on connections
   * that had been closed.
   */
  public long takeConnectNanos() {
    long nanos = lostNanos;
    lostNanos = 0;
    return nanos;
  }

  /** From any thread: ends the call that is under way, if there is one, as its timeout would. */
  public void abort() {
    deadline.expire();
  }

  /** Verifies the certificate and the host name now, so that no timed call includes it. */
  private Socket handshake(Socket plain, String host) throws IOException {
    SSLSocketFactory factory = requireNonNull(tls).getSocketFactory();
    SSLSocket socket = (SSLSocket) factory.createSocket(plain, host, plain.getPort(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }

  /** Sends JSON and reads the whole reply. */
  public Reply send(String method, String path, byte[] body, Duration timeout) throws IOException {
    return send(
        new Request(method, path, JSON, body),
        timeout,
        (status, reply) -> new Reply(status, bytes(reply), System.nanoTime() - sentAt));
  }

  /** Of a known length, it is read with no buffer in between. */
  private static byte[] bytes(HttpEntity reply) throws IOException {
    long length = reply.getContentLength();
    return length < 0 || length > MAX_UNBUFFERED_BYTES
        ? EntityUtils.toByteArray(reply)
        : IOUtils.toByteArray(reply.getContent(), (int) length);
  }

  /**
   * Sends a request and passes the reply to {@code reader}. A failure closes the connection, and
   * the next call opens a new one.
   *
   * @throws SocketTimeoutException if connecting, sending and reading take longer than the timeout
   */
  public <T> T send(Request request, Duration timeout, BodyReader<T> reader) throws IOException {
    return send(request, Map.of(), timeout, reader);
  }

  /** Asks for a file from this byte on. The status is 206 if the server heeds that. */
  public <T> T download(String path, long from, Duration timeout, BodyReader<T> reader)
      throws IOException {
    return send(
        new Request("GET", path, "", new byte[0]),
        from == 0 ? Map.of() : Map.of("Range", List.of("bytes=" + from + "-")),
        timeout,
        reader);
  }

  private <T> T send(
      Request request, Map<String, List<String>> headers, Duration timeout, BodyReader<T> reader)
      throws IOException {
    AwsSigning.Signature signature = aws == null ? null : aws.sign(address, request);
    deadline.start(timeout);
    try {
      T result =
          signature == null
              ? read(exchange(request, headers), reader)
              : read(
                  exchange(request, signature.headers()),
                  (status, body) ->
                      reader.read(
                          status,
                          status < 400
                              ? body
                              : new ByteArrayEntity(
                                  signature.hiddenIn(EntityUtils.toByteArray(body)))));
      if (!deadline.stop()) {
        throw new SocketTimeoutException();
      }
      idleSince = System.nanoTime();
      return result;
    } catch (HttpException e) {
      close();
      throw new IOException("the reply is not HTTP", e);
    } catch (IOException | RuntimeException | Error e) {
      close();
      if (deadline.hasExpired()) {
        throw new SocketTimeoutException(timedOut(timeout));
      }
      throw e;
    }
  }

  /**
   * Returns once the reply's headers have arrived. If the server had closed the connection after an
   * earlier call, the request is sent again on a new one. No other failure is retried.
   */
  private HttpResponse exchange(Request request, Map<String, List<String>> headers)
      throws IOException, HttpException {
    connect();
    BasicHttpEntityEnclosingRequest message =
        new BasicHttpEntityEnclosingRequest(
            request.method(), address.getRawPath() + request.path());
    message.addHeader("Host", address.getRawAuthority());
    message.addHeader("Content-Length", Integer.toString(request.body().length));
    if (request.body().length > 0) {
      message.addHeader("Content-Type", request.contentType());
    }
    if (authorization != null) {
      message.addHeader("Authorization", authorization);
    }
    headers.forEach((name, values) -> message.setHeader(name, String.join(",", values)));
    message.setEntity(new ByteArrayEntity(request.body()));
    long received = connection.getMetrics().getReceivedBytesCount();
    sentAt = System.nanoTime();
    try {
      connection.sendRequestHeader(message);
      return sendBody(message);
    } catch (IOException e) {
      boolean wasClosed =
          received > 0
              && connection.getMetrics().getReceivedBytesCount() == received
              && System.nanoTime() - sentAt < CLOSED_WITHIN_NANOS + 2 * connectNanos;
      if (!wasClosed || deadline.hasExpired()) {
        throw e;
      }
      connection.shutdown();
      lostNanos += System.nanoTime() - sentAt;
      return exchange(request, headers);
    }
  }

  /** A proxy may refuse a large body, and close the connection before all of it is sent. */
  private HttpResponse sendBody(BasicHttpEntityEnclosingRequest message)
      throws IOException, HttpException {
    try {
      connection.sendRequestEntity(message);
      connection.flush();
    } catch (IOException closed) {
      HttpResponse early = connection.receiveResponseHeader();
      early.setHeader("Connection", "close");
      return early;
    }
    return connection.receiveResponseHeader();
  }

  private <T> T read(HttpResponse response, BodyReader<T> reader)
      throws IOException, HttpException {
    int status = response.getStatusLine().getStatusCode();
    Header encoding = response.getFirstHeader("Content-Encoding");
    if (encoding != null && !encoding.getValue().equalsIgnoreCase("identity")) {
      throw new CompressedReplyException(status, encoding.getValue());
    }
    if (status == HttpStatus.SC_NO_CONTENT || status == HttpStatus.SC_NOT_MODIFIED) {
      response.setEntity(new ByteArrayEntity(new byte[0]));
    } else {
      connection.receiveResponseEntity(response);
    }
    try {
      T result = reader.read(status, response.getEntity());
      EntityUtils.consume(response.getEntity());
      if (!DefaultConnectionReuseStrategy.INSTANCE.keepAlive(response, context)) {
        connection.shutdown();
      }
      return result;
    } catch (ConnectionClosedException | MalformedChunkCodingException e) {
      throw new IOException("the reply was cut short", e);
    }
  }

  private static String timedOut(Duration timeout) {
    return "no whole answer within the timeout of " + timeout.toMillis() + " ms";
  }

  @Override
  public void close() throws IOException {
    deadline.close();
    connection.shutdown();
  }
}
