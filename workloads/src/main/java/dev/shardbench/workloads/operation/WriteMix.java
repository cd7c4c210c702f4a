package dev.shardbench.workloads.operation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The shares of the writes that change a document which is there. The others add one.
 *
 * @param updates these write the document again, unchanged
 * @param partialUpdates these give one of its fields another value
 */
public record WriteMix(double updates, double partialUpdates, double deletes) {
  public static final WriteMix NONE = new WriteMix(0, 0, 0);
  public static final List<String> KEYS = List.of("updates", "partial_updates", "deletes");

  /** What one write does. */
  public enum Kind {
    ADD,
    UPDATE,
    PARTIAL_UPDATE,
    DELETE
  }

  /** {@code share} gives that of each of the {@link #KEYS}. */
  public static WriteMix of(ToDoubleFunction<String> share) {
    double[] shares = KEYS.stream().mapToDouble(share).toArray();
    return new WriteMix(shares[0], shares[1], shares[2]);
  }

  /** Rounded, so that shares such as 0.1, 0.2 and 0.7 give 1. */
  public double changes() {
    return Math.rint(1e12 * (updates + partialUpdates + deletes)) / 1e12;
  }

  /**
   * Whether no document may be changed twice, since the order of two bulks would then decide what
   * it holds.
   */
  public boolean changesEachOnce() {
    return partialUpdates + deletes > 0;
  }

  /** Of the change with this number, from 0. Each kind is spread evenly. */
  public Kind change(long number) {
    if (deletesIn(number + 1) > deletesIn(number)) {
      return Kind.DELETE;
    }
    long other = number - deletesIn(number);
    double share = partialUpdates / (partialUpdates + updates);
    return Math.round((other + 1) * share) > Math.round(other * share)
        ? Kind.PARTIAL_UPDATE
        : Kind.UPDATE;
  }

  /** Among so many changes. */
  public long deletesIn(long changes) {
    return deletes == 0
        ? 0
        : Math.round(changes * (deletes / (updates + partialUpdates + deletes)));
  }

  /** By key, without those that are 0. */
  public Map<String, Double> shares() {
    List<Double> all = List.of(updates, partialUpdates, deletes);
    Map<String, Double> shares = new LinkedHashMap<>();
    IntStream.range(0, all.size())
        .filter(i -> all.get(i) > 0)
        .forEach(i -> shares.put(KEYS.get(i), all.get(i)));
    return shares;
  }
}
