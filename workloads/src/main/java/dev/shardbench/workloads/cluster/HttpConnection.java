package dev.shardbench.workloads.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import org.apache.http.HttpException;
import org.apache.http.HttpResponse;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.impl.DefaultBHttpClientConnection;
import org.apache.http.message.BasicHttpEntityEnclosingRequest;
import org.apache.http.util.EntityUtils;

/**
 * One kept-alive connection for timed calls: blocking, with no pool, no thread hand-off and no
 * retry, so that the client adds as little as it can. For one thread.
 */
public final class HttpConnection implements Closeable {
  private static final int BUFFER_BYTES = 64 * 1024;

  public record Reply(int status, byte[] body) {}

  private final DefaultBHttpClientConnection connection =
      new DefaultBHttpClientConnection(BUFFER_BYTES);
  private final String host;

  public HttpConnection(URI address) throws IOException {
    host = address.getAuthority();
    Socket socket = new Socket(address.getHost(), address.getPort());
    socket.setTcpNoDelay(true);
    connection.bind(socket);
  }

  /** Sends JSON and reads the whole reply. After an exception the connection is of no more use. */
  public Reply send(String method, String path, byte[] body, Duration timeout) throws IOException {
    BasicHttpEntityEnclosingRequest request = new BasicHttpEntityEnclosingRequest(method, path);
    request.addHeader("Host", host);
    request.addHeader("Content-Type", "application/json");
    request.addHeader("Content-Length", Integer.toString(body.length));
    request.setEntity(new ByteArrayEntity(body));
    connection.setSocketTimeout((int) Math.min(Integer.MAX_VALUE, timeout.toMillis()));
    try {
      connection.sendRequestHeader(request);
      connection.sendRequestEntity(request);
      connection.flush();
      HttpResponse response = connection.receiveResponseHeader();
      connection.receiveResponseEntity(response);
      return new Reply(
          response.getStatusLine().getStatusCode(), EntityUtils.toByteArray(response.getEntity()));
    } catch (HttpException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    connection.shutdown();
  }
}
