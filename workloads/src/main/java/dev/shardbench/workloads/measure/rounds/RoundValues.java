package dev.shardbench.workloads.measure.rounds;

import dev.shardbench.workloads.measure.ValueShares;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The parameter values that all of a request's variants get in one block.
 *
 * @param strata the calls of each. Every stratum gets a call, so a rare one counts for less
 */
record RoundValues(List<Stratum> strata) {
  /** {@code positions} are in the sequence of values, and {@code share} is of the traffic. */
  record Stratum(List<Integer> positions, double share) {
    double weight() {
      return share / positions.size();
    }
  }

  static RoundValues of(List<Integer> positions) {
    return new RoundValues(List.of(new Stratum(positions, 1)));
  }

  /** About {@code count} calls, each drawn by its share within its stratum. */
  static RoundValues of(List<List<ValueShares.Value>> strata, int count, Random random) {
    List<Stratum> drawn = new ArrayList<>();
    for (List<ValueShares.Value> values : strata) {
      double share = ValueShares.share(values);
      int calls = (int) Math.max(1, Math.round(count * share));
      List<Integer> positions = new ArrayList<>();
      // Evenly spaced points give each value its share, to within one call.
      double offset = random.nextDouble();
      double passed = 0;
      for (ValueShares.Value value : values) {
        passed += value.share();
        while (positions.size() < calls
            && (offset + positions.size()) / calls * share <= passed * (1 + 1e-9)) {
          positions.add(value.position());
        }
      }
      Collections.shuffle(positions, random);
      drawn.add(new Stratum(positions, share));
    }
    return new RoundValues(drawn);
  }

  /** With one in so many of each stratum's calls, and one at least. */
  RoundValues shortened(int factor) {
    List<Stratum> fewer = new ArrayList<>();
    for (Stratum each : strata) {
      int calls = Math.max(1, each.positions().size() / factor);
      fewer.add(new Stratum(each.positions().subList(0, calls), each.share()));
    }
    return new RoundValues(fewer);
  }

  List<Integer> positions() {
    return strata.stream().flatMap(each -> each.positions().stream()).toList();
  }

  /** For each call, the chance of entering a histogram, which must show the traffic's own mix. */
  double[] chances() {
    double heaviest = strata.stream().mapToDouble(Stratum::weight).max().orElseThrow();
    return strata.stream()
        .flatMapToDouble(
            each -> each.positions().stream().mapToDouble(any -> each.weight() / heaviest))
        .toArray();
  }

  /** Each stratum's mean of these times, which are in the order of {@link #positions}. */
  List<Double> means(double[] nanos) {
    List<Double> means = new ArrayList<>();
    int from = 0;
    for (Stratum stratum : strata) {
      int to = from + stratum.positions().size();
      means.add(Arrays.stream(nanos, from, to).average().orElseThrow());
      from = to;
    }
    return means;
  }

  /** The mean time of the traffic, from those of its strata. */
  double mean(List<Double> means) {
    return IntStream.range(0, means.size())
        .mapToDouble(i -> strata.get(i).share() * means.get(i))
        .sum();
  }
}
