package dev.shardbench.workloads.run;

import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.WritePlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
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
    preflight.checkGrowth();
    preflight.checkWrites(block);
    preflight.checkSupport();
    resolver.notes().forEach(notes);
    preflight.addNotes(notes);
    Resources resources = context.resources();
    List<Deployment> needed = new ArrayList<>();
    added.forEach(each -> needed.add(each.target().deploy(resolver.planOf(each), resources)));
    present.forEach(each -> needed.add(each.deployment()));
    keepOnly(needed.stream(), resources);
    resolver.deleteOtherData();
    List<DeployedVariant> deployed = new ArrayList<>();
    for (Variant variant : added) {
      Deployment own = needed.get(deployed.size());
      own.builtData().forEach(LoadedData::load);
      preflight.checkLoadedFields(variant, own);
      deployed.add(
          new DeployedVariant(variant, own, own.writeDriver(WritePlan.writingTime(block))));
    }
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
