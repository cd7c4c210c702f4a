package dev.shardbench.workloads.provision;

import java.util.Map;
import java.util.function.Supplier;
import org.testcontainers.clickhouse.ClickHouseContainer;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.elasticsearch.ElasticsearchContainer;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/** How to run a server from its official image, or from one that is configured in the same way. */
public record ContainerPlan(String image, int port, Supplier<GenericContainer<?>> container) {
  public static final int SEARCH_PORT = 9200;

  public static ContainerPlan elasticsearch(String image, Map<String, String> settings) {
    return new ContainerPlan(
        image,
        SEARCH_PORT,
        () -> {
          ElasticsearchContainer container = new ElasticsearchContainer(as("elasticsearch", image));
          container.getEnvMap().clear(); // The module asks for a single node and a password.
          return container.withEnv(settings);
        });
  }

  public static ContainerPlan openSearch(String image, Map<String, String> settings) {
    return new ContainerPlan(
        image,
        SEARCH_PORT,
        () ->
            new GenericContainer<>(DockerImageName.parse(image))
                .withEnv(settings)
                .withEnv("DISABLE_SECURITY_PLUGIN", "true")
                .withEnv("DISABLE_INSTALL_DEMO_CONFIG", "true")
                .withEnv("DISABLE_PERFORMANCE_ANALYZER_AGENT_CLI", "true"));
  }

  /** {@code access} is the content of {@code pg_hba.conf}. */
  public static ContainerPlan postgres(String image, String user, String password, String access) {
    String file = "/etc/shardbench-access.conf";
    return new ContainerPlan(
        image,
        PostgreSQLContainer.POSTGRESQL_PORT,
        () ->
            new PostgreSQLContainer(as("postgres", image))
                .withUsername(user)
                .withPassword(password)
                .withDatabaseName("postgres")
                .withEnv("POSTGRES_INITDB_ARGS", "--encoding=UTF8 --locale=C")
                .withCopyToContainer(Transferable.of(access), file)
                .withCommand("postgres", "--hba_file=" + file, "--fsync=off", "--autovacuum=off"));
  }

  /** {@code users} is the content of {@code users.xml}, and defines {@code user}. */
  public static ContainerPlan clickHouse(String image, String user, String password, String users) {
    return new ContainerPlan(
        image,
        8123,
        () ->
            new ClickHouseContainer(as("clickhouse/clickhouse-server", image))
                .withUsername(user)
                .withPassword(password)
                .withEnv(Map.of("CLICKHOUSE_SKIP_USER_SETUP", "1", "TZ", "UTC"))
                .withCopyToContainer(Transferable.of(users), "/etc/clickhouse-server/users.xml"));
  }

  private static DockerImageName as(String official, String image) {
    return DockerImageName.parse(image).asCompatibleSubstituteFor(official);
  }
}
