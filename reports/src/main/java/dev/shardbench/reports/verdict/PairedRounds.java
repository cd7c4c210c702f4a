package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.statistics.RatioEstimate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** The rounds in which both sides of a comparison were timed. */
record PairedRounds(List<Paired> all, ComparisonSettings settings) {
  /** {@code build} rises once both sides' indices have been built again. */
  record Paired(int build, Sample variant, Sample baseline) {}

  static PairedRounds of(
      ComparisonSide variant, ComparisonSide baseline, ComparisonSettings settings) {
    Map<Integer, Sample> byRound = new HashMap<>();
    for (Sample theirs : baseline.rounds().samples(settings.metric())) {
      byRound.put(theirs.round(), theirs);
    }
    List<Paired> all = new ArrayList<>();
    Paired last = null;
    for (Sample ours : variant.rounds().samples(settings.metric())) {
      Sample theirs = byRound.get(ours.round());
      if (theirs != null) {
        if (last == null
            || (ours.indexBuild() != last.variant().indexBuild()
                && theirs.indexBuild() != last.baseline().indexBuild())) {
          last = new Paired(all.size(), ours, theirs);
        }
        all.add(new Paired(last.build(), ours, theirs));
      }
    }
    return new PairedRounds(all, settings);
  }

  /** The samples of ln(variant / baseline) by round or by launch, negated where more is better. */
  Map<Integer, RatioEstimate.Round> logRatios() {
    return logRatios(sample -> sample.value(settings.metric()));
  }

  /**
   * For an additive metric, a round's sample is the log ratio of its launch's totals, plus how far
   * the round pulls that ratio. Their mean is then the ratio of the totals, which a mean of the
   * rounds' own log ratios falls short of when a side has rare slow calls.
   */
  Map<Integer, RatioEstimate.Round> logRatios(ToDoubleFunction<Sample> value) {
    int sign = settings.metric().unit() == Metric.Unit.PER_SECOND ? -1 : 1;
    boolean byLaunch = settings.launchSpread() > 0 || settings.samplesAreLaunches();
    Map<List<Integer>, List<Paired>> groups = new LinkedHashMap<>();
    for (Paired each : all) {
      List<Integer> key = List.of(each.build(), byLaunch ? each.variant().launch() : 0);
      groups.computeIfAbsent(key, any -> new ArrayList<>()).add(each);
    }
    Map<Integer, RatioEstimate.Round> samples = new TreeMap<>();
    for (List<Paired> group : groups.values()) {
      double ourMean = mean(group, each -> value.applyAsDouble(each.variant()));
      double theirMean = mean(group, each -> value.applyAsDouble(each.baseline()));
      ToDoubleFunction<Paired> logRatio =
          each -> {
            double ours = value.applyAsDouble(each.variant());
            double theirs = value.applyAsDouble(each.baseline());
            return settings.metric().additive()
                ? Math.log(ourMean / theirMean) + ours / ourMean - theirs / theirMean
                : Math.log(ours / theirs);
          };
      int build = group.get(0).build();
      int launch = group.get(0).variant().launch();
      if (settings.samplesAreLaunches()) {
        samples.put(launch, new RatioEstimate.Round(build, launch, sign * mean(group, logRatio)));
      } else {
        for (Paired each : group) {
          double sample = sign * logRatio.applyAsDouble(each);
          samples.put(each.variant().round(), new RatioEstimate.Round(build, launch, sample));
        }
      }
    }
    return samples;
  }

  private static double mean(List<Paired> rounds, ToDoubleFunction<Paired> value) {
    return rounds.stream().mapToDouble(value).average().orElseThrow();
  }
}
