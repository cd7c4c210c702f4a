package dev.shardbench.workloads.conformance;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices, and JSON objects made of them. */
final class Dice {
  static final ObjectMapper JSON = new ObjectMapper();

  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  /** An object of alternating keys and values, without the keys whose value is null. */
  static ObjectNode object(Object... keysAndValues) {
    ObjectNode object = JSON.createObjectNode();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      if (keysAndValues[i + 1] != null) {
        object.set((String) keysAndValues[i], JSON.valueToTree(keysAndValues[i + 1]));
      }
    }
    return object;
  }

  int between(int lowest, int highest) {
    return random.nextInt(lowest, highest + 1);
  }

  /** A number below the bound, with small ones much more likely. */
  int skewed(int bound) {
    return (int) Math.pow(bound + 1, random.nextDouble()) - 1;
  }

  boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  /** The value with this chance in a hundred, and otherwise null. */
  <T> T maybe(int chance, T value) {
    return percent(chance) ? value : null;
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  <T> List<T> several(int fewest, int most, Supplier<T> value) {
    return Stream.generate(value).limit(between(fewest, most)).toList();
  }
}
