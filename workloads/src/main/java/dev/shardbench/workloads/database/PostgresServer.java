package dev.shardbench.workloads.database;

import static dev.shardbench.workloads.source.TableName.doubleQuoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.workloads.provision.Container;
import dev.shardbench.workloads.provision.ContainerPlan;
import dev.shardbench.workloads.provision.RunningServer;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.provision.ServerProcess;
import dev.shardbench.workloads.source.SourceAddress;
import dev.shardbench.workloads.source.TableName;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** Starts PostgreSQL, and loads tables into it. */
public final class PostgresServer extends DatabaseServer {
  public static final String OFFICIAL_IMAGE = "postgres:17";
  private static final String NAME = "PostgreSQL";
  private static final String READER = "reader";
  private static final int MAX_NAME_BYTES = 63;
  private static final String[] ADD_READER = {
    "CREATE USER " + READER,
    "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO " + READER,
    "ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO " + READER
  };

  private PostgresServer() {
    super(NAME);
  }

  public static boolean isInstalled() {
    return initdb().isPresent();
  }

  public static PostgresServer start() {
    String cause = "initdb is not on the PATH or under /usr/lib/postgresql";
    Path initdb = initdb().orElseThrow(() -> notInstalled(NAME, cause, "postgresql"));
    return start(new PostgresServer(), server -> server.launch(initdb.toRealPath()), ADD_READER);
  }

  /** From an image that is set up as the official one is. */
  public static PostgresServer startContainer(String image) {
    return start(new PostgresServer(), server -> server.launch(image), ADD_READER);
  }

  @Override
  public Loaded load(String table, Dataset dataset, List<String> keyColumns) {
    TableRows rows = new TableRows(dataset);
    TableName name = TableName.of(table);
    String quoted = name.sql(PostgresServer::identifier);
    String columns = rows.sqlColumns(PostgresServer::identifier, "timestamptz");
    try {
      if (name.schema() != null) {
        execute("CREATE SCHEMA IF NOT EXISTS " + identifier(name.schema()));
      }
      execute("CREATE TABLE " + quoted + columns);
      long count = copy(rows, quoted);
      for (String key : rows.keys(keyColumns)) {
        execute("CREATE INDEX ON " + quoted + " (" + identifier(key) + ")");
      }
      execute("VACUUM (FREEZE, ANALYZE) " + quoted);
      String size = execute("SELECT pg_total_relation_size('" + quoted.replace("'", "''") + "')");
      return new Loaded(count, Long.parseLong(size));
    } catch (SQLException | IOException e) {
      Throwable cause = e.getCause() instanceof SQLException inner ? inner : e;
      throw new ServerException(NAME + " cannot load [" + table + "]: " + cause.getMessage(), e);
    }
  }

  @Override
  public SourceAddress address(String sourceName) {
    return SourceAddress.of(sourceName, SourceAddress.Kind.POSTGRESQL, location()).withUser(READER);
  }

  @Override
  public String version() {
    try {
      return NAME + " " + execute("SHOW server_version").split(" ", 2)[0];
    } catch (SQLException e) {
      throw new ServerException(NAME + " does not answer: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    // On SIGTERM, the server waits for its clients to disconnect.
    succeeds(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '" + READER + "'");
    scratch.close();
  }

  /** A connection that may write. */
  Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:" + location() + "?sslmode=disable", OWNER, password);
  }

  private String location() {
    return "postgresql://127.0.0.1:" + port + "/postgres";
  }

  @Override
  String execute(String sql) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null) {
      return rows != null && rows.next() ? rows.getString(1) : "";
    }
  }

  /** The rules of {@code pg_hba.conf} for clients at these addresses. */
  private static String access(String clients) {
    return ("host all " + OWNER + " CLIENTS password\nhost all " + READER + " CLIENTS trust\n")
        .replace("CLIENTS", clients);
  }

  private RunningServer launch(String image) {
    ContainerPlan plan = ContainerPlan.postgres(image, OWNER, password, access("all"));
    return Container.start(NAME, scratch, plan, List.of(port));
  }

  private RunningServer launch(Path initdb) throws IOException {
    Path data = scratch.path().resolve("data");
    Path secret = Files.writeString(scratch.path().resolve("password"), password);
    Path access = Files.writeString(scratch.path().resolve("access.conf"), access("127.0.0.1/32"));
    Map<String, String> environment = Map.of("LC_ALL", "C");
    List<String> setUp =
        List.of(
            initdb.toString(),
            "--pgdata=" + data,
            "--username=" + OWNER,
            "--pwfile=" + secret,
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync");
    ServerProcess.start(NAME + "'s initdb", scratch, setUp, environment).awaitSuccess();
    List<String> command =
        List.of(
            initdb.resolveSibling("postgres").toString(),
            "-D",
            data.toString(),
            "--port=" + port,
            "--listen_addresses=127.0.0.1",
            "--unix_socket_directories=",
            "--hba_file=" + access,
            "--fsync=off",
            "--autovacuum=off",
            "--dynamic_shared_memory_type=mmap");
    return ServerProcess.start(NAME, scratch, command, environment);
  }

  private long copy(TableRows rows, String table) throws SQLException, IOException {
    String copy = "COPY " + table + " FROM STDIN (FORMAT csv)";
    try (Connection connection = connect();
        Writer csv =
            new BufferedWriter(
                new OutputStreamWriter(
                    new PGCopyOutputStream(connection.unwrap(PGConnection.class), copy), UTF_8))) {
      return rows.forEach(
          row -> {
            for (int i = 0; i < row.size(); i++) {
              csv.write(cell(rows.columns().get(i), row.get(i)));
              csv.write(i == row.size() - 1 ? '\n' : ',');
            }
          });
    }
  }

  private static String cell(TableColumn column, List<Object> values) {
    if (values.isEmpty()) {
      return "";
    }
    if (!column.list()) {
      String text = text(column, values.get(0));
      return column.type() == ColumnType.TEXT ? doubleQuoted(text) : text;
    }
    Stream<String> escaped =
        values.stream().map(each -> text(column, each).replace("\\", "\\\\").replace("\"", "\\\""));
    return doubleQuoted(escaped.collect(joining("\",\"", "{\"", "\"}")));
  }

  private static String text(TableColumn column, Object value) {
    return (column.type() == ColumnType.TIMESTAMP ? Instant.ofEpochMilli((Long) value) : value)
        .toString();
  }

  /** The server would truncate a long name without an error. */
  private static String identifier(String name) {
    if (name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
      throw new ServerException(
          NAME + " takes names of up to " + MAX_NAME_BYTES + " bytes, so not [" + name + "]");
    }
    return doubleQuoted(name);
  }

  private static Optional<Path> initdb() {
    File[] versions =
        Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
    Stream<File> descending = Arrays.stream(versions).sorted(Comparator.reverseOrder());
    return findProgram("initdb", descending.map(version -> version.toPath().resolve("bin")));
  }
}
