package dev.shardbench.engine;

import dev.shardbench.engine.trace.Trace;
import java.nio.charset.StandardCharsets;

/** A response, as UTF-8 JSON in Elasticsearch's shape, and what the engine did to get it. */
public record SearchResult(byte[] response, Trace trace) {
  public String json() {
    return new String(response, StandardCharsets.UTF_8);
  }
}
