package dev.shardbench.workloads.cluster;

import dev.shardbench.workloads.http.HttpConnection;
import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * A connection to each node of a cluster, which take turns. A node whose connection fails is left
 * out, and a call that could not be sent goes to the next. It is for one thread at a time.
 */
public final class ClusterConnection implements Closeable {
  /** Something done with the connection whose turn it is. */
  public interface Use<T> {
    T on(HttpConnection connection) throws IOException;
  }

  private final NodeAddresses nodes;
  private final List<HttpConnection> connections;

  /**
   * Each node's, when it last had its turn. A connection from before a failure is closed, and would
   * fail a call.
   */
  private final int[] failures;

  private int turn;

  ClusterConnection(NodeAddresses nodes, Function<URI, HttpConnection> connect, int turn) {
    this.nodes = nodes;
    connections = nodes.all().stream().map(connect).toList();
    failures = new int[connections.size()];
    this.turn = turn;
  }

  /** A turn for each node. */
  public int size() {
    return connections.size();
  }

  public HttpConnection.Reply send(String method, String path, byte[] body, Duration timeout)
      throws IOException {
    return use(connection -> connection.send(method, path, body, timeout));
  }

  public <T> T use(Use<T> call) throws IOException {
    for (int left = size(); ; left--) {
      int node = nodes.next(turn);
      turn = node + 1;
      try {
        if (failures[node] != nodes.failures(node)) {
          failures[node] = nodes.failures(node);
          connections.get(node).close();
        }
        return call.on(connections.get(node));
      } catch (SocketTimeoutException slow) {
        throw slow;
      } catch (IOException e) {
        nodes.markDown(node);
        if (left == 1 || !(e instanceof ConnectException || e instanceof NoRouteToHostException)) {
          throw e;
        }
      }
    }
  }

  void connect() throws IOException {
    for (int node = 0; node < size(); node++) {
      HttpConnection unused =
          use(
              connection -> {
                connection.connect();
                return connection;
              });
    }
  }

  /** See {@link HttpConnection#takeConnectNanos}. */
  public long takeConnectNanos() {
    long nanos = 0;
    for (HttpConnection each : connections) {
      nanos += each.takeConnectNanos();
    }
    return nanos;
  }

  void abort() {
    connections.forEach(HttpConnection::abort);
  }

  @Override
  public void close() throws IOException {
    for (HttpConnection each : connections) {
      each.close();
    }
  }
}
