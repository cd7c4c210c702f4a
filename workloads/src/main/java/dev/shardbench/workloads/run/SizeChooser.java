package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.shardbench.reports.run.FullSize;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.size.Sizes;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.FreeDisk;
import dev.shardbench.workloads.targets.LoadedData;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Finds out how far an experiment's sample can be grown, by building its indices once. */
record SizeChooser(Experiment whole, RunContext context, Duration budget) {
  /** Of the budget, for building the indices of all sizes. */
  private static final double BUILDING_SHARE = 0.35;

  /** Of the free disk. */
  private static final double DISK_SHARE = 0.5;

  Sizes choose() {
    if (whole.data().values().stream().allMatch(entry -> entry.fullSize() == null)) {
      return Sizes.NONE;
    }
    for (Variant variant : whole.variants()) {
      if (!whole.ownsDataOf(variant)) {
        throw new ExperimentException(
            variant.place()
                + ": variant '"
                + variant.name()
                + "' reads data that is there already, so it cannot be measured at several sizes. Remove 'full_size'");
      }
    }
    Experiment sample =
        whole.withEntries(
            (name, entry) -> entry.fullSize() == null ? entry : entry.withDocuments(null));
    RequestResolver resolver =
        new RequestResolver(
            sample, context.resources(), context.options().seed(), context.started());
    ToLongFunction<DataEntry> own =
        entry -> resolver.produce(entry.place(), entry.withDocuments(null)).live();
    Map<DataEntry, Long> full = new HashMap<>();
    Stream.concat(
            whole.data().values().stream(),
            whole.variants().stream().flatMap(each -> each.ownData().entries().values().stream()))
        .filter(entry -> entry.fullSize() != null)
        .forEach(
            entry -> full.put(entry, requireNonNull(entry.fullSize()).of(own.applyAsLong(entry))));
    List<DataEntry> shared = whole.data().values().stream().filter(full::containsKey).toList();
    long sampled = shared.stream().mapToLong(own).sum();
    if (sampled == 0) {
      throw new ExperimentException(
          shared.get(0).place() + ": 'full_size' needs a sample, and this has no documents");
    }
    Sizes sizes =
        new Sizes(
            full,
            shared.stream().mapToLong(entry -> requireNonNull(full.get(entry))).sum(),
            sampled,
            List.of(),
            FullSize.Limit.NONE);
    if (sizes.full() <= sampled
        || context.options().quick()
        || shared.stream().anyMatch(entry -> entry.documents() != null)) {
      long written =
          shared.stream()
              .mapToLong(
                  entry -> requireNonNullElseGet(entry.documents(), () -> own.applyAsLong(entry)))
              .sum();
      return sizes.upTo(
          Math.min(sizes.full(), context.options().quick() ? sampled : written),
          FullSize.Limit.CHOSEN);
    }
    List<Deployment> built =
        new Deployer(sample, resolver, context)
            .deploy(sample.variants(), List.of(), note -> {}).stream()
                .map(DeployedVariant::deployment)
                .toList();
    long sourceBytes =
        shared.stream()
            .mapToLong(
                entry ->
                    FreeDisk.sourceBytes(
                        resolver.produce(entry.place(), entry.withDocuments(null)),
                        own.applyAsLong(entry)))
            .sum();
    Map.Entry<FullSize.Limit, Double> growth =
        Stream.of(
                Map.entry(FullSize.Limit.BUDGET, growthInTime(built)),
                Map.entry(FullSize.Limit.DISK, growthOnDisk(built, sourceBytes)),
                Map.entry(FullSize.Limit.SAMPLE, (double) FullSize.MAX_GROWTH))
            .min(Map.Entry.comparingByValue())
            .orElseThrow();
    return sizes.upTo(
        Math.min(sizes.full(), Math.max(sampled, Sizes.rounded(growth.getValue() * sampled))),
        growth.getKey());
  }

  private static Stream<LoadedData> builds(List<Deployment> deployments) {
    return deployments.stream().flatMap(each -> each.builtData().stream()).distinct();
  }

  /** The first build meets a cold server, so the median stands for it. */
  private double growthInTime(List<Deployment> built) {
    double[] millis =
        builds(built).mapToDouble(each -> (double) each.loadTime().toMillis()).toArray();
    if (millis.length > 0) {
      millis[0] = Arrays.stream(millis).sorted().toArray()[(millis.length - 1) / 2];
    }
    return BUILDING_SHARE
        * budget.toMillis()
        / (Sizes.TOTAL * Math.max(1, Arrays.stream(millis).sum()));
  }

  /** Beside all indices, the one that is being built needs room for its translog and its merges. */
  private double growthOnDisk(List<Deployment> built, long sourceBytes) {
    long indices =
        builds(built).flatMap(each -> each.layouts().stream()).mapToLong(IndexLayout::bytes).sum();
    long free =
        built.stream()
            .flatMapToLong(each -> each.freeDisk().stream())
            .reduce(context.resources().scratch().path().toFile().getUsableSpace(), Math::min);
    int copies =
        1 + whole.variants().stream().mapToInt(each -> each.layout().replicas()).max().orElse(0);
    return DISK_SHARE
        * free
        / (copies
            * (Sizes.TOTAL * (indices + sourceBytes) + FreeDisk.COPIES_IN_AN_INDEX * sourceBytes));
  }
}
