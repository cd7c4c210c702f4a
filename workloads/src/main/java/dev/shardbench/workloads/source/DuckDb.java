package dev.shardbench.workloads.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** Opens DuckDB's files so that SQL can reach nothing but the file: no extension, no other path. */
public final class DuckDb {
  private DuckDb() {}

  /**
   * Writes the driver's native library into {@code folder}. The driver copies it from the class
   * path at every start, so a JVM with that folder first on its class path is spared inflating it.
   */
  public static void unpackLibrary(Path folder) {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String name =
        "libduckdb_java.so_"
            + (system.startsWith("mac") ? "macos" : system)
            + (System.getProperty("os.arch").equals("aarch64") ? "_arm64" : "_amd64");
    try (InputStream library = DuckDBDriver.class.getResourceAsStream("/" + name)) {
      if (library != null) {
        Files.copy(library, folder.resolve(name));
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot unpack DuckDB's library", e);
    }
  }

  /** Creates the file if it is absent. */
  public static DuckDBConnection openToWrite(Path file) throws SQLException {
    return open(file, new Properties());
  }

  /**
   * A result is held whole, outside the Java heap. The driver can stream instead, but it then loses
   * the cause of every failure.
   */
  public static DuckDBConnection openToRead(Path file, int threads) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty(DuckDBDriver.DUCKDB_READONLY_PROPERTY, "true");
    properties.setProperty("threads", Integer.toString(threads));
    return open(file, properties);
  }

  private static DuckDBConnection open(Path file, Properties properties) throws SQLException {
    String path = file.toAbsolutePath().toString();
    if (path.contains(";")) {
      throw new SQLException("DuckDB's driver cannot open a path with a semicolon: " + path);
    }
    properties.setProperty(DuckDBDriver.JDBC_INSTANCE_CACHE, "false");
    properties.setProperty("autoinstall_known_extensions", "false");
    properties.setProperty("autoload_known_extensions", "false");
    properties.setProperty("enable_external_access", "false");
    DuckDBConnection connection =
        (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:" + path, properties);
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL lock_configuration = true");
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }
}
