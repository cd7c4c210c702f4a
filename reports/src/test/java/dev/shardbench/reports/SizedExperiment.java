package dev.shardbench.reports;

import static dev.shardbench.reports.ExperimentBuilder.experiment;

import dev.shardbench.reports.run.FullSize;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.WorkloadRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** Makes an experiment whose requests were measured at four sizes, with seeded noise. */
public final class SizedExperiment {
  private static final int ROUNDS = 15;

  /** The milliseconds of a call, by the number of documents. */
  public record Costs(DoubleUnaryOperator old, DoubleUnaryOperator changed) {}

  private SizedExperiment() {}

  /** Each index is off by about {@code buildSpread}, and each round of it by twice that. */
  public static ExperimentBuilder of(
      long largest, long full, double buildSpread, long seed, List<Costs> requests) {
    return of(experiment(), largest, full, buildSpread, seed, requests);
  }

  public static ExperimentBuilder of(
      ExperimentBuilder builder,
      long largest,
      long full,
      double buildSpread,
      long seed,
      List<Costs> requests) {
    Random random = new Random(seed);
    double[] machine = random.doubles(ROUNDS, 0.9, 1.1).toArray();
    List<FullSize.Size> sizes = new ArrayList<>();
    for (long documents : new long[] {largest / 27, largest / 9, largest / 3, largest}) {
      List<FullSize.Series> series = new ArrayList<>();
      for (int i = 0; i < requests.size(); i++) {
        String request = builder.isUnderLoad() ? WorkloadRun.Mix.NAME : "r" + i;
        List<MeasurementBuilder> sides = new ArrayList<>();
        for (String variant : List.of("old", "new")) {
          DoubleUnaryOperator cost =
              variant.equals("old") ? requests.get(i).old() : requests.get(i).changed();
          double millis =
              cost.applyAsDouble((double) documents)
                  * Math.exp(buildSpread * random.nextGaussian());
          double[] rounds =
              Arrays.stream(machine)
                  .map(speed -> speed * millis * Math.exp(2 * buildSpread * random.nextGaussian()))
                  .toArray();
          MeasurementBuilder side =
              MeasurementBuilder.timed(variant, rounds).metric(Metric.CPU, nanos -> 2 * nanos);
          sides.add(variant.equals("new") ? side.loadedApart() : side);
          series.add(new FullSize.Series(request, variant, side.build().samples()));
        }
        if (documents == largest) {
          builder.request(request, sides.toArray(MeasurementBuilder[]::new)).weight(1);
        }
      }
      sizes.add(
          new FullSize.Size(
              documents, Map.of("old", 100 * documents, "new", 80 * documents), series));
    }
    return builder.fullSize(new FullSize(full, largest, sizes, FullSize.Limit.BUDGET));
  }
}
