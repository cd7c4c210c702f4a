package dev.shardbench.workloads.source;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Stands before one of the tests' servers, and passes on only the first bytes of its replies. */
final class FaultyProxy implements AutoCloseable {
  enum Fault {
    HANG_UP,
    FALL_SILENT,
    /** Goes on with one byte every 100 ms. */
    DRIP
  }

  private interface Work {
    void run() throws IOException;
  }

  private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final SourceAddress real;

  FaultyProxy(SourceAddress real, int bytes, Fault fault) throws IOException {
    this.real = real;
    inBackground(
        () -> {
          while (!listener.isClosed()) {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), port());
            sockets.addAll(List.of(client, server));
            inBackground(() -> client.getInputStream().transferTo(server.getOutputStream()));
            inBackground(() -> reply(server, client, bytes, fault));
          }
        });
  }

  SourceAddress address() {
    String location = real.location().replace(":" + port(), ":" + listener.getLocalPort());
    return SourceAddress.of(real.name(), real.kind(), location).withUser(real.user());
  }

  @Override
  public void close() throws IOException {
    listener.close();
    closeConnections();
  }

  void closeConnections() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private int port() {
    return URI.create(real.location()).getPort();
  }

  private static void reply(Socket server, Socket client, int bytes, Fault fault)
      throws IOException {
    byte[] buffer = new byte[8192];
    int count = 0;
    for (int left = bytes; left > 0 && count >= 0; left -= count) {
      count = server.getInputStream().read(buffer, 0, Math.min(left, buffer.length));
      client.getOutputStream().write(buffer, 0, Math.max(0, count));
    }
    if (fault == Fault.HANG_UP) {
      client.shutdownOutput();
    }
    while (fault == Fault.DRIP && server.getInputStream().read(buffer, 0, 1) > 0) {
      client.getOutputStream().write(buffer, 0, 1);
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
    }
  }

  private static void inBackground(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // The test is over, or the client has given up.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
