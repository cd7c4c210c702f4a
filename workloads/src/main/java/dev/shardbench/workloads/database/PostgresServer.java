package dev.shardbench.workloads.database;

import static dev.shardbench.workloads.source.TableName.doubleQuoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.workloads.provision.Container;
import dev.shardbench.workloads.provision.ContainerPlan;
import dev.shardbench.workloads.provision.RunningServer;
import dev.shardbench.workloads.provision.Scratch;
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
import java.sql.PreparedStatement;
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
import java.util.UUID;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/**
 * PostgreSQL on loopback: the installed one in a scratch folder, or an image. Anyone on this
 * machine may read its tables; only this object knows the password that may do more.
 */
public final class PostgresServer implements Database {
  public static final String OFFICIAL_IMAGE = "postgres:17";
  private static final int CONTAINER_PORT = 5432;
  private static final String NAME = "PostgreSQL";
  private static final String OWNER = "owner";
  private static final String READER = "reader";
  private static final int LONGEST_NAME = 63;

  private final Scratch scratch = Scratch.create("postgresql");
  private final int port = ServerProcess.freePorts(1).get(0);
  private final String password = UUID.randomUUID().toString();

  private PostgresServer() {}

  public static boolean isInstalled() {
    return initdb().isPresent();
  }

  public static PostgresServer start() {
    Path initdb =
        initdb()
            .orElseThrow(
                () ->
                    new ServerException(
                        "PostgreSQL is not installed: initdb is not on the PATH or under /usr/lib/postgresql."
                            + " On Debian or Ubuntu: apt-get install postgresql. Or use 'launch: docker'"));
    PostgresServer server = new PostgresServer();
    return StartUp.of(NAME, server, () -> server.await(server.launch(initdb.toRealPath())));
  }

  /** From an image that is set up as the official one is. */
  public static PostgresServer startContainer(String image) {
    PostgresServer server = new PostgresServer();
    return StartUp.of(NAME, server, () -> server.await(server.launchContainer(image)));
  }

  private void await(RunningServer running) throws SQLException {
    running.awaitReady(StartUp.PATIENCE, () -> succeeds("SELECT 1"));
    addReader();
  }

  @Override
  public Loaded load(String table, Dataset dataset, List<String> keyColumns) {
    TableRows rows = new TableRows(dataset);
    TableName name = TableName.of(table);
    String quoted = name.sql(PostgresServer::identifier);
    String columns = rows.columns().stream().map(PostgresServer::definition).collect(joining(", "));
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      if (name.schema() != null) {
        statement.execute("CREATE SCHEMA IF NOT EXISTS " + identifier(name.schema()));
      }
      statement.execute("CREATE TABLE " + quoted + " (" + columns + ")");
      long count = copy(rows, quoted, connection.unwrap(PGConnection.class));
      for (String key : rows.keys(keyColumns)) {
        statement.execute("CREATE INDEX ON " + quoted + " (" + identifier(key) + ")");
      }
      statement.execute("VACUUM (FREEZE, ANALYZE) " + quoted);
      return new Loaded(count, bytes(connection, quoted));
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
    try (Connection connection = connect()) {
      return NAME + " " + connection.getMetaData().getDatabaseProductVersion().split(" ", 2)[0];
    } catch (SQLException e) {
      throw new ServerException(NAME + " does not answer: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    // Asked to stop, the server would wait for its clients to leave.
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

  private RunningServer launchContainer(String image) {
    String access = "/etc/shardbench-access.conf";
    ContainerPlan plan =
        new ContainerPlan(
            image,
            Map.of(
                "POSTGRES_USER",
                OWNER,
                "POSTGRES_PASSWORD",
                password,
                "POSTGRES_DB",
                "postgres",
                "POSTGRES_INITDB_ARGS",
                "--encoding=UTF8 --locale=C"),
            List.of("postgres", "--hba_file=" + access, "--fsync=off", "--autovacuum=off"),
            Map.of(
                access,
                "local all all trust\nhost all "
                    + OWNER
                    + " all password\nhost all "
                    + READER
                    + " all trust\n"),
            null);
    return Container.start(NAME, scratch, plan, CONTAINER_PORT, port);
  }

  private RunningServer launch(Path initdb) throws IOException {
    Path data = scratch.path().resolve("data");
    Path secret = Files.writeString(scratch.path().resolve("password"), password);
    Path access =
        Files.write(
            scratch.path().resolve("access.conf"),
            List.of(
                "host all " + OWNER + " 127.0.0.1/32 password",
                "host all " + READER + " 127.0.0.1/32 trust"));
    Map<String, String> environment = Map.of("LC_ALL", "C");
    ServerProcess.start(
            NAME + "'s initdb",
            scratch,
            List.of(
                initdb.toString(),
                "--pgdata=" + data,
                "--username=" + OWNER,
                "--pwfile=" + secret,
                "--encoding=UTF8",
                "--locale=C",
                "--no-sync"),
            environment)
        .awaitSuccess();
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

  private void addReader() throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE USER " + READER);
      statement.execute("ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO " + READER);
      statement.execute("ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO " + READER);
    }
  }

  private boolean succeeds(String query) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      return statement.execute(query);
    } catch (SQLException notRunning) {
      return false;
    }
  }

  private static long copy(TableRows rows, String table, PGConnection connection)
      throws SQLException, IOException {
    PGCopyOutputStream stream =
        new PGCopyOutputStream(connection, "COPY " + table + " FROM STDIN (FORMAT csv)");
    try (Writer csv = new BufferedWriter(new OutputStreamWriter(stream, UTF_8))) {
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
    return doubleQuoted(
        values.stream()
            .map(
                value ->
                    '"' + text(column, value).replace("\\", "\\\\").replace("\"", "\\\"") + '"')
            .collect(joining(",", "{", "}")));
  }

  private static String text(TableColumn column, Object value) {
    return (column.type() == ColumnType.TIMESTAMP ? Instant.ofEpochMilli((Long) value) : value)
        .toString();
  }

  private static long bytes(Connection connection, String table) throws SQLException {
    try (PreparedStatement size =
        connection.prepareStatement("SELECT pg_total_relation_size(CAST(? AS regclass))")) {
      size.setString(1, table);
      try (ResultSet row = size.executeQuery()) {
        row.next();
        return row.getLong(1);
      }
    }
  }

  private static String definition(TableColumn column) {
    String type =
        switch (column.type()) {
          case INTEGER -> "bigint";
          case FLOAT -> "real";
          case DOUBLE -> "double precision";
          case BOOLEAN -> "boolean";
          case TIMESTAMP -> "timestamptz";
          default -> "text";
        };
    return identifier(column.name()) + " " + type + (column.list() ? "[]" : "");
  }

  /** The server would cut a long name short and say nothing. */
  private static String identifier(String name) {
    if (name.getBytes(UTF_8).length > LONGEST_NAME) {
      throw new ServerException(
          NAME + " takes names of up to " + LONGEST_NAME + " bytes, so not [" + name + "]");
    }
    return doubleQuoted(name);
  }

  private static Optional<Path> initdb() {
    File[] versions =
        Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
    return Programs.find(
        "initdb",
        Arrays.stream(versions)
            .sorted(Comparator.reverseOrder())
            .map(version -> version.toPath().resolve("bin")));
  }
}
