package dev.shardbench.workloads.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxyAndCertificateTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      https://es.corp.test:9200 | other.test        | true
      https://es.corp.test:9200 | a, .corp.test     | false
      https://es.corp.test:9200 | CORP.test:9200    | false
      https://es.corp.test:9200 | corp.test:443     | true
      https://escorp.test       | corp.test         | true
      https://es.corp.test      | *                 | false
      https://192.0.2.7         | 192.0.2.0/24      | false
      https://192.0.3.7         | 192.0.2.0/24      | true
      https://localhost:9200    | a                 | false
      https://127.0.0.2         | a                 | false
      https://[::1]:9200        | a                 | false
      http://es.corp.test       | a                 | false
      """)
  void theProxyIsChosenAsOtherToolsChooseIt(URI address, String noProxy, boolean used) {
    assertThat(
            HttpsProxy.of(
                    address, Map.of("HTTPS_PROXY", "me:hush@proxy.test:3128", "no_proxy", noProxy))
                .map(HttpsProxy::toString))
        .isEqualTo(used ? Optional.of("proxy.test:3128") : Optional.empty());
  }

  /** The proxy on loopback connects every name to the test's own server. */
  @Test
  @Timeout(60)
  void aTunnelCarriesTheClientsCertificate() throws Exception {
    ClientCertificate identity = certify();
    Login login = new Login(null, null, identity.certificate(), identity, null);
    HttpsServer server =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(login.tls()) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters needed = getSSLContext().getDefaultSSLParameters();
            needed.setNeedClientAuth(true);
            parameters.setSSLParameters(needed);
          }
        });
    server.createContext(
        "/",
        call -> {
          try (call) {
            call.sendResponseHeaders(200, 0);
            call.getResponseBody()
                .write(
                    ((HttpsExchange) call)
                        .getSSLSession()
                        .getPeerPrincipal()
                        .getName()
                        .getBytes(UTF_8));
          }
        });
    server.start();
    try (ServerSocket proxy = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
      Map<String, String> environment =
          Map.of("HTTPS_PROXY", "http://me:hush@127.0.0.1:" + proxy.getLocalPort());
      Function<Login, HttpConnection> connect =
          own -> new HttpConnection(URI.create("https://search.test"), own, own.tls(), environment);

      FutureTask<String> asked = tunnel(proxy, server, 200);
      try (HttpConnection connection = connect.apply(login)) {
        assertThat(get(connection)).isEqualTo("CN=search.test");
      }
      assertThat(asked.get())
          .contains("CONNECT search.test:443 ", "Proxy-Authorization: Basic bWU6aHVzaA==");
      FutureTask<String> anonymous = tunnel(proxy, server, 200);
      assertThatThrownBy(
              () -> get(connect.apply(new Login(null, null, identity.certificate(), null, null))))
          .isInstanceOf(IOException.class);
      anonymous.cancel(false);
      FutureTask<String> refused = tunnel(proxy, server, 407);
      assertThatThrownBy(() -> get(connect.apply(login)))
          .hasMessageContainingAll("the proxy 127.0.0.1", "407")
          .hasMessageNotContaining("hush");
      refused.cancel(false);
    } finally {
      server.stop(0);
    }
    assertThatThrownBy(
            () -> new ClientCertificate(identity.certificate(), identity.certificate()).keyStore())
        .hasMessageContaining("no unencrypted PEM key");
  }

  private static String get(HttpConnection connection) throws IOException {
    return new String(
        connection.send("GET", "/", new byte[0], Duration.ofSeconds(20)).body(), UTF_8);
  }

  /** Serves one connection, and gives its request. */
  private static FutureTask<String> tunnel(ServerSocket proxy, HttpsServer server, int status) {
    return inBackground(
        () -> {
          try (Socket client = proxy.accept();
              Socket onward =
                  new Socket(InetAddress.getLoopbackAddress(), server.getAddress().getPort())) {
            StringBuilder request = new StringBuilder();
            while (request.indexOf("\r\n\r\n") < 0) {
              request.append((char) client.getInputStream().read());
            }
            client.getOutputStream().write(("HTTP/1.1 " + status + " X\r\n\r\n").getBytes(UTF_8));
            FutureTask<String> back =
                inBackground(
                    () -> {
                      onward.getInputStream().transferTo(client.getOutputStream());
                      client.shutdownOutput();
                      return "";
                    });
            client.getInputStream().transferTo(onward.getOutputStream());
            back.cancel(false);
            return request.toString();
          }
        });
  }

  private static FutureTask<String> inBackground(Callable<String> work) {
    FutureTask<String> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  /** The key is saved as PKCS #1, which follows the 26 bytes that PKCS #8 puts in front. */
  private ClientCertificate certify() throws Exception {
    Path file = folder.resolve("a.p12");
    assertThat(
            new ProcessBuilder(
                    System.getProperty("java.home") + "/bin/keytool",
                    "-genkeypair",
                    "-keyalg",
                    "RSA",
                    "-keysize",
                    "2048",
                    "-dname",
                    "CN=search.test",
                    "-ext",
                    "san=dns:search.test",
                    "-keystore",
                    file.toString(),
                    "-storepass",
                    "changeit")
                .start()
                .waitFor())
        .isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), "changeit".toCharArray());
    byte[] key = store.getKey("mykey", "changeit".toCharArray()).getEncoded();
    return new ClientCertificate(
        pem("CERTIFICATE", store.getCertificate("mykey").getEncoded()),
        pem("RSA PRIVATE KEY", Arrays.copyOfRange(key, 26, key.length)));
  }

  private Path pem(String kind, byte[] content) throws IOException {
    return Files.writeString(
        folder.resolve(kind),
        "-----BEGIN "
            + kind
            + "-----\n"
            + Base64.getMimeEncoder().encodeToString(content)
            + "\n-----END "
            + kind
            + "-----\n");
  }
}
