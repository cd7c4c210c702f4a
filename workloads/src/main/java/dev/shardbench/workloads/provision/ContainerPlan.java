package dev.shardbench.workloads.provision;

import com.github.dockerjava.api.model.HostConfig;
import java.util.Map;
import java.util.function.Consumer;
import org.testcontainers.clickhouse.ClickHouseContainer;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.elasticsearch.ElasticsearchContainer;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/** How to run a server from its official image, or from one that is configured in the same way. */
public record ContainerPlan(String image, GenericContainer<?> container) {
  public static final int SEARCH_PORT = 9200;

  public static ContainerPlan elasticsearch(String image, Map<String, String> settings) {
    ElasticsearchContainer container = new ElasticsearchContainer(as("elasticsearch", image));
    container.getEnvMap().clear(); // The module asks for a single node and a password.
    return new ContainerPlan(image, container.withEnv(settings));
  }

  public static ContainerPlan openSearch(String image, Map<String, String> settings) {
    return new ContainerPlan(
        image,
        new GenericContainer<>(as("opensearchproject/opensearch", image))
            .withExposedPorts(SEARCH_PORT)
            .withEnv(settings)
            .withEnv("DISABLE_SECURITY_PLUGIN", "true")
            .withEnv("DISABLE_INSTALL_DEMO_CONFIG", "true")
            .withEnv("DISABLE_PERFORMANCE_ANALYZER_AGENT_CLI", "true"));
  }

  /** Holds a network for servers of this image, and waits for input that never comes. */
  public static ContainerPlan idle(String image) {
    return new ContainerPlan(
        image,
        new GenericContainer<>(as("idle", image))
            .withExposedPorts(SEARCH_PORT)
            .withCreateContainerCmdModifier(
                create -> create.withEntrypoint("sh", "-c", "read _").withStdinOpen(true)));
  }

  /** {@code access} has the {@code host} rules of {@code pg_hba.conf}. */
  public static ContainerPlan postgres(String image, String user, String password, String access) {
    String file = "/etc/shardbench-access.conf";
    return new ContainerPlan(
        image,
        new PostgreSQLContainer(as("postgres", image))
            .withUsername(user)
            .withPassword(password)
            .withDatabaseName("postgres")
            .withEnv("POSTGRES_INITDB_ARGS", "--encoding=UTF8 --locale=C")
            .withCopyToContainer(Transferable.of("local all all trust\n" + access), file)
            .withCommand("postgres", "--hba_file=" + file, "--fsync=off", "--autovacuum=off"));
  }

  /** {@code users} is the content of {@code users.xml}, and defines {@code user}. */
  public static ContainerPlan clickHouse(String image, String user, String password, String users) {
    return new ContainerPlan(
        image,
        new ClickHouseContainer(as("clickhouse/clickhouse-server", image))
            .withUsername(user)
            .withPassword(password)
            .withEnv(Map.of("CLICKHOUSE_SKIP_USER_SETUP", "1", "TZ", "UTC"))
            .withCopyToContainer(Transferable.of(users), "/etc/clickhouse-server/users.xml"));
  }

  /** Limits the processors that the container may use. */
  public void limit(double cpus) {
    configure(host -> host.withNanoCPUs(Math.round(cpus * 1e9)));
  }

  void configure(Consumer<HostConfig> change) {
    container.withCreateContainerCmdModifier(create -> change.accept(create.getHostConfig()));
  }

  private static DockerImageName as(String official, String image) {
    try {
      return DockerImageName.parse(image).asCompatibleSubstituteFor(official);
    } catch (RuntimeException malformed) {
      throw Container.cannotStart(image, malformed);
    }
  }
}
