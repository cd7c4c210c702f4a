package dev.shardbench.workloads.draft;

import dev.shardbench.datasets.Origin;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A user's file of documents.
 *
 * @param id the field that holds the id
 * @param mappings a mapping that inference completes, or a whole definition
 */
public record DraftSource(Origin.File file, @Nullable String id, @Nullable Path mappings) {}
