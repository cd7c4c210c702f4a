package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A proxy verifies each signature, and passes the call to a real cluster. No process here may ask
 * for instance metadata.
 */
@Timeout(300)
@Tag("slow")
class AwsSigningTest extends ProxiedCluster {
  private static final String KEY = "ASIAKEYOFTHETEST";
  private static final String SECRET = "secret/of+the/test";
  private static final String TOKEN = "token/of+the/test==";
  private static final String ON_EXISTING =
      """
      variants:
        one: {CLUSTER, aws: {region: eu-west-1}}
      requests:
        all: {index: signed, body: {size: 0}}
      """;

  private final List<String> refused = new CopyOnWriteArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private volatile List<String> secrets = List.of(SECRET);

  @BeforeAll
  static void fill() {
    send("PUT", "/signed/_doc/1?refresh", "{'n':1}");
  }

  @BeforeEach
  void verifyEveryCall() {
    environment.putAll(
        Map.of(
            "AWS_ACCESS_KEY_ID",
            KEY,
            "AWS_SECRET_ACCESS_KEY",
            SECRET,
            "AWS_SESSION_TOKEN",
            TOKEN,
            "AWS_PROFILE",
            "",
            "AWS_EC2_METADATA_DISABLED",
            "true"));
    environment.put("AWS_CONFIG_FILE", folder.resolve("config").toString());
    environment.put("AWS_SHARED_CREDENTIALS_FILE", folder.resolve("credentials").toString());
    proxy.intercepted =
        call -> {
          Map<String, String> headers = proxy.headers.get(call);
          if (secrets.stream().anyMatch(secret -> new AwsVerifier(secret).accepts(call, headers))
              && AwsVerifier.hash(call.body()).equals(headers.get("x-amz-content-sha256"))) {
            return null;
          }
          refused.add(call.method() + " " + call.target());
          String reply =
              "{\"message\":\"The signature does not match. The headers were "
                  + headers.toString().replace("/", "\\/")
                  + "\"}";
          return Proxy.reply(403, reply);
        };
  }

  private String launch(int status, String... arguments) throws IOException {
    try (Launched launched = Launched.start(folder, environment, arguments)) {
      launched.endsWith(status);
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          assertThat(new String(Files.readAllBytes(file), UTF_8))
              .as("%s", file)
              .doesNotContain(KEY, "of+the");
        }
      }
      return launched.log();
    }
  }

  /** The signatures are those of AWS's public test suite, for its example key. */
  @ParameterizedTest
  @CsvSource({
    "/?Param-3=Value3&Param=Value2&%E1%88%B4=Value1, 371d3713e185cc334048618a97f809c9ffe339c62934c032af5a0e595648fcac",
    "/ሴ, 8318018e0b0f223aa2bbf98705b62bb787dc9c0e678f255a891fd03141be5d85",
    "/example space/, 652487583200325589f1fba4c7e578f72c47cb61beeca81406b39ddec1366741"
  })
  void theVerifierAgreesWithAws(String target, String signature) {
    AwsVerifier verifier = new AwsVerifier("wJalrXUtnFEMI/K7MDENG+bPxRfiCYEXAMPLEKEY");
    Map<String, String> headers =
        Map.of(
            "host", "example.amazonaws.com",
            "x-amz-date", "20150830T123600Z",
            "authorization",
                "AWS4-HMAC-SHA256 Credential=AKIDEXAMPLE/20150830/us-east-1/service/aws4_request, SignedHeaders=host;x-amz-date, Signature="
                    + signature);

    assertThat(verifier.accepts(new Proxy.Call("GET", target, ""), headers)).isTrue();
    assertThat(verifier.accepts(new Proxy.Call("GET", target, "x"), headers)).isFalse();
  }

  @Test
  void everyKindOfCallIsSigned() throws IOException {
    String variants =
        """
        data:
          orders: {generate: {name: orders, documents: 300}}
        variants:
          one: {CLUSTER, aws: {region: eu-west-1}, cluster_settings: {search.max_buckets: 5000}}
        requests:
          search: {index: "orders*,orders", routing: "a b/ü%", body: {size: 0}}
          get: {path: "orders/_doc/a%20b%2F%25", answers: {may_be_empty: true}}
          count: {path: "orders/_count?q=month:march"}
          mget: {path: orders/_mget, body: {ids: ["1", "7"]}}
          msearch: {path: orders/_msearch, body: [{}, {size: 0}]}
          scroll: {index: orders, pages: 2, params: {scroll: 1m}, body: {size: 40, sort: [_doc]}}
        """;
    String join =
        "  join: {index: orders, body: {query: {join: {indices: [orders], on: [tenant, tenant], request: {query: {term: {status: paid}}}}}}}\n";
    for (String rest :
        List.of(
            join + "  ingest: {ingest: {deletes: 0.1}}\n",
            "writes: {rate: 50, deletes: 0.2, partial_updates: 0.2}\n")) {
      launch(
          0,
          "run",
          write(variants + rest).toString(),
          "--quick",
          "--allow-cluster-settings",
          "--out",
          "out");
    }
    Files.delete(folder.resolve("experiment.yaml"));
    launch(0, "init", "--url", proxy.url(), "--index", "signed", "--aws-region", "eu-west-1");

    assertThat(refused).isEmpty();
    assertThat(proxy.calls.stream().map(Proxy.Call::kind).distinct()).hasSizeGreaterThan(20);
    assertThat(proxy.headers.values())
        .allMatch(each -> each.get("authorization").contains("/eu-west-1/es/"));
  }

  @Test
  void aRefusedSignatureShowsNoCredentials() throws IOException {
    secrets = List.of("another");

    assertThat(launch(2, "query", write(ON_EXISTING).toString()))
        .contains("The signature does not match");
  }

  @Test
  void withNoCredentialsNothingIsSent() throws IOException {
    environment.putAll(Map.of("AWS_ACCESS_KEY_ID", "", "AWS_SECRET_ACCESS_KEY", ""));

    assertThat(launch(2, "query", write(ON_EXISTING).toString()))
        .contains("no credentials to sign for AWS");
    assertThat(proxy.calls).isEmpty();
  }

  @Test
  void aProfileThatIsRenewedDuringTheRunIsReadAgain() throws Exception {
    environment.putAll(
        Map.of(
            "AWS_ACCESS_KEY_ID",
            "",
            "AWS_SECRET_ACCESS_KEY",
            "",
            "AWS_SESSION_TOKEN",
            "",
            "AWS_PROFILE",
            "bench"));
    String profile = "[bench]\naws_access_key_id = %s\naws_secret_access_key = %s\n";
    Files.writeString(folder.resolve("credentials"), profile.formatted("OLD", SECRET));
    secrets = List.of(SECRET, "renewed");
    try (Launched run =
        Launched.start(
            folder,
            environment,
            "run",
            write(ON_EXISTING).toString(),
            "--quick",
            "--rounds",
            "10000")) {
      run.awaitLog("Round 1 ");
      Files.move(
          Files.writeString(folder.resolve("new"), profile.formatted("NEW", "renewed")),
          folder.resolve("credentials"),
          StandardCopyOption.ATOMIC_MOVE);
      while (run.process().isAlive() && !lastAuthorization().contains("Credential=NEW/")) {
        Thread.sleep(100);
      }
      run.interrupt();
    }
    assertThat(lastAuthorization()).contains("Credential=NEW/");
    assertThat(refused).isEmpty();
  }

  private String lastAuthorization() {
    return proxy.headers.get(proxy.calls.get(proxy.calls.size() - 1)).get("authorization");
  }
}
