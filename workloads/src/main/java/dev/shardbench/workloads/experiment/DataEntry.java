package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.PastedDefinition;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code data}, and where it was written.
 *
 * @param always documents that every size has, and that are never grown
 * @param documents how many live ones to make of the data's own, by growing or leaving out; null
 *     for those
 * @param fullSize how many the decision is for
 */
public record DataEntry(
    DataSpec spec,
    IndexOptions options,
    String place,
    @Nullable DataSpec always,
    @Nullable Long documents,
    @Nullable Count fullSize) {
  /** The origin of an entry with {@code copy_of}, none of whose documents are here. */
  public static final Origin ON_CLUSTER = new Origin.Inline(List.of());

  /** A number of documents, or a multiple of the data's own. */
  public record Count(double value, boolean isMultiple) {
    public long of(long own) {
      return Math.max(1, Math.round(isMultiple ? value * own : value));
    }
  }

  public DataEntry(DataSpec spec, IndexOptions options, String place) {
    this(spec, options, place, null, null, null);
  }

  public DataEntry withDocuments(@Nullable Long count) {
    return new DataEntry(spec, options, place, always, count, fullSize);
  }

  /** Whether its variants' cluster copies it, so that nothing here can read its documents. */
  public boolean isCopy() {
    return spec.origin().equals(ON_CLUSTER);
  }

  /** A copy with its source's mapping and settings, where it has none of its own. */
  public DataEntry withDefaults(PastedDefinition source) {
    JsonNode mappings = spec.mappings() == null ? source.mappings() : spec.mappings();
    return new DataEntry(
        new DataSpec(
            ON_CLUSTER, mappings, DataSpec.NO_LIMIT, 1, null, 0, spec.autoIds(), List.of()),
        options.shards() == null && options.settings().isEmpty()
            ? new IndexOptions(
                source.options().shards(), source.options().settings(), options.aliases())
            : options,
        place);
  }

  /** Equal for entries that give the same documents. */
  public List<?> identity() {
    return Arrays.asList(spec, always, documents);
  }
}
