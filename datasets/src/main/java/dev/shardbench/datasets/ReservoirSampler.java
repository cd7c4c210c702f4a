package dev.shardbench.datasets;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/**
 * Independent uniform draws from a stream of unknown length, in one pass. Each slot is a reservoir
 * of one value that knows when it is next replaced, so most values cost one comparison.
 */
final class ReservoirSampler {
  private record Replacement(long position, int slot) {}

  private final PriorityQueue<Replacement> due =
      new PriorityQueue<>(
          Comparator.comparingLong(Replacement::position).thenComparingInt(Replacement::slot));
  private final JsonNode[] slots;
  private final SplittableRandom random;
  private long seen;

  ReservoirSampler(int count, long seed) {
    slots = new JsonNode[count];
    random = new SplittableRandom(seed);
    for (int slot = 0; slot < count; slot++) {
      due.add(new Replacement(1, slot));
    }
  }

  void offer(JsonNode value) {
    seen++;
    while (!due.isEmpty() && due.element().position() == seen) {
      int slot = due.remove().slot();
      slots[slot] = value;
      // A value kept at position n survives to position m with probability n / m.
      due.add(new Replacement((long) (seen / (1 - random.nextDouble()) + 1), slot));
    }
  }

  Optional<List<JsonNode>> values() {
    return seen == 0 ? Optional.empty() : Optional.of(List.of(slots));
  }
}
