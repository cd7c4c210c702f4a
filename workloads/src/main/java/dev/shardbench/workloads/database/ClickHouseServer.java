package dev.shardbench.workloads.database;

import static dev.shardbench.workloads.source.TableName.backQuoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.provision.Container;
import dev.shardbench.workloads.provision.ContainerPlan;
import dev.shardbench.workloads.provision.RunningServer;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.provision.ServerProcess;
import dev.shardbench.workloads.source.ClickHouseColumn;
import dev.shardbench.workloads.source.ClickHouseSource;
import dev.shardbench.workloads.source.RowBinaryWriter;
import dev.shardbench.workloads.source.SourceAddress;
import dev.shardbench.workloads.source.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Starts ClickHouse, and loads tables into it. */
public final class ClickHouseServer extends DatabaseServer {
  public static final String OFFICIAL_IMAGE = "clickhouse/clickhouse-server:25.8";
  private static final String NAME = "ClickHouse";
  private static final int BYTES_PER_INSERT = 16 << 20;

  /** Paths are relative to the scratch folder, in which the server runs. */
  private static final String CONFIGURATION =
      """
      <yandex>
        <logger><level>warning</level><console>1</console></logger>
        <listen_host>127.0.0.1</listen_host>
        <http_port>PORT</http_port>
        <keep_alive_timeout>30</keep_alive_timeout>
        <path>./data/</path>
        <timezone>UTC</timezone>
        <mark_cache_size>5368709120</mark_cache_size>
        <users_config>users.xml</users_config>
      </yandex>
      """;

  private static final String USERS =
      """
      <yandex>
        <profiles><default/><reader><readonly>1</readonly></reader></profiles>
        <quotas><default/></quotas>
        <users>
          <default>
            <password/><profile>reader</profile><quota>default</quota>
            <networks><ip>CLIENTS</ip></networks>
          </default>
          <owner>
            <password>PASSWORD</password><profile>default</profile><quota>default</quota>
            <networks><ip>CLIENTS</ip></networks>
          </owner>
        </users>
      </yandex>
      """;

  private final ClickHouseSource owner =
      new ClickHouseSource(
          address(NAME).withUser(OWNER).withTimeout(Duration.ofHours(6)), password);

  private ClickHouseServer() {
    super(NAME);
  }

  public static boolean isInstalled() {
    return program().isPresent();
  }

  public static ClickHouseServer start() {
    String cause = "clickhouse-server is not on the PATH or in /usr/sbin";
    Path program = program().orElseThrow(() -> notInstalled(NAME, cause, "clickhouse-server"));
    return start(new ClickHouseServer(), server -> server.launch(program));
  }

  /** From an image that is set up as the official one is. */
  public static ClickHouseServer startContainer(String image) {
    return start(new ClickHouseServer(), server -> server.launch(image));
  }

  @Override
  public Loaded load(String table, Dataset dataset, List<String> keyColumns) {
    TableRows rows = new TableRows(dataset);
    TableName name = TableName.of(table);
    String quoted = name.sql(TableName::backQuoted);
    BitSet nullable = nullable(rows);
    try {
      if (name.schema() != null) {
        execute("CREATE DATABASE IF NOT EXISTS " + backQuoted(name.schema()));
      }
      long before = bytes();
      execute("CREATE TABLE " + quoted + definition(rows, nullable, keyColumns));
      RowBinaryWriter writer = new RowBinaryWriter();
      String insert = "INSERT INTO " + quoted + " FORMAT RowBinary";
      long count =
          rows.forEach(
              row -> {
                write(rows.columns(), nullable, row, writer);
                if (writer.size() > BYTES_PER_INSERT) {
                  owner.execute(insert, writer.drain());
                }
              });
      if (writer.size() > 0) {
        owner.execute(insert, writer.drain());
      }
      execute("OPTIMIZE TABLE " + quoted + " FINAL");
      return new Loaded(count, bytes() - before);
    } catch (SourceException e) {
      throw new ServerException("Cannot load [" + table + "] into " + e.getMessage(), e);
    }
  }

  @Override
  public SourceAddress address(String sourceName) {
    return SourceAddress.of(sourceName, SourceAddress.Kind.CLICKHOUSE, "http://127.0.0.1:" + port);
  }

  @Override
  public String version() {
    return NAME + " " + execute("SELECT version()");
  }

