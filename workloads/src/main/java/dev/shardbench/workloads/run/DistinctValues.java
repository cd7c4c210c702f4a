package dev.shardbench.workloads.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.measure.ExtraWork;
import dev.shardbench.workloads.measure.ValueShares;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The different parameter values among one request's calls, in the order of their first call. */
final class DistinctValues {
  private static final int MAX_NAME_LENGTH = 80;

  /** The share of the calls that bears a slowdown which is planted on a few values. */
  private static final double FEW = 0.03;

  private final List<String> placeholders;
  private final List<List<JsonNode>> sequence;

  /** For each position of the sequence, the number of its value. */
  private final int[] numbers;

  private final List<Integer> firstPositions = new ArrayList<>();
  private final int[] counts;

  DistinctValues(List<String> placeholders, List<List<JsonNode>> sequence) {
    this.placeholders = placeholders;
    this.sequence = sequence;
    numbers = new int[sequence.size()];
    counts = new int[sequence.size()];
    Map<List<JsonNode>, Integer> known = new HashMap<>();
    for (int position = 0; position < numbers.length; position++) {
      numbers[position] =
          known.computeIfAbsent(sequence.get(position), any -> firstPositions.size());
      if (counts[numbers[position]]++ == 0) {
        firstPositions.add(position);
      }
    }
  }

  int size() {
    return firstPositions.size();
  }

  int position(int number) {
    return firstPositions.get(number);
  }

  /** Such as {@code country="DE"}. */
  String label(int number) {
    List<JsonNode> values = sequence.get(position(number));
    return shortened(
        number,
        IntStream.range(0, values.size())
            .mapToObj(i -> placeholders.get(i) + "=" + values.get(i))
            .collect(Collectors.joining(", ")));
  }

  /** A text is its own name, if it is the only parameter. */
  private String name(int number) {
    List<JsonNode> values = sequence.get(position(number));
    return values.size() == 1 && values.get(0).isTextual() && !values.get(0).asText().isBlank()
        ? shortened(number, values.get(0).asText())
        : label(number);
  }

  private String shortened(int number, String name) {
    return name.length() <= MAX_NAME_LENGTH ? name : "draw " + (position(number) + 1);
  }

  /**
   * The first so many. Each one's share is divided by its chance of being among them, so that the
   * rare ones stand for those that are not (Horvitz and Thompson).
   */
  ValueShares first(int count) {
    boolean all = count == size();
    int draws = all ? numbers.length : position(count);
    double[] weights = new double[count];
    for (int number = 0; number < count; number++) {
      double share = (double) counts[number] / numbers.length;
      weights[number] = all ? share : share / (1 - Math.pow(1 - share, draws));
    }
    double total = Arrays.stream(weights).sum();
    // The later draws show how much of the traffic these values make, unflattered by their choice.
    double coverage =
        Arrays.stream(numbers, draws, numbers.length)
            .map(number -> number < count ? 1 : 0)
            .average()
            .orElse(1);
    return new ValueShares(
        IntStream.range(0, count)
            .mapToObj(
                number ->
                    new ValueShares.Value(position(number), name(number), weights[number] / total))
            .toList(),
        coverage);
  }

  /** Extra work of this share of all calls, borne by a few values that the seed picks. */
  ExtraWork onFewValues(double share, long seed) {
    List<Integer> order =
        IntStream.range(0, size()).boxed().collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(order, new Random(seed));
    Set<Integer> chosen = new HashSet<>();
    int calls = 0;
    for (int i = 0; calls < FEW * numbers.length; i++) {
      chosen.add(order.get(i));
      calls += counts[order.get(i)];
    }
    double repeats = share * numbers.length / calls;
    return new ExtraWork(
        position -> chosen.contains(numbers[position % numbers.length]) ? repeats : 0);
  }
}
