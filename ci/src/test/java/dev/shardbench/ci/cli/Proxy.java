package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Stands before a real server. It records every call, and can spoil some. */
final class Proxy implements AutoCloseable {
  record Call(String method, String target, String body) {
    /** Such as "POST /INDEX/_search". */
    String kind() {
      return method
          + " "
          + target
              .replaceFirst("\\?.*", "")
              .replaceFirst("^/[^_/][^/]*", "/INDEX")
              .replaceFirst("(/_stats)/.*", "$1")
              .replaceFirst("/_clone/.*", "/_clone/INDEX");
    }
  }

  /** Writes the reply to a call. False ends the connection. */
  interface Fault {
    boolean reply(OutputStream client, byte[] realBody) throws IOException;
  }

  private final ServerSocket listener = new ServerSocket(0, 64, InetAddress.getLoopbackAddress());
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI server;
  final List<Call> calls = new CopyOnWriteArrayList<>();

  /** The socket that each call came over. */
  final Map<Call, Object> connections = Collections.synchronizedMap(new IdentityHashMap<>());

  /** Those of each call, by their names in lower case. */
  final Map<Call, Map<String, String>> headers =
      Collections.synchronizedMap(new IdentityHashMap<>());

  /** Calls that match never reach the server, and their connection is closed. */
  volatile Predicate<Call> dropped = call -> false;

  volatile Function<Call, Fault> faults = call -> null;

  /** Replies in place of the server, which never gets the call. */
  volatile Function<Call, Fault> intercepted = call -> null;

  Proxy(URI server) throws IOException {
    this.server = server;
    inBackground(
        () -> {
          while (!listener.isClosed()) {
            Socket client = listener.accept();
            inBackground(() -> serve(client));
          }
          return null;
        });
  }

  String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  /** The server's reply, so much later. */
  static Fault late(int millis) {
    return (client, real) -> {
      LockSupport.parkNanos(Duration.ofMillis(millis).toNanos());
      return write(client, 200, "", real);
    };
  }

  /** Gives this in place of the server's reply. */
  static Fault reply(int status, String body) {
    return (client, real) -> write(client, status, "", body.getBytes(UTF_8));
  }

  /** Gives the server's reply after an edit of its text. */
  static Fault edited(UnaryOperator<String> edit) {
    return (client, real) -> reply(200, edit.apply(new String(real, UTF_8))).reply(client, real);
  }

  static boolean write(OutputStream client, int status, String headers, byte[] body)
      throws IOException {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    reply.write(
        ("HTTP/1.1 "
                + status
                + " X\r\nContent-Type: application/json\r\n"
                + headers
                + "Content-Length: "
                + body.length
                + "\r\n\r\n")
            .getBytes(UTF_8));
    reply.write(body);
    client.write(reply.toByteArray());
    return true;
  }

  private Void serve(Socket socket) throws Exception {
    try (socket) {
      InputStream in = new BufferedInputStream(socket.getInputStream());
      for (boolean open = true; open; ) {
        String[] first = line(in).split(" ", -1);
        Map<String, String> sent = new HashMap<>();
        for (String header = line(in); !header.isEmpty(); header = line(in)) {
          String[] parts = header.split(":", 2);
          sent.put(parts[0].toLowerCase(Locale.ROOT), parts[1].strip());
        }
        int length = Integer.parseInt(sent.getOrDefault("content-length", "0"));
        Call call = new Call(first[0], first[1], new String(in.readNBytes(length), UTF_8));
        connections.put(call, socket);
        headers.put(call, sent);
        calls.add(call);
        if (dropped.test(call)) {
          return null;
        }
        Fault own = intercepted.apply(call);
        if (own != null) {
          open = own.reply(socket.getOutputStream(), new byte[0]);
          continue;
        }
        HttpResponse<byte[]> real =
            http.send(
                HttpRequest.newBuilder(URI.create(server + call.target()))
                    .header("Content-Type", "application/json")
                    .method(call.method(), HttpRequest.BodyPublishers.ofString(call.body()))
                    .build(),
                HttpResponse.BodyHandlers.ofByteArray());
        Fault fault = faults.apply(call);
        open =
            fault == null
                ? write(socket.getOutputStream(), real.statusCode(), "", real.body())
                : fault.reply(socket.getOutputStream(), real.body());
      }
    }
    return null;
  }

  private static String line(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }

  /** Each task ends with an exception when its socket is closed. */
  private static void inBackground(Callable<Void> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
