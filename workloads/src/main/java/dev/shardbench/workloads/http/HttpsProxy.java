package dev.shardbench.workloads.http;

import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.http.HttpException;
import org.apache.http.impl.DefaultBHttpClientConnection;
import org.apache.http.message.BasicHttpRequest;
import org.jspecify.annotations.Nullable;

/**
 * The proxy through which calls to an https address are tunnelled. It never prints its login.
 *
 * @param authorization the value of the {@code Proxy-Authorization} header
 */
public record HttpsProxy(String host, int port, @Nullable String authorization) {
  private static final Pattern ADDRESS =
      Pattern.compile("(?i)(?:http://)?(?:(.*)@)?([\\w.-]+|\\[[\\da-f:]+])(?::(\\d{1,5}))?/?");
  private static final Pattern LOOPBACK =
      Pattern.compile("(.*\\.)?localhost|127(\\.\\d+){3}|::1|(0{1,4}:){7}0{0,3}1|0\\.0\\.0\\.0");
  private static final Pattern IPV4 = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}");

  /**
   * What {@code HTTPS_PROXY} and {@code NO_PROXY} say, in either letter case. Loopback never has a
   * proxy.
   */
  public static Optional<HttpsProxy> of(URI address, Map<String, String> environment) {
    String proxy = variable("https_proxy", environment);
    String authority = address.getRawAuthority().toLowerCase(Locale.ROOT);
    String host = authority.replaceFirst(":\\d*$", "").replaceAll("[\\[\\]]", "");
    String port =
        authority.matches(".*:\\d+") ? authority.substring(authority.lastIndexOf(':') + 1) : "443";
    String[] exempt =
        variable("no_proxy", environment).toLowerCase(Locale.ROOT).split("[,\\s]+", -1);
    if (proxy.isEmpty()
        || !address.getScheme().equals("https")
        || LOOPBACK.matcher(host).matches()
        || Stream.of(exempt).anyMatch(entry -> covers(entry, host, port))) {
      return Optional.empty();
    }
    Matcher parts = ADDRESS.matcher(proxy);
    int own = !parts.matches() ? 0 : parts.group(3) == null ? 80 : Integer.parseInt(parts.group(3));
    if (own < 1 || own > 65_535) {
      throw new ServerException("HTTPS_PROXY takes an address such as http://proxy:3128");
    }
    String login = parts.group(1);
    String authorization = login == null ? null : Login.inUrl(login).authorization().orElseThrow();
    return Optional.of(new HttpsProxy(parts.group(2), own, authorization));
  }

  private static String variable(String name, Map<String, String> environment) {
    return environment
        .getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
        .strip();
  }

  /** An entry is a star, a domain with or without a port, or an IPv4 address or block. */
  private static boolean covers(String entry, String host, String port) {
    String[] block = entry.split("/", 2);
    if (block.length == 2
        && IPV4.matcher(block[0]).matches()
        && IPV4.matcher(host).matches()
        && block[1].matches("[12]?\\d|3[0-2]")) {
      return (bits(block[0]) ^ bits(host)) >> (Integer.SIZE - Integer.parseInt(block[1])) == 0;
    }
    String domain =
        entry
            .replaceFirst("^\\*?\\.", "")
            .replaceFirst(":" + port + "$", "")
            .replaceAll("[\\[\\]]", "");
    return entry.equals("*")
        || (!domain.isEmpty() && (host.equals(domain) || host.endsWith("." + domain)));
  }

  private static long bits(String address) {
    return Stream.of(address.split("\\.", -1))
        .mapToLong(Long::parseLong)
        .reduce(0, (high, low) -> (high << Byte.SIZE) + low);
  }

  /** Connects the socket to the proxy, and has that connect it to {@code authority}. */
  void tunnel(Socket socket, String authority) throws IOException {
    try {
      socket.connect(new InetSocketAddress(host, port));
      DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(1024);
      connection.bind(socket);
      BasicHttpRequest connect = new BasicHttpRequest("CONNECT", authority);
      connect.addHeader("Host", authority);
      if (authorization != null) {
        connect.addHeader("Proxy-Authorization", authorization);
      }
      connection.sendRequestHeader(connect);
      connection.flush();
      int status = connection.receiveResponseHeader().getStatusLine().getStatusCode();
      if (status / 100 != 2) {
        throw new IOException("it answers HTTP " + status);
      }
    } catch (IOException | HttpException e) {
      String failure = "the proxy " + this + " made no connection: " + e.getMessage();
      throw new IOException(failure + ". Check HTTPS_PROXY and NO_PROXY", e);
    }
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
