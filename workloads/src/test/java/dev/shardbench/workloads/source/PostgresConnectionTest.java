package dev.shardbench.workloads.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.database.PostgresServer;
import dev.shardbench.workloads.database.TestDatabases;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.source.SourceAddress.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a real PostgreSQL is connected to. Every name used here resolves to loopback. */
class PostgresConnectionTest {
  @TempDir static Path folder;
  private static PostgresServer secured;
  private static Path certificate;

  @BeforeAll
  static void start() throws Exception {
    TestDatabases.postgres();
    certificate = certify("server");
    secured = PostgresServer.start();
    KeyStore store =
        KeyStore.getInstance(folder.resolve("server.p12").toFile(), "secret".toCharArray());
    String key =
        Base64.getMimeEncoder()
            .encodeToString(store.getKey("own", "secret".toCharArray()).getEncoded());
    TestDatabases.enableTls(
        secured,
        Files.readString(certificate),
        "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----");
    Files.writeString(folder.resolve("hosts"), "127.0.0.1 db.test other.test localhost\n");
  }

  @AfterAll
  static void stop() {
    if (secured != null) {
      secured.close();
    }
  }

  /** Prints the outcome of a call to each URL, with the CA's file that follows it, if any. */
  public static void main(String[] urlsAndFiles) {
    for (int i = 0; i < urlsAndFiles.length; i += 2) {
      Path authority = urlsAndFiles[i + 1].isEmpty() ? null : Path.of(urlsAndFiles[i + 1]);
      SourceAddress address =
          SourceAddress.of("shop", Kind.POSTGRESQL, urlsAndFiles[i])
              .withLogin(new Login("reader", null, authority, null, null));
      try (Source source = address.open()) {
        Read own = Read.of("pg_catalog.pg_stat_ssl", List.of("ssl"));
        Set<Object> encrypted = new HashSet<>();
        source.read(
            own,
            new ReadCounters(),
            batch -> Store.rows(batch).forEach(row -> encrypted.addAll(row.get(0))));
        System.out.println("encrypted: " + encrypted.contains(true));
      } catch (SourceException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void verifiesTheChainAndTheHostNameOffLoopback() throws Exception {
    String url = secured.address("shop").location().replace("127.0.0.1", "db.test");
    String plain =
        TestDatabases.postgres().address("shop").location().replace("127.0.0.1", "db.test");
    String trusted = certificate.toString();
    List<String> outcomes =
        ChildJvm.run(
            List.of("-Djdk.net.hosts.file=" + folder.resolve("hosts")),
            PostgresConnectionTest.class,
            url,
            trusted,
            url,
            "",
            url,
            certify("stranger").toString(),
            url.replace("db.test", "other.test"),
            trusted,
            plain,
            "",
            plain + "?sslmode=disable",
            "",
            plain.replace("db.test", "localhost"),
            "");
    assertThat(outcomes)
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("encrypted: true"),
            line -> assertThat(line).contains("SSL error", "give 'ca_certificate'"),
            line -> assertThat(line).contains("SSL error"),
            line -> assertThat(line).contains("other.test could not be verified"),
            line -> assertThat(line).contains("needs sslmode=disable"),
            line -> assertThat(line).isEqualTo("encrypted: false"),
            line -> assertThat(line).isEqualTo("encrypted: false"));
  }

  @Test
  void trustsTheAuthoritiesOfTheJdk() throws IOException {
    String url = secured.address("shop").location().replace("127.0.0.1", "db.test");
    List<String> options =
        List.of(
            "-Djdk.net.hosts.file=" + folder.resolve("hosts"),
            "-Djavax.net.ssl.trustStore=" + folder.resolve("server.p12"),
            "-Djavax.net.ssl.trustStorePassword=secret");
    assertThat(
            ChildJvm.run(
                options,
                PostgresConnectionTest.class,
                url,
                "",
                url.replace("db.test", "other.test"),
                ""))
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("encrypted: true"),
            line -> assertThat(line).contains("other.test could not be verified"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "db.test/d",
        "localhost,db.test/d",
        "localhost/d?host=db.test",
        "127.0.0.1.test/d",
        "localhost/d?ssl=true"
      })
  void choosesToVerify(String url) {
    assertThat(PostgresTls.properties("postgresql://" + url, null))
        .containsEntry("sslmode", "verify-full");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost/d?sslmode=require, true, sslmode",
    "db.test/d?sslmode=disable, true, sslmode",
    "db.test/d?sslmode=verify-full&sslmode=verify-ca, true, sslmode",
    "db.test/d?sslrootcert=other.pem, true, sslrootcert",
    "db.test/d?sslfactory=org.postgresql.ssl.NonValidatingFactory, true, sslfactory",
    "db.test/d?sslfactory=org.postgresql.ssl.NonValidatingFactory, false, sslfactory",
    "db.test/d?sslhostnameverifier=any.Verifier, false, sslhostnameverifier",
    "db.test/d?sslmode=require, false, sslmode",
    "db.test/d?ssl=false, false, ssl",
    "db.test/d?gssEncMode=prefer, false, gssEncMode"
  })
  void aWeakerCheckIsRefusedWhenTheFileIsRead(String url, boolean withAuthority, String parameter) {
    String text =
        """
        sources:
          shop:
            url: 'postgresql://URL'
            kind: postgresql
            AUTHORITY
        models: {T: {sync: shop, dataPath: t}}
        variants: {v: {target: engine}}
        requests: {r: {select: {root: T, selection: {a: true}}}}
        """
            .replace("URL", url)
            .replace("AUTHORITY", withAuthority ? "ca_certificate: server.pem" : "");
    assertThatThrownBy(() -> new ExperimentFile("e", "e.yaml", folder, text).parse(false))
        .hasMessageContainingAll("e.yaml, line 3", "the url's " + parameter + " weakens");
  }

  @Test
  void settingsHoldForTheQueryAndLeaveTheConnectionAsItWas() throws SQLException {
    PostgresDialect dialect = new PostgresDialect(Store.POSTGRESQL.address(), null);
    String mode = "SELECT current_setting('plan_cache_mode')";
    try (Connection connection = dialect.connect();
        PreparedStatement query = dialect.prepare(connection, mode);
        Statement later = connection.createStatement()) {
      assertThat(first(dialect.execute(query))).isEqualTo("force_custom_plan");
      connection.commit();
      assertThat(first(later.executeQuery(mode))).isEqualTo("auto");
      assertThat(
              first(
                  later.executeQuery(
                      "SELECT string_agg(name, ',') FROM pg_settings WHERE source = 'session'"
                          + " AND name <> 'transaction_read_only'")))
          .isNull();
    }
  }

  @Test
  void aConnectionThatTheServerEndedIsOpenedAgain() throws SQLException {
    TestDatabases.executeOnPostgres("CREATE VIEW backend AS SELECT pg_backend_pid() AS pid");
    Read read = Read.of("backend", List.of("pid"));
    try (Source source = Store.POSTGRESQL.open()) {
      Object pid = Store.rows(source, read, new ReadCounters()).get(0).get(0).get(0);
      TestDatabases.executeOnPostgres("SELECT pg_terminate_backend(" + pid + ", 10000)");
      assertThat(Store.rows(source, read, new ReadCounters()))
          .singleElement()
          .isNotEqualTo(List.of(List.of(pid)));
    }
  }

  private static String first(ResultSet rows) throws SQLException {
    try (rows) {
      rows.next();
      return rows.getString(1);
    }
  }

  /** Makes a key and a self-signed certificate for {@code db.test}. */
  private static Path certify(String name) throws IOException, InterruptedException {
    Path pem = folder.resolve(name + ".pem");
    for (String action :
        List.of(
            "-genkeypair -keyalg RSA -dname CN=db.test -ext SAN=dns:db.test",
            "-exportcert -rfc -file " + name + ".pem")) {
      List<String> command =
          new ArrayList<>(List.of(Path.of(Scratch.JAVA).resolveSibling("keytool").toString()));
      command.addAll(
          List.of(
              (action + " -alias own -storepass secret -keystore " + name + ".p12")
                  .split(" ", -1)));
      assertThat(new ProcessBuilder(command).directory(folder.toFile()).start().waitFor()).isZero();
    }
    return pem;
  }
}
