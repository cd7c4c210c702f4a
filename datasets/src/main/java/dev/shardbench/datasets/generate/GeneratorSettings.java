package dev.shardbench.datasets.generate;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A generator's settings. Any setting that the generator never reads is refused as unknown. */
final class GeneratorSettings {
  static final long MAX_DOCUMENTS = 10_000_000_000L;

  private final String generator;
  private final Map<String, JsonNode> given;
  private final Set<String> valid = new TreeSet<>();

  GeneratorSettings(String generator, Map<String, JsonNode> given) {
    this.generator = generator;
    this.given = given;
  }

  long documents(long fallback) {
    return count("documents", fallback, MAX_DOCUMENTS);
  }

  long count(String name, long fallback, long maximum) {
    valid.add(name);
    JsonNode value = given.get(name);
    if (value == null) {
      return fallback;
    }
    if (!value.canConvertToExactIntegral() || value.asDouble() < 1 || value.asDouble() > maximum) {
      throw invalid(name, String.format(Locale.ROOT, "a whole number from 1 to %,d", maximum));
    }
    return value.asLong();
  }

  double number(String name, double fallback, double minimum, double maximum) {
    valid.add(name);
    JsonNode value = given.get(name);
    if (value == null) {
      return fallback;
    }
    if (!value.isNumber() || !(value.asDouble() >= minimum && value.asDouble() <= maximum)) {
      throw invalid(name, "a number from " + minimum + " to " + maximum);
    }
    return value.asDouble();
  }

  String choice(String name, String fallback, List<String> choices) {
    valid.add(name);
    return given.containsKey(name) ? choice(name, choices) : fallback;
  }

  /** A setting with no default. */
  String choice(String name, List<String> choices) {
    valid.add(name);
    JsonNode value = given.get(name);
    if (value == null || !choices.contains(value.asText())) {
      throw invalid(name, "one of " + String.join(", ", choices));
    }
    return value.asText();
  }

  void refuseUnknown() {
    for (String name : new TreeSet<>(given.keySet())) {
      if (!valid.contains(name)) {
        String known = String.join(", ", valid);
        throw new IllegalArgumentException(
            "generator " + generator + " has no setting '" + name + "'; its settings are " + known);
      }
    }
  }

  IllegalArgumentException invalid(String name, String expected) {
    String found = given.containsKey(name) ? ", not " + given.get(name) : "";
    return new IllegalArgumentException(
        "generator " + generator + ": " + name + " must be " + expected + found);
  }
}
