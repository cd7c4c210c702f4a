package dev.shardbench.reports.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Projects a cost of two sides from a few sizes to another. Every pair of {@link GrowthCurve}s is
 * weighted by how well it fits, so the draws span all the forms that the measurements leave open.
 * What bends both sides alike says little of their ratio, so the ratio is fitted more closely than
 * the costs.
 */
public final class GrowthFit {
  public static final int DRAWS = 4000;

  /** What a curve may miss a size's cost by, on both sides alike. */
  private static final double COST_MISFIT = 0.05;

  /** The same for their ratio. It includes what an index build adds. */
  private static final double RATIO_MISFIT = 0.025;

  /** What no curve foresees, for each factor of e beyond the largest size. */
  private static final double COST_DRIFT = 0.1;

  private static final double RATIO_DRIFT = 0.05;

  /** Two sides most often grow in one form, and quite often in step. */
  private static final double IN_STEP_PRIOR = 0.2;

  private static final double ONE_FORM_PRIOR = 0.5;

  /** Of Student's t for the misfits, whose tails let one size be off. */
  private static final int FREEDOM = 6;

  /** The curves of one side that are tried with those of the other. */
  private static final int BEST_CURVES = 100;

  /**
   * Both sides at one size.
   *
   * @param costError the standard error of the logarithm of either cost, against the other sizes'
   * @param ratioError the same for their ratio
   */
  public record Point(
      double documents, double variant, double baseline, double costError, double ratioError) {}

  /**
   * The size to project to.
   *
   * @param spread of its logarithm, where the data may do the work of more documents or of fewer
   * @param sharedError what is uncertain in the ratio at all sizes alike
   */
  public record Target(double documents, double spread, double sharedError) {}

  /** Equally likely costs of the two sides. */
  public record Draws(double[] variant, double[] baseline) {
    public static Draws none() {
      return new Draws(new double[DRAWS], new double[DRAWS]);
    }

    public void add(Draws other, double weight) {
      for (int i = 0; i < DRAWS; i++) {
        variant[i] += weight * other.variant[i];
        baseline[i] += weight * other.baseline[i];
      }
    }

    public RatioInterval ratio(double confidence) {
      return interval(
          IntStream.range(0, DRAWS).mapToDouble(i -> variant[i] / baseline[i]).toArray(),
          confidence);
    }

    /** The median and the ends. */
    public static RatioInterval interval(double[] draws, double confidence) {
      double[] sorted = Arrays.stream(draws).sorted().toArray();
      int tail = (int) (DRAWS * (1 - confidence) / 2);
      return new RatioInterval(sorted[DRAWS / 2], sorted[tail], sorted[DRAWS - 1 - tail]);
    }
  }

  /** What each size's logarithm of the cost has beyond a curve. */
  private record Fitted(GrowthCurve curve, double[] residuals) {}

  private record Pair(Fitted variant, Fitted baseline, double logWeight) {}

  private final List<Point> points;
  private final double largest;
  private final double[] costErrors;
  private final double[] ratioErrors;
  private final boolean identical;
  private final List<Pair> pairs = new ArrayList<>();
  private final double[] cumulativeWeights;

  /** {@code identical} says that both sides do the same work, so that their ratio cannot change. */
  public GrowthFit(List<Point> ascending, boolean identical) {
    points = ascending;
    this.identical = identical;
    largest = points.get(points.size() - 1).documents();
    costErrors =
        points.stream().mapToDouble(each -> Math.hypot(COST_MISFIT, each.costError())).toArray();
    ratioErrors =
        points.stream()
            .mapToDouble(each -> Math.hypot(identical ? 1e-4 : RATIO_MISFIT, each.ratioError()))
            .toArray();
    List<Fitted> ofBaseline = best(Point::baseline);
    List<Fitted> ofVariant = identical ? List.of() : best(Point::variant);
    for (Fitted baseline : ofBaseline) {
      GrowthCurve theirs = baseline.curve();
      addPair(fitted(theirs, Point::variant), baseline, theirs.prior() * IN_STEP_PRIOR);
      for (Fitted variant : ofVariant) {
        GrowthCurve ours = variant.curve();
        double oneForm = ours.form() == theirs.form() ? ONE_FORM_PRIOR / ours.form().prior : 0;
        addPair(
            variant,
            baseline,
            theirs.prior() * ours.prior() * (1 - IN_STEP_PRIOR - ONE_FORM_PRIOR + oneForm));
      }
    }
    double most = pairs.stream().mapToDouble(Pair::logWeight).max().orElseThrow();
    cumulativeWeights =
        pairs.stream().mapToDouble(pair -> Math.exp(pair.logWeight() - most)).toArray();
    Arrays.parallelPrefix(cumulativeWeights, Double::sum);
  }