  @Override
  public void close() {
    owner.close();
    scratch.close();
  }

  @Override
  String execute(String statement) {
    // In the body, since the length of a URL is limited.
    return owner.execute("", statement.getBytes(UTF_8));
  }

  private String users(String clients) {
    return USERS.replace("PASSWORD", password).replace("CLIENTS", clients);
  }

  /** Any client may connect, since our calls reach the container from Docker's gateway. */
  private RunningServer launch(String image) {
    ContainerPlan plan = ContainerPlan.clickHouse(image, OWNER, password, users("::/0"));
    return Container.start(NAME, scratch, plan, List.of(port));
  }

  private RunningServer launch(Path program) throws IOException {
    Path configuration = scratch.path().resolve("config.xml");
    Files.writeString(configuration, CONFIGURATION.replace("PORT", Integer.toString(port)));
    Files.writeString(scratch.path().resolve("users.xml"), users("127.0.0.1"));
    List<String> command = List.of(program.toString(), "--config-file=" + configuration);
    return ServerProcess.start(NAME, scratch, command, Map.of("CLICKHOUSE_WATCHDOG_ENABLE", "0"));
  }

  private long bytes() {
    return Long.parseLong(execute("SELECT sum(bytes_on_disk) FROM system.parts WHERE active"));
  }

  /** Reads all the data, since a Nullable column is slower and cannot be a sort key. */
  private static BitSet nullable(TableRows rows) {
    BitSet nullable = new BitSet();
    rows.forEach(
        row -> {
          for (int i = 0; i < row.size(); i++) {
            if (row.get(i).isEmpty() && !rows.columns().get(i).list()) {
              nullable.set(i);
            }
          }
        });
    return nullable;
  }

  private static String definition(TableRows rows, BitSet nullable, List<String> keyColumns) {
    StringJoiner columns = new StringJoiner(", ", " (", ")");
    List<String> names = rows.columns().stream().map(TableColumn::name).toList();
    for (int i = 0; i < names.size(); i++) {
      columns.add(definition(rows.columns().get(i), nullable.get(i)));
    }
    String order =
        rows.keys(keyColumns).stream()
            .filter(key -> !nullable.get(names.indexOf(key)))
            .map(TableName::backQuoted)
            .collect(joining(", "));
    return columns + " ENGINE = MergeTree ORDER BY tuple(" + order + ")";
  }

  private static String definition(TableColumn column, boolean nullable) {
    String type =
        switch (column.type()) {
          case INTEGER, TIMESTAMP -> "Int64";
          case FLOAT -> "Float32";
          case DOUBLE -> "Float64";
          case BOOLEAN -> "UInt8";
          default -> "String";
        };
    String comment =
        switch (column.type()) {
          case TIMESTAMP -> " COMMENT '" + ClickHouseColumn.MILLISECONDS_COMMENT + "'";
          case BOOLEAN -> " COMMENT '" + ClickHouseColumn.BOOLEAN_COMMENT + "'";
          default -> "";
        };
    String wrapped =
        column.list() ? "Array(" + type + ")" : nullable ? "Nullable(" + type + ")" : type;
    String name = column.list() ? column.name().replace(".", ClickHouseColumn.DOT) : column.name();
    return backQuoted(name) + " " + wrapped + comment;
  }

  private static void write(
      List<TableColumn> columns, BitSet nullable, List<List<Object>> row, RowBinaryWriter writer) {
    for (int i = 0; i < columns.size(); i++) {
      List<Object> values = row.get(i);
      if (columns.get(i).list()) {
        writer.addLength(values.size());
      } else if (nullable.get(i)) {
        writer.addNumber(values.isEmpty() ? 1 : 0, 1);
      }
      for (Object value : values) {
        switch (columns.get(i).type()) {
          case INTEGER, TIMESTAMP -> writer.addNumber((Long) value, Long.BYTES);
          case FLOAT -> writer.addNumber(Float.floatToIntBits((Float) value), Float.BYTES);
          case DOUBLE -> writer.addNumber(Double.doubleToLongBits((Double) value), Double.BYTES);
          case BOOLEAN -> writer.addNumber((Boolean) value ? 1 : 0, 1);
          default -> writer.addText((String) value);
        }
      }
    }
  }

  private static Optional<Path> program() {
    return findProgram("clickhouse-server", Stream.of(Path.of("/usr/sbin")));
  }
}
