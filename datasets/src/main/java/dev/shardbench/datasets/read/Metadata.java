package dev.shardbench.datasets.read;

import org.jspecify.annotations.Nullable;

/** What a bulk action or a hit says about its document. */
public record Metadata(@Nullable String index, @Nullable String id, @Nullable String routing) {
  public static final Metadata NONE = new Metadata(null, null, null);
}
