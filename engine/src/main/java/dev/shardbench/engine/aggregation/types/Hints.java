package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.json.JsonObject;
import java.util.List;

/**
 * Options that tell a server how to count. They change no answer, and the engine chooses by itself.
 */
final class Hints {
  private Hints() {}

  /** Refuses a value that no server knows. */
  static void check(JsonObject body, String key, String... values) {
    if (body.has(key) && !List.of(values).contains(body.required(key).text())) {
      throw body.required(key).expected("one of " + List.of(values));
    }
  }

  static void checkOfTerms(JsonObject body) {
    check(body, "execution_hint", "map", "global_ordinals");
    check(body, "collect_mode", "depth_first", "breadth_first");
  }
}
