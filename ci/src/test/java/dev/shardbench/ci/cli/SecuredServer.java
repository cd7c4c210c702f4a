package dev.shardbench.ci.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.MavenZip;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A real Elasticsearch with security and TLS on, which stands for somebody else's cluster. */
final class SecuredServer implements AutoCloseable {
  static final String ADMIN = "admin";
  static final String PASSWORD = "xyzzy\"',:@plugh";

  private static final String SETTINGS =
      """
      discovery.type: single-node
      network.host: 127.0.0.1
      http.port: HTTP
      transport.port: TRANSPORT
      cluster.routing.allocation.disk.threshold_enabled: false
      xpack.security.enabled: true
      xpack.security.http.ssl.enabled: true
      xpack.security.http.ssl.keystore.path: server.p12
      xpack.security.http.ssl.keystore.password: changeit
      """;

  /**
   * The index that holds users and API keys analyzes e-mail addresses with a module that the zip
   * lacks. This plugin supplies the three names, which nothing here searches by.
   */
  private static final String PLUGIN =
      """
      import java.util.Map;
      import org.apache.lucene.analysis.TokenStream;
      import org.apache.lucene.analysis.standard.StandardTokenizer;
      import org.elasticsearch.index.analysis.*;
      import org.elasticsearch.indices.analysis.AnalysisModule.AnalysisProvider;
      import org.elasticsearch.plugins.*;

      public class Email extends Plugin implements AnalysisPlugin {
        record Unchanged(String name) implements TokenFilterFactory {
          public TokenStream create(TokenStream tokens) { return tokens; }
        }

        public Map<String, AnalysisProvider<TokenFilterFactory>> getTokenFilters() {
          AnalysisProvider<TokenFilterFactory> filter = (i, e, name, s) -> new Unchanged(name);
          return Map.of("pattern_capture", filter, "unique", filter);
        }

        public Map<String, AnalysisProvider<TokenizerFactory>> getTokenizers() {
          return Map.of("uax_url_email",
              (i, e, name, s) -> TokenizerFactory.newFactory(name, StandardTokenizer::new));
        }
      }
      """;

  private static final String DESCRIPTOR =
      """
      name=email
      description=Analysis for the security index
      classname=Email
      version=1
      java.version=17
      elasticsearch.version=8.19.21
      """;

  private final Scratch scratch = Scratch.create("secured");
  private final List<Integer> ports = ServerProcess.freePorts(2);
  private final Path home = scratch.path().resolve("home");
  private final HttpClient http;

  SecuredServer() throws Exception {
    MavenZip.unpack(
        "org.elasticsearch.distribution.integ-test-zip:elasticsearch:zip:8.19.21", home);
    Files.writeString(
        home.resolve("config/elasticsearch.yml"),
        SETTINGS
            .replace("HTTP", ports.get(0).toString())
            .replace("TRANSPORT", ports.get(1).toString()));
    installPlugin();
    http =
        HttpClient.newBuilder()
            .sslContext(new Login(null, null, certify("server"), null, null).tls())
            .build();
    run(home + "/bin/elasticsearch-users", "useradd", ADMIN, "-p", PASSWORD, "-r", "superuser")
        .awaitSuccess();
    run(home + "/bin/elasticsearch").awaitReady(Duration.ofMinutes(4), this::answers);
  }

  String url() {
    return "https://127.0.0.1:" + ports.get(0);
  }

  Path certificate() {
    return home.resolve("config/server.pem");
  }

  /** Makes a key and a certificate that is its own authority, and returns the certificate. */
  Path certify(String name) {
    String keytool = ServerSpec.OWN_JAVA + "/bin/keytool";
    String store = home + "/config/" + name + ".p12";
    Path pem = home.resolve("config/" + name + ".pem");
    run(
            keytool,
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=" + name,
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            store,
            "-storepass",
            "changeit")
        .awaitSuccess();
    run(
            keytool,
            "-exportcert",
            "-rfc",
            "-file",
            pem.toString(),
            "-keystore",
            store,
            "-storepass",
            "changeit")
        .awaitSuccess();
    return pem;
  }

  /** Calls as the administrator, and insists on success. */
  JsonNode send(String method, String path, String body) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url() + path))
            .header(
                "Authorization",
                new Login(ADMIN, PASSWORD, null, null, null).authorization().orElseThrow())
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() / 100 != 2) {
      throw new IOException(response.body());
    }
    return new ObjectMapper().readTree(response.body());
  }

  private void installPlugin() throws IOException {
    Path plugin = Files.createDirectories(home.resolve("plugins/email"));
    Files.writeString(plugin.resolve("plugin-descriptor.properties"), DESCRIPTOR);
    Path classes = scratch.newFolder("classes");
    Path source = Files.writeString(scratch.path().resolve("Email.java"), PLUGIN);
    run(
            ServerSpec.OWN_JAVA + "/bin/javac",
            "-proc:none",
            "-cp",
            home + "/lib/*",
            "-d",
            classes.toString(),
            source.toString())
        .awaitSuccess();
    run(
            ServerSpec.OWN_JAVA + "/bin/jar",
            "cf",
            plugin + "/email.jar",
            "-C",
            classes.toString(),
            ".")
        .awaitSuccess();
  }

  private boolean answers() {
    try {
      return send("GET", "/_cluster/health?wait_for_status=yellow", "").has("status");
    } catch (IOException | InterruptedException notYet) {
      return false;
    }
  }

  private ServerProcess run(String... command) {
    return ServerProcess.start(
        command[0],
        scratch,
        List.of(command),
        Map.of(
            "ES_JAVA_HOME",
            ServerSpec.OWN_JAVA.toString(),
            "ES_JAVA_OPTS",
            "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1",
            "ES_TMPDIR",
            home + "/logs"));
  }

  @Override
  public void close() {
    scratch.close();
  }
}
