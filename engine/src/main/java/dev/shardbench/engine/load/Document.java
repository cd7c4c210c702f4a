package dev.shardbench.engine.load;

import org.jspecify.annotations.Nullable;

/** A document that waits to be indexed. */
record Document(String id, @Nullable String routing, byte[] source) {}
