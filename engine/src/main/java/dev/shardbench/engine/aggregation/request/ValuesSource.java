package dev.shardbench.engine.aggregation.request;

import dev.shardbench.engine.json.Scalar;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The field that an aggregation reads, and how its values are read and shown. */
public record ValuesSource(
    Scalar field, @Nullable Scalar missing, @Nullable Scalar format, ZoneId zone) {}
