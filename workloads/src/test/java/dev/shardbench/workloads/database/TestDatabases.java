package dev.shardbench.workloads.database;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/**
 * One PostgreSQL and one ClickHouse for all the tests of this JVM, which stop with it. A test that
 * needs one that is not installed is skipped, or fails if {@code shardbench.requireServers} is
 * true.
 */
public final class TestDatabases {
  private static PostgresServer postgres;
  private static ClickHouseServer clickHouse;
  private static boolean toldOfPostgres;
  private static boolean toldOfClickHouse;

  private TestDatabases() {}

  public static synchronized PostgresServer postgres() {
    if (postgres == null) {
      boolean tell = !toldOfPostgres;
      toldOfPostgres = true;
      skipUnless(PostgresServer.isInstalled(), "postgresql", tell);
      postgres = PostgresServer.start();
    }
    return postgres;
  }

  public static synchronized ClickHouseServer clickHouse() {
    if (clickHouse == null) {
      boolean tell = !toldOfClickHouse;
      toldOfClickHouse = true;
      skipUnless(ClickHouseServer.isInstalled(), "clickhouse-server", tell);
      clickHouse = ClickHouseServer.start();
    }
    return clickHouse;
  }

  public static void executeOnPostgres(String sql) throws SQLException {
    try (Connection connection = postgres().connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Has a server write its own certificate and key, given as PEM, and take up TLS. */
  public static void enableTls(PostgresServer server, String certificate, String key)
      throws SQLException {
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      for (Map.Entry<String, String> file :
          Map.of("server.crt", certificate, "server.key", key).entrySet()) {
        statement.execute(
            "COPY (SELECT regexp_split_to_table('"
                + file.getValue()
                + "', '\\r?\\n')) TO PROGRAM 'umask 077; cat > "
                + file.getKey()
                + "'");
      }
      statement.execute("ALTER SYSTEM SET ssl = on");
      statement.execute("SELECT pg_reload_conf()");
      // This session sees the setting only after the server itself has taken it up.
      while (!isOn(statement.executeQuery("SHOW ssl"))) {
        statement.execute("SELECT pg_sleep(0.05)");
      }
    }
  }

  private static boolean isOn(ResultSet setting) throws SQLException {
    try (setting) {
      return setting.next() && setting.getString(1).equals("on");
    }
  }

  public static void executeOnClickHouse(String sql) {
    clickHouse().execute(sql);
  }

  private static void skipUnless(boolean installed, String program, boolean tell) {
    boolean run = installed || Boolean.getBoolean("shardbench.requireServers");
    String reason = "Skipping the tests that need " + program + ", which is not installed";
    if (!run && tell) {
      System.err.println(reason);
    }
    assumeTrue(run, reason);
  }
}
