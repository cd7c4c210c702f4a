package dev.shardbench.reports.statistics;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * A ratio from paired rounds, with its sources of noise: the round, the launch of a JVM, and the
 * build of an index. The last two stay with a side for many rounds, so rounds cannot average them
 * out.
 *
 * @param deviation of one round's log ratio
 * @param watched whether measuring could have stopped after any round
 * @param latestRounds those since the last launch or index build
 * @param servers the one launch of two servers that were never restarted
 */
public record RatioEstimate(
    double logRatio,
    double deviation,
    boolean watched,
    int latestRounds,
    Level rounds,
    Level launches,
    Level builds,
    Level servers) {

  /** The prior precision of the confidence sequence. */
  private static final double MIXTURE = 0.25;

  /** One or two degrees of freedom would let a chance gap between two builds swamp the interval. */
  private static final int MIN_FREEDOM = 2;

  /** One round's log ratio. Rounds with equal numbers share that build or launch. */
  public record Round(int build, int launch, double logRatio) {}

  /**
   * The rounds, launches or builds behind a ratio.
   *
   * @param assumed the spread that one of them is taken to add at least; 0 if it adds none
   * @param excess the further spread that was measured between them
   * @param weight the sum of the squares of their shares in the mean
   */
  public record Level(int count, double assumed, double excess, double weight) {
    public double spread() {
      return Math.hypot(assumed, excess);
    }

    public double halfWidth(double confidence) {
      double z =
          new NormalDistribution(null, 0, 1).inverseCumulativeProbability((1 + confidence) / 2);
      double t = excess == 0 ? 0 : student(Math.max(MIN_FREEDOM, count - 1), confidence);
      return Math.hypot(z * assumed, t * excess) * Math.sqrt(weight);
    }

    /** As it would be after endless repetition. */
    Level withoutNoise() {
      return new Level(count, 0, 0, 0);
    }
  }

  /** A mean and its variance, with the sum of its squared weights at each level below. */
  private record Mean(double value, double variance, double roundWeight, double launchWeight) {}

  /**
   * Needs two rounds or more.
   *
   * @param launchSpread what a launch is assumed to add to the ratio; 0 to ignore launches
   * @param buildSpread the same for a build
   */
  public static RatioEstimate of(
      List<Round> rounds, double launchSpread, double buildSpread, boolean watched) {
    Map<Integer, Map<Integer, SummaryStatistics>> byBuild = new LinkedHashMap<>();
    SummaryStatistics all = new SummaryStatistics();
    SummaryStatistics latest = all;
    for (Round round : rounds) {
      latest =
          byBuild
              .computeIfAbsent(buildSpread == 0 ? 0 : round.build(), any -> new LinkedHashMap<>())
              .computeIfAbsent(
                  launchSpread == 0 ? 0 : round.launch(), any -> new SummaryStatistics());
      latest.addValue(round.logRatio());
      all.addValue(round.logRatio());
    }
    List<SummaryStatistics> cells =
        byBuild.values().stream().flatMap(build -> build.values().stream()).toList();
    int freedom = rounds.size() - cells.size();
    double inner =
        freedom == 0
            ? all.getVariance()
            : cells.stream().mapToDouble(SummaryStatistics::getSecondMoment).sum() / freedom;

    Function<SummaryStatistics, Mean> meanOfCell =
        cell -> new Mean(cell.getMean(), inner / cell.getN(), 1.0 / cell.getN(), 1);
    List<List<Mean>> launches =
        byBuild.values().stream()
            .map(build -> build.values().stream().map(meanOfCell).toList())
            .toList();
    double launchExcess = excess(launches, launchSpread);
    List<Mean> builds =
        launches.stream()
            .map(build -> pool(build, Math.hypot(launchSpread, launchExcess)))
            .toList();
    double buildExcess = excess(List.of(builds), buildSpread);
    double perBuild = Math.hypot(buildSpread, buildExcess);
    Mean whole = pool(builds, perBuild);
    double buildWeight = Arrays.stream(shares(builds, perBuild)).map(share -> share * share).sum();
    return new RatioEstimate(
        whole.value(),
        all.getStandardDeviation(),
        watched,
        (int) latest.getN(),
        new Level(rounds.size(), 0, Math.sqrt(inner), whole.roundWeight()),
        new Level(cells.size(), launchSpread, launchExcess, whole.launchWeight()),
        new Level(builds.size(), buildSpread, buildExcess, buildWeight),
        new Level(1, 0, 0, 1));
  }

  public RatioEstimate withServerSpread(double spread) {
    return with(rounds, launches, new Level(1, spread, 0, 1));
  }

  /** Each mean's share in their pooled mean: the more precise it is, the larger. */
  private static double[] shares(List<Mean> means, double spread) {
    double[] weights =
        means.stream()
            .mapToDouble(mean -> means.size() == 1 ? 1 : 1 / (mean.variance() + spread * spread))
            .toArray();
    double total = Arrays.stream(weights).sum();
    return Arrays.stream(weights).map(weight -> weight / total).toArray();
  }

  private static Mean pool(List<Mean> means, double spread) {
    double[] shares = shares(means, spread);
    Mean sum = new Mean(0, 0, 0, 0);
    for (int i = 0; i < shares.length; i++) {
      Mean mean = means.get(i);
      double square = shares[i] * shares[i];
      sum =
          new Mean(
              sum.value() + shares[i] * mean.value(),
              sum.variance() + square * (mean.variance() + spread * spread),
              sum.roundWeight() + square * mean.roundWeight(),
              sum.launchWeight() + square * mean.launchWeight());
    }
    return sum;
  }

  /**
   * The spread within the groups that neither the means' own variances nor the assumed spread
   * explain, by the method of DerSimonian and Laird.
   */
  private static double excess(List<List<Mean>> groups, double assumed) {
    double unexplained = 0;
    double scale = 0;
    for (List<Mean> means : groups) {
      if (means.size() > 1) {
        double center = pool(means, assumed).value();
        double[] shares = shares(means, assumed);
        unexplained -= means.size() - 1;
        for (int i = 0; i < shares.length; i++) {
          double weight = 1 / (means.get(i).variance() + assumed * assumed);
          unexplained += weight * Math.pow(means.get(i).value() - center, 2);
          scale += weight * (1 - shares[i]);
        }
      }
    }
    return unexplained > 0 ? Math.sqrt(unexplained / scale) : 0;
  }

  public RatioInterval interval(double confidence) {
    return RatioInterval.around(
        logRatio, Math.hypot(roundsHalfWidth(confidence), levelsHalfWidth(confidence)));
  }

  /** As if the number of rounds had been fixed beforehand. */
  public RatioEstimate forOneLook() {
    return new RatioEstimate(
        logRatio, deviation, false, latestRounds, rounds, launches, builds, servers);
  }

  /** What endless launches would leave of it. */
  public RatioEstimate withoutLaunchNoise() {
    return with(rounds, launches.withoutNoise(), servers);
  }

  /** What endless rounds would leave of it. */
  public RatioEstimate withoutRoundNoise() {
    return with(rounds.withoutNoise(), launches, servers);
  }

  private RatioEstimate with(Level ofRounds, Level ofLaunches, Level ofServers) {
    return new RatioEstimate(
        logRatio, deviation, watched, latestRounds, ofRounds, ofLaunches, builds, ofServers);
  }

  private double levelsHalfWidth(double confidence) {
    return Math.hypot(
        Math.hypot(launches.halfWidth(confidence), builds.halfWidth(confidence)),
        servers.halfWidth(confidence));
  }

  /**
   * Student's t for one look, and otherwise the t-mixture confidence sequence of Wang and Ramdas.
   */
  public double roundsHalfWidth(double confidence) {
    int n = rounds.count();
    double error = deviation * Math.sqrt(rounds.weight());
    if (!watched) {
      return student(n - 1, confidence) * error;
    }
    double b = Math.pow(Math.pow(1 - confidence, 2) * MIXTURE / (n + MIXTURE), 1.0 / n);
    double divisor = b * (n + MIXTURE) - MIXTURE;
    return divisor <= 0
        ? Double.POSITIVE_INFINITY
        : error * Math.sqrt((n - 1) * (1 - b) * (n + MIXTURE) / divisor);
  }

  /**
   * For one look: the fewest rounds like these whose interval would exclude 1 or lie inside the
   * margin. Empty if that takes more than {@code limit}, or more launches or builds.
   */
  public OptionalInt roundsToSettle(double confidence, double margin, int limit) {
    double needed = Math.max(Math.abs(logRatio), Math.log1p(margin) - Math.abs(logRatio));
    double levels = levelsHalfWidth(confidence);
    IntPredicate settles =
        n -> Math.hypot(student(n - 1, confidence) * deviation / Math.sqrt(n), levels) < needed;
    if (!settles.test(limit)) {
      return OptionalInt.empty();
    }
    int tooFew = rounds.count();
    int enough = limit;
    while (enough - tooFew > 1) {
      int middle = (tooFew + enough) / 2;
      if (settles.test(middle)) {
        enough = middle;
      } else {
        tooFew = middle;
      }
    }
    return OptionalInt.of(enough);
  }

  static double student(double freedom, double confidence) {
    return new TDistribution(null, freedom).inverseCumulativeProbability((1 + confidence) / 2);
  }
}
