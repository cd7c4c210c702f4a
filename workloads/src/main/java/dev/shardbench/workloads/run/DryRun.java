package dev.shardbench.workloads.run;

import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.cluster.Layout;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.ExperimentFile;
import dev.shardbench.workloads.experiment.IndexNames;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.SourceSpec;
import dev.shardbench.workloads.experiment.Target;
import dev.shardbench.workloads.experiment.Variant;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Tells what a run would write and send. It starts nothing and contacts nothing. */
public final class DryRun {
  private final StringJoiner lines = new StringJoiner("\n");
  private final Experiment experiment;

  private DryRun(Experiment experiment) {
    this.experiment = experiment;
  }

  public static String describe(List<ExperimentFile> files, boolean quick) {
    return Runner.parse(files, quick).stream()
        .flatMap(List::stream)
        .map(experiment -> new DryRun(experiment).describe())
        .collect(
            Collectors.joining("\n\n", "", "\n\nDry run: nothing was started, written or sent."));
  }

  private String describe() {
    lines.add(Runner.heading(experiment));
    experiment
        .parameters()
        .forEach(
            (name, parameter) -> {
              if (parameter.pool() instanceof Parameter.FieldValues values
                  && experiment.data().isEmpty()) {
                say(
                    1,
                    "{{"
                        + name
                        + "}}: one search samples "
                        + values.field()
                        + " in "
                        + values.index());
              }
            });
    for (Variant variant : experiment.variants()) {
      if (variant.target() instanceof Target.OnServer server
          && server.cluster() instanceof ClusterSpec.Existing existing) {
        say(1, variant.name() + ": " + existing.name());
        describeWrites(variant, server);
      } else {
        say(1, variant.name() + ": " + local(variant.target()));
      }
      if (variant.target() instanceof Target.InEngine engine) {
        engine.sources().forEach((name, source) -> say(2, "source " + name + ": " + local(source)));
      }
      experiment.requestsOf(variant).forEach(request -> describeRequest(request, variant));
    }
    return lines.toString();
  }

  private static String local(Target target) {
    return target instanceof Target.OnServer server
        ? "starts " + server.cluster().name() + " on this machine, and removes it afterwards"
        : "runs in Shardbench's own processes, over temporary files";
  }

  private static String local(SourceSpec source) {
    return source.url() != null
        ? "only reads " + source.url()
        : "loads "
            + String.join(", ", source.data())
            + " into a temporary "
            + source.kind().name().toLowerCase(Locale.ROOT)
            + (source.image() == null ? "" : " from " + source.image());
  }

  private void describeWrites(Variant variant, Target.OnServer server) {
    List<String> read = experiment.indicesOf(variant);
    Layout layout = variant.layout();
    for (String index : experiment.data().keySet()) {
      if (IndexNames.anyMatches(read, index)) {
        say(
            2,
            "creates, loads and then deletes the index "
                + ExistingCluster.prefix("RANDOM")
                + "layoutN-"
                + index
                + " (shards: "
                + layout.shards()
                + ", replicas: "
                + layout.replicas()
                + ")");
      }
    }
    server
        .clusterSettings()
        .forEach(
            (key, value) ->
                say(
                    2,
                    "sets, and then restores, the cluster setting "
                        + key
                        + " = "
                        + value
                        + " (needs --allow-cluster-settings)"));
    if (experiment.data().isEmpty()) {
      say(2, "reads the fields and the size of " + String.join(", ", read));
      if (server.clusterSettings().isEmpty()) {
        say(2, "writes nothing");
      }
    }
  }

  private void describeRequest(Request request, Variant variant) {
    say(
        2,
        "sends " + request.name() + ", to check its answers and then again and again to time it:");
    request.callOf(variant).text().lines().forEach(line -> say(3, line));
  }

  private void say(int depth, String text) {
    lines.add("  ".repeat(depth) + text);
  }
}
