package dev.shardbench.workloads.run;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.WritePlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Deploys an experiment's variants, and keeps on disk only the indices that they need. */
record Deployer(Experiment experiment, RequestResolver resolver, RunContext context) {
  /**
   * Nothing is loaded until all these variants have passed the checks, and what none needs is
   * deleted.
   */
  List<DeployedVariant> deploy(
      List<Variant> added, Collection<DeployedVariant> present, Consumer<String> notes) {
    Preflight preflight = new Preflight(experiment, resolver);
    Duration block = context.options().loadBlock(experiment);
    preflight.checkFields();
    preflight.checkWrites(block);
    preflight.checkSupport();
    Stream.of(resolver.notes(), preflight.notes()).flatMap(List::stream).forEach(notes);
    Resources resources = context.resources();
    Map<Variant, Deployment> deployments = new LinkedHashMap<>();
    added.forEach(
        variant ->
            deployments.put(variant, variant.target().deploy(resolver.planOf(variant), resources)));
    keepOnly(
        Stream.concat(
            present.stream().map(DeployedVariant::deployment), deployments.values().stream()),
        resources);
    resources.all(Dataset.class).stream()
        .filter(data -> !resolver.uses(data))
        .forEach(data -> resources.delete(data, data.path()));
    List<DeployedVariant> deployed = new ArrayList<>();
    deployments.forEach(
        (variant, deployment) -> {
          deployment.builtData().forEach(LoadedData::load);
          preflight.checkLoadedFields(variant, deployment);
          deployed.add(
              new DeployedVariant(
                  variant, deployment, deployment.writeDriver(WritePlan.writingTime(block))));
        });
    return deployed;
  }

  /** Deletes every index that none of these needs. */
  static void keepOnly(Stream<Deployment> deployments, Resources resources) {
    Set<LoadedData> needed =
        deployments.flatMap(each -> each.builtData().stream()).collect(Collectors.toSet());
    resources.all(LoadedData.class).stream()
        .filter(data -> !needed.contains(data))
        .forEach(LoadedData::remove);
  }
}
