package dev.shardbench.workloads.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.http.Header;
import org.apache.http.HttpException;
import org.apache.http.HttpResponse;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.impl.DefaultBHttpClientConnection;
import org.apache.http.message.BasicHttpEntityEnclosingRequest;
import org.apache.http.util.EntityUtils;
import org.jspecify.annotations.Nullable;

/**
 * One kept-alive connection for timed calls: blocking, with no pool, no thread hand-off and no
 * retry, so that the client adds as little as it can. For one thread.
 */
public final class HttpConnection implements Closeable {
  static final int CONNECT_MILLIS = 15_000;
  private static final int BUFFER_BYTES = 64 * 1024;

  public record Reply(int status, byte[] body) {}

  private final URI address;
  private final @Nullable String authorization;
  private final SSLContext tls;
  private DefaultBHttpClientConnection connection;

  public HttpConnection(URI address, Login login, SSLContext tls) throws IOException {
    this.address = address;
    this.authorization = login.authorization().orElse(null);
    this.tls = tls;
    connection = open(address, tls);
  }

  private static DefaultBHttpClientConnection open(URI address, SSLContext tls) throws IOException {
    boolean secure = address.getScheme().equals("https");
    int port = address.getPort() >= 0 ? address.getPort() : secure ? 443 : 80;
    Socket socket = new Socket();
    try {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(CONNECT_MILLIS);
      socket.connect(new InetSocketAddress(address.getHost(), port), CONNECT_MILLIS);
      DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(BUFFER_BYTES);
      connection.bind(secure ? verified(socket, address.getHost(), tls) : socket);
      return connection;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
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

  /** Connects again if the last reply ended the connection, as proxies do now and then. */
  public void keepOpen() throws IOException {
    if (!connection.isOpen()) {
      connection = open(address, tls);
    }
  }

  /** Sends JSON and reads the whole reply. After an exception the connection is of no more use. */
  public Reply send(String method, String path, byte[] body, Duration timeout) throws IOException {
    BasicHttpEntityEnclosingRequest request =
        new BasicHttpEntityEnclosingRequest(method, address.getRawPath() + path);
    request.addHeader("Host", address.getRawAuthority());
    request.addHeader("Content-Type", "application/json");
    request.addHeader("Content-Length", Integer.toString(body.length));
    if (authorization != null) {
      request.addHeader("Authorization", authorization);
    }
    request.setEntity(new ByteArrayEntity(body));
    connection.setSocketTimeout((int) Math.min(Integer.MAX_VALUE, timeout.toMillis()));
    try {
      connection.sendRequestHeader(request);
      connection.sendRequestEntity(request);
      connection.flush();
      HttpResponse response = connection.receiveResponseHeader();
      connection.receiveResponseEntity(response);
      Reply reply =
          new Reply(
              response.getStatusLine().getStatusCode(),
              EntityUtils.toByteArray(response.getEntity()));
      Header fate = response.getFirstHeader("Connection");
      if (fate != null && fate.getValue().equalsIgnoreCase("close")) {
        close();
      }
      return reply;
    } catch (HttpException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    connection.shutdown();
  }
}
