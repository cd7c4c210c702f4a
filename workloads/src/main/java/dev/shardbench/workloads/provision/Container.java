package dev.shardbench.workloads.provision;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.startupcheck.StartupCheckStrategy;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;

/** A server in a Docker container, which is removed with its scratch folder. */
public final class Container extends RunningServer {
  private static final int STOP_TIMEOUT_SECONDS = 20;

  /** What Docker reports for a container that was killed. */
  private static final int KILLED = 137;

  private final DockerClient docker;
  private final GenericContainer<?> container;
  private final String id;

  private Container(String name, GenericContainer<?> container) {
    super(name);
    this.container = container;
    docker = container.getDockerClient();
    id = container.getContainerId();
  }

  /** Testcontainers would ignore a named socket that is missing, and use some other engine. */
  private static boolean isDockerAvailable() {
    String named = System.getenv().getOrDefault("DOCKER_HOST", "");
    boolean missing =
        named.startsWith("unix://") && !Files.exists(Path.of(named.substring("unix://".length())));
    return !missing && DockerClientFactory.instance().isDockerAvailable();
  }

  /**
   * Starts a container whose first port and those after it are published on loopback alone, as
   * {@code hostPorts}.
   */
  public static Container start(
      String name, Scratch scratch, ContainerPlan plan, List<Integer> hostPorts) {
    Ports ports = new Ports();
    int port = plan.container().getExposedPorts().get(0);
    for (int hostPort : hostPorts) {
      ports.bind(ExposedPort.tcp(port++), Ports.Binding.bindIpAndPort("127.0.0.1", hostPort));
    }
    plan.container()
        .withCreateContainerCmdModifier(
            create -> create.withExposedPorts(List.copyOf(ports.getBindings().keySet())));
    plan.configure(host -> host.withPortBindings(ports));
    return start(name, scratch, plan);
  }

  /** Starts a container that shares this one's network, loopback included. */
  public Container startBeside(String otherName, Scratch scratch, ContainerPlan plan) {
    plan.container().withNetworkMode("container:" + id);
    return start(otherName, scratch, plan);
  }

  private static Container start(String name, Scratch scratch, ContainerPlan plan) {
    if (!isDockerAvailable()) {
      throw new ServerException(
          name
              + " is to run in a container, but Docker does not answer. Start it, or use 'launch: local'");
    }
    try {
      GenericContainer<?> container = plan.container();
      // A module would publish its ports on every interface.
      container.setExposedPorts(List.of());
      // Waiting is left to awaitReady, which can show the log of a server that fails.
      container.withStartupCheckStrategy(new NoStartupCheck()).waitingFor(new WaitAllStrategy());
      // Pulled first, so that Ctrl-C need not wait for the download.
      container.getDockerImageName();
      return scratch.register(
          () -> {
            container.start();
            return new Container(name, container);
          });
    } catch (RuntimeException e) {
      throw cannotStart(plan.image(), e);
    }
  }

  static ServerException cannotStart(String image, RuntimeException failure) {
    String cause = String.valueOf(ExceptionUtils.getRootCause(failure).getMessage()).strip();
    return new ServerException("Docker cannot start " + image + ": " + cause, failure);
  }

  private static final class NoStartupCheck extends StartupCheckStrategy {
    @Override
    public StartupStatus checkStartupState(DockerClient client, String id) {
      return StartupStatus.SUCCESSFUL;
    }
  }

  @Override
  public void stop() {
    docker.stopContainerCmd(id).withTimeout(STOP_TIMEOUT_SECONDS).exec();
  }

  @Override
  public void kill() {
    docker.killContainerCmd(id).exec();
  }

  public void startAgain() {
    docker.startContainerCmd(id).exec();
  }

  @Override
  OptionalInt exitStatus() {
    try {
      ContainerState state = docker.inspectContainerCmd(id).exec().getState();
      return Boolean.TRUE.equals(state.getRunning())
          ? OptionalInt.empty()
          : OptionalInt.of(requireNonNull(state.getExitCodeLong()).intValue());
    } catch (NotFoundException removed) {
      return OptionalInt.of(KILLED);
    }
  }

  /** Docker may run on another kernel, where its number for the process means another here. */
  @Override
  public ProcessTimes times() {
    return ProcessHandle.of(
            requireNonNullElse(docker.inspectContainerCmd(id).exec().getState().getPidLong(), 0L))
        .filter(this::isOurs)
        .map(ProcessTimes::ofTree)
        .orElse(new ProcessTimes(List.of()));
  }

  private boolean isOurs(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/cgroup")).contains(id);
    } catch (IOException notLinux) {
      return false;
    }
  }

  @Override
  String log() throws IOException {
    try {
      return container.getLogs();
    } catch (NotFoundException e) {
      throw new IOException(e);
    }
  }

  void remove() {
    container.stop();
  }
}
