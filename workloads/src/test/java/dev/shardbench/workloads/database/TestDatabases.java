package dev.shardbench.workloads.database;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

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
