package dev.shardbench.engine.request;

import dev.shardbench.engine.index.DateFormat;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code fields}.
 *
 * @param path where it was written, for messages
 */
public record FieldRequest(NamePattern name, @Nullable DateFormat format, String path) {
  static FieldRequest parse(JsonValue json) {
    if (!json.node().isObject()) {
      return new FieldRequest(new NamePattern(json.text()), null, json.path());
    }
    JsonObject options = json.object("field", "format");
    return new FieldRequest(
        new NamePattern(options.required("field").text()),
        options.optional("format").map(format -> format.as(DateFormat::of)).orElse(null),
        json.path());
  }
}
