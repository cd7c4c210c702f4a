package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.WorkloadRun;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/** Every call has a planned start, however fast the server answers. */
public final class FixedRate extends LoadWorkload {
  /** A light rate keeps one client this busy on the slowest idle variant. */
  private static final double LIGHT_UTILISATION = 0.25;

  private static final double MAX_LIGHT_RATE = 500;

  private final OptionalDouble rate;
  private final Pacing pacing;

  /** With no {@code rate}, the first warm-up chooses a light one. */
  public FixedRate(Settings settings, OptionalDouble rate, Pacing pacing) {
    super(settings);
    this.rate = rate;
    this.pacing = pacing;
  }

  @Override
  public WorkloadRun.Load record() {
    return new WorkloadRun.FixedRate(
        settings.clients(), rate.orElse(0), pacing.poisson(), pacing.loggedRate());
  }

  @Override
  LoadWorkload chosenFor(double idleNanos, Duration block) {
    double light = Math.min(MAX_LIGHT_RATE, LIGHT_UTILISATION * 1e9 / idleNanos);
    BigDecimal rounded =
        BigDecimal.valueOf(Math.max(lowestRate(block), light)).round(new MathContext(2));
    return new FixedRate(settings, OptionalDouble.of(rate.orElse(rounded.doubleValue())), pacing);
  }

  @Override
  Turns turns(VariantLoad variant, Duration block, Supplier<MixedCalls> fresh) {
    double chosen = rate.orElseThrow();
    return calls -> {
      Pacing.Offer offer = pacing.offer(calls, chosen, variant.frame(block));
      return variant
          .run(offer.calls(), settings.clients(), offer.arrivals(), block)
          .map(
              ran ->
                  variant.measured(
                      ran, pacing.held(ran, offer) ? Saturation.NONE : ran.bottleneck()))
          .orElse(List.of());
    };
  }

  @Override
  String timedCalls(Forecast forecast) {
    Duration timed = forecast.durations().loadBlock().multipliedBy(forecast.rounds());
    double calls = rate.orElse(0) * settings.share(forecast.request()) * timed.toMillis() / 1000;
    return rate.isEmpty()
        ? Forecast.calls(Duration.ofNanos((long) (LIGHT_UTILISATION * timed.toNanos())))
        : String.format(Locale.ROOT, "about %,.0f", calls);
  }
}
