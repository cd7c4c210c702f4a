package dev.shardbench.engine.load;

import org.jspecify.annotations.Nullable;

/** A document that waits to be indexed. */
record PendingDocument(String id, @Nullable String routing, byte[] source) {}