  private List<Fitted> best(ToDoubleFunction<Point> cost) {
    return GrowthCurve.ALL.stream()
        .map(curve -> fitted(curve, cost))
        .map(
            each ->
                new Pair(
                    each,
                    each,
                    Math.log(each.curve().prior()) + logLikelihood(each.residuals(), costErrors)))
        .sorted(Comparator.comparingDouble(each -> -each.logWeight()))
        .limit(BEST_CURVES)
        .map(Pair::variant)
        .toList();
  }

  private Fitted fitted(GrowthCurve curve, ToDoubleFunction<Point> cost) {
    return new Fitted(
        curve,
        points.stream()
            .mapToDouble(
                each ->
                    Math.log(cost.applyAsDouble(each)) - curve.logCost(each.documents() / largest))
            .toArray());
  }

  private void addPair(Fitted variant, Fitted baseline, double prior) {
    double fit =
        logLikelihood(mixed(variant, baseline, 0.5, 0.5), costErrors)
            + logLikelihood(mixed(variant, baseline, 1, -1), ratioErrors);
    pairs.add(new Pair(variant, baseline, Math.log(prior) + fit));
  }

  private static double[] mixed(Fitted variant, Fitted baseline, double ours, double theirs) {
    double[] sums = new double[variant.residuals().length];
    Arrays.setAll(sums, i -> ours * variant.residuals()[i] + theirs * baseline.residuals()[i]);
    return sums;
  }

  private static double logLikelihood(double[] residuals, double[] errors) {
    double level = level(residuals, errors);
    double product = 1;
    for (int i = 0; i < residuals.length; i++) {
      double distance = (residuals[i] - level) / errors[i];
      product *= 1 + distance * distance / FREEDOM;
    }
    return -(FREEDOM + 1) / 2.0 * Math.log(product);
  }

  private static double level(double[] residuals, double[] errors) {
    double sum = 0;
    double weights = 0;
    for (int i = 0; i < residuals.length; i++) {
      double weight = 1 / (errors[i] * errors[i]);
      sum += weight * residuals[i];
      weights += weight;
    }
    return sum / weights;
  }

  /**
   * Each draw goes on from the largest size, whose misfit may stay or pass. Draws of one number
   * share a part of their drift whatever the seed, since a change may bend all of a variant's
   * searches.
   */
  public Draws project(Target target, long seed) {
    Random random = new Random(seed);
    Random shared = new Random(0);
    int last = points.size() - 1;
    double distance = Math.max(0, Math.log(target.documents() / largest));
    double ratioDrift = identical ? 0 : RATIO_DRIFT * distance / Math.sqrt(2);
    Draws draws = Draws.none();
    for (int i = 0; i < DRAWS; i++) {
      int found =
          Arrays.binarySearch(
              cumulativeWeights, random.nextDouble() * cumulativeWeights[pairs.size() - 1]);
      Pair pair = pairs.get(found < 0 ? -found - 1 : found);
      double size =
          target.documents() / largest * Math.exp(target.spread() * random.nextGaussian());
      double[] costs = mixed(pair.variant(), pair.baseline(), 0.5, 0.5);
      double[] ratios = mixed(pair.variant(), pair.baseline(), 1, -1);
      double stays = distance == 0 ? 1 : random.nextDouble();
      double cost =
          stays * costs[last]
              + (1 - stays) * level(costs, costErrors)
              + costErrors[last] * random.nextGaussian()
              + COST_DRIFT * distance * shared.nextGaussian();
      double ratio =
          stays * ratios[last]
              + (1 - stays) * level(ratios, ratioErrors)
              + Math.hypot(ratioErrors[last], ratioDrift) * random.nextGaussian()
              + Math.hypot(target.sharedError(), ratioDrift) * shared.nextGaussian();
      draws.variant()[i] = Math.exp(cost + ratio / 2 + pair.variant().curve().logCost(size));
      draws.baseline()[i] = Math.exp(cost - ratio / 2 + pair.baseline().curve().logCost(size));
    }
    return draws;
  }
}
