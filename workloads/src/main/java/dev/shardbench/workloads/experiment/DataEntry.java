package dev.shardbench.workloads.experiment;

import dev.shardbench.datasets.DataSpec;
import dev.shardbench.workloads.targets.IndexOptions;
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

  /** Equal for entries that give the same documents. */
  public List<?> identity() {
    return Arrays.asList(spec, always, documents);
  }
}
