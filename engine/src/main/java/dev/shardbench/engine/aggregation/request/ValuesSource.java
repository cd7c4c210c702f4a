package dev.shardbench.engine.aggregation.request;

import dev.shardbench.engine.index.DateMath;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.Scalar;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The field that an aggregation reads, and how its values are read and shown. */
public record ValuesSource(
    Scalar field, @Nullable Scalar missing, @Nullable Scalar format, ZoneId zone) {

  public static ValuesSource parse(JsonObject body) {
    return new ValuesSource(
        body.required("field").scalar(),
        body.scalar("missing"),
        body.scalar("format"),
        body.optional("time_zone").map(zone -> zone.as(DateMath::zone)).orElse(ZoneOffset.UTC));
  }
}
