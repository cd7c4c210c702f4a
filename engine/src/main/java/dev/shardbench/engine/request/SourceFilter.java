package dev.shardbench.engine.request;

import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import java.util.List;

/** Which parts of {@code _source} a hit carries. With no includes, all that is not excluded. */
public record SourceFilter(boolean wanted, List<NamePattern> includes, List<NamePattern> excludes) {
  static final SourceFilter WHOLE = new SourceFilter(true, List.of(), List.of());

  static SourceFilter parse(JsonValue json) {
    if (json.node().isBoolean()) {
      return new SourceFilter(json.bool(), List.of(), List.of());
    }
    if (!json.node().isObject()) {
      return new SourceFilter(true, patterns(json), List.of());
    }
    JsonObject filter = json.object("includes", "excludes");
    return new SourceFilter(
        true,
        filter.optional("includes").map(SourceFilter::patterns).orElse(List.of()),
        filter.optional("excludes").map(SourceFilter::patterns).orElse(List.of()));
  }

  public boolean isWhole() {
    return wanted && includes.isEmpty() && excludes.isEmpty();
  }

  private static List<NamePattern> patterns(JsonValue json) {
    return json.oneOrMany().stream().map(name -> new NamePattern(name.text())).toList();
  }
}
