package dev.shardbench.ci.cli;

import dev.shardbench.workloads.config.ServerChoices;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options about servers, for every command that runs experiments. */
final class ServerOptions {
  @Option(
      names = "--launch",
      paramLabel = "local|docker",
      description = "How to start every server that has no 'url' or 'home'.")
  private ServerChoices.@Nullable Launch launch;

  @Option(
      names = "--image",
      paramLabel = "IMAGE",
      description =
          "With --launch docker: Elasticsearch's image, where no version or image is given.")
  private @Nullable String image;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "The nodes of each cluster that is started, where no number is given.")
  private @Nullable Integer nodes;

  @Option(
      names = "--allow-cluster-settings",
      description = "Lets 'cluster_settings' change a cluster at a 'url' until the run ends.")
  private boolean allowClusterSettings;

  /** A dry run changes nothing, and so needs no permission to. */
  ServerChoices choices(boolean dryRun) {
    return new ServerChoices(
        launch, image, nodes, allowClusterSettings || dryRun, ServerChoices.NONE.threads());
  }
}
