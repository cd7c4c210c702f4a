package dev.shardbench.workloads.experiment;

import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.PastedDefinition;
import dev.shardbench.workloads.targets.Target;
import dev.shardbench.workloads.targets.WritePlan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of the things compared.
 *
 * @param build the folder of another Shardbench, whose workers run this variant
 * @param copy variants with different numbers share no index
 * @param writes one for every variant of an experiment that has any
 * @param routesSearches whether each search gets the routing that its filter makes safe
 */
public record Variant(
    String name,
    String place,
    List<String> baselines,
    Target target,
    OwnData ownData,
    @Nullable Path build,
    int copy,
    List<WritePlan> writes,
    boolean routesSearches) {
  public Layout layout() {
    return target.layout();
  }

  public Variant as(String otherName, List<String> otherBaselines) {
    return new Variant(
        otherName, place, otherBaselines, target, ownData, build, copy, writes, routesSearches);
  }

  /** The same on indices of its own, to be compared with this variant. */
  public Variant copyAs(String otherName) {
    return new Variant(
        otherName, place, List.of(name), target, ownData, build, copy + 1, writes, routesSearches);
  }

  /** With these entries in place of its own. */
  public Variant with(Map<String, DataEntry> entries) {
    return new Variant(
        name,
        place,
        baselines,
        target,
        new OwnData(entries, ownData.definitions()),
        build,
        copy,
        writes,
        routesSearches);
  }

  public Variant with(WritePlan other) {
    return new Variant(
        name, place, baselines, target, ownData, build, copy, List.of(other), routesSearches);
  }

  /** With other indices on the same target. */
  public Variant with(Layout layout, Map<String, PastedDefinition> definitions, boolean routing) {
    return new Variant(
        name,
        place,
        baselines,
        target.with(layout),
        new OwnData(ownData.entries(), definitions),
        build,
        copy,
        writes,
        routing);
  }
}
