package dev.shardbench.workloads.config;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the command line says about servers, for every experiment of a run.
 *
 * @param launch replaces the file's own
 * @param image for Elasticsearch in containers, where the file names no version and no image
 * @param nodes where the file gives no number
 * @param allowClusterSettings whether settings may be changed on a cluster that we did not start
 * @param threads for the engine and SQL, where the file gives no number
 */
public record ServerChoices(
    @Nullable Launch launch,
    @Nullable String image,
    @Nullable Integer nodes,
    boolean allowClusterSettings,
    int threads) {
  public static final ServerChoices NONE =
      new ServerChoices(null, null, null, false, Runtime.getRuntime().availableProcessors());
  public static final int MAX_NODES = 32;

  public enum Launch {
    LOCAL,
    DOCKER
  }

  public ServerChoices {
    if (nodes != null && (nodes < 1 || nodes > MAX_NODES)) {
      throw new ExperimentException("--nodes takes a number from 1 to " + MAX_NODES);
    }
    if (image != null && launch != Launch.DOCKER) {
      throw new ExperimentException("--image goes with --launch docker");
    }
  }

  /**
   * {@code forContainers} are the keys beside {@code written} that only containers have use for.
   */
  public boolean inDocker(ConfigNode written, ConfigNode... forContainers) {
    Launch own = written.or(Launch.LOCAL, entry -> entry.constant(Launch.class));
    for (ConfigNode entry : forContainers) {
      if (entry.isPresent() && own != Launch.DOCKER && launch != Launch.DOCKER) {
        throw entry.mistake("'" + entry.key() + "' goes only with 'launch: docker'");
      }
    }
    return Objects.requireNonNullElse(launch, own) == Launch.DOCKER;
  }

  public int threadsOf(ConfigNode variant) {
    return variant.get("threads").wholeOr(threads, 1, 1024);
  }

  public ServerChoices withThreads(int others) {
    return new ServerChoices(launch, image, nodes, allowClusterSettings, others);
  }
}
