package dev.shardbench.engine.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A JSON object whose members know their paths. */
public record JsonObject(JsonValue value) {

  public String path() {
    return value.path();
  }

  /** Refuses any other key by name, so that nothing in a request is ignored. */
  public JsonObject allowOnly(String... keys) {
    return allowOnly(Map.of(), keys);
  }

  /**
   * The same, but for keys that clients send by default. Each of those is allowed with one value,
   * given as JSON, which asks for what the engine does anyway.
   */
  public JsonObject allowOnly(Map<String, String> defaults, String... keys) {
    List<String> allowed = Arrays.asList(keys);
    List<String> refused = new ArrayList<>();
    for (Map.Entry<String, JsonNode> member : value.node().properties()) {
      if (!allowed.contains(member.getKey())
          && !member.getValue().toString().equals(defaults.get(member.getKey()))) {
        refused.add(member.getKey());
      }
    }
    if (!refused.isEmpty()) {
      String named =
          refused.stream()
              .map(
                  key ->
                      "["
                          + key
                          + "]"
                          + (defaults.containsKey(key)
                              ? " (other than " + defaults.get(key) + ")"
                              : ""))
              .collect(Collectors.joining(", "));
      String noun = refused.size() == 1 ? "key " : "keys ";
      throw unsupported(
          "unknown or unsupported " + noun + named + "; supported here: " + allowed,
          node -> node.remove(refused));
    }
    return this;
  }

  /** The removal takes the unsupported part out of this object, so that parsing can go on. */
  public UnsupportedException unsupported(String problem, Consumer<ObjectNode> removal) {
    return new UnsupportedException(
        path(), problem, () -> removal.accept((ObjectNode) value.node()));
  }

  public boolean has(String key) {
    return value.node().hasNonNull(key);
  }

  /** The member, unless it is absent or null. */
  public Optional<JsonValue> optional(String key) {
    return has(key) ? Optional.of(member(key, value.node().get(key))) : Optional.empty();
  }

  /** The member under whichever of two keys is present. Refuses an object that has both. */
  public Optional<JsonValue> either(String key, String other) {
    if (has(key) && has(other)) {
      throw invalid("give [" + key + "] or [" + other + "], not both");
    }
    return optional(has(key) ? key : other);
  }

  public JsonValue required(String key) {
    return optional(key).orElseThrow(() -> invalid("[" + key + "] is required"));
  }

  public @Nullable Scalar scalar(String key) {
    return optional(key).map(JsonValue::scalar).orElse(null);
  }

  public boolean bool(String key, boolean fallback) {
    return optional(key).map(JsonValue::bool).orElse(fallback);
  }

  public int integerAtLeast(String key, int minimum, int fallback) {
    return optional(key).map(member -> member.integerAtLeast(minimum)).orElse(fallback);
  }

  /** All members in the order written, null ones included. */
  public Map<String, JsonValue> members() {
    Map<String, JsonValue> members = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : value.node().properties()) {
      members.put(entry.getKey(), member(entry.getKey(), entry.getValue()));
    }
    return members;
  }

  /** The only member besides the {@code options}. Its key is a {@code what}, such as "field". */
  public Map.Entry<String, JsonValue> single(String what, String... options) {
    Map<String, JsonValue> members = members();
    Arrays.asList(options).forEach(members::remove);
    if (members.size() != 1) {
      throw invalid("expected exactly one " + what + ", but found " + members.keySet());
    }
    return members.entrySet().iterator().next();
  }

  public InvalidInputException invalid(String problem) {
    return value.invalid(problem);
  }

  private JsonValue member(String key, JsonNode node) {
    return new JsonValue(node, path().isEmpty() ? key : path() + "." + key);
  }
}
