package dev.shardbench.workloads.draft;

import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.targets.elasticsearch.IndexExport;
import dev.shardbench.workloads.targets.elasticsearch.ServerVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The documents that a draft is on, and the server that they came from.
 *
 * @param id the field that holds the id
 * @param mappings a mapping that inference completes, or a whole definition
 * @param sampled whether they are a cluster's, so that none is meant to replace another
 */
public record DraftSource(
    Origin.File file,
    @Nullable String id,
    @Nullable Path mappings,
    ServerVersion server,
    boolean sampled) {
  private static final long REPORT_EVERY = 50_000;

  /** Copies an index's definition, and about so many of its documents, into the folder. */
  public static DraftSource sample(
      IndexExport export, String index, long size, DraftFolder folder, Consumer<String> progress)
      throws IOException {
    String stem = DraftData.indexName(index);
    String definition = YamlText.escaped(export.definition().toPrettyString()) + "\n";
    Path mappings = folder.write(stem + "-definition.json", definition);
    Path file = folder.createPrivate(stem + "-sample.json.gz");
    long all = export.documents();
    AtomicLong reported = new AtomicLong();
    LongConsumer pages =
        count -> {
          if (reported.getAndSet(count) / REPORT_EVERY < count / REPORT_EVERY) {
            progress.accept(String.format(Locale.ROOT, "Copied %,d documents", count));
          }
        };
    long copied = export.sample((double) size / Math.max(1, all), file, pages);
    if (copied == 0) {
      throw new ExperimentException(
          all == 0 ? index + " has no documents" : "The sample is empty: raise --sample");
    }
    progress.accept(String.format(Locale.ROOT, "Copied %,d of %,d documents", copied, all));
    return new DraftSource(new Origin.File(file), null, mappings, export.server(), true);
  }
}
