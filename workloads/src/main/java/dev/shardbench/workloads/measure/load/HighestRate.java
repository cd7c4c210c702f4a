package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.Schedule;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;

/** Each round searches anew for each variant's highest rate that keeps a latency limit. */
public final class HighestRate extends LoadWorkload {
  private static final int MIN_CLIENTS = 16;
  private static final int USUAL_BLOCKS_IN_A_SEARCH = 3;

  /**
   * Sends that are late by this share of the limit, or of a call's time, make the driver the limit.
   */
  private static final double LATE_SHARE = 0.5;

  /** So does using this share of the machine's processors. */
  private static final double BUSY_SHARE = 0.4;

  /** A server that turns calls away has shown that the rate is too high. */
  private static final Set<Problem.Kind> TOLERATED = Set.of(Problem.Kind.OVERLOADED);

  private final LatencyLimit limit;
  private final boolean poisson;

  public HighestRate(Settings settings, LatencyLimit limit, boolean poisson) {
    super(settings);
    this.limit = limit;
    this.poisson = poisson;
  }

  @Override
  public WorkloadRun.Load record() {
    return new WorkloadRun.HighestRate(settings.clients(), limit, poisson);
  }

  /**
   * At their highest rates the variants bear different loads, so their latencies do not compare.
   */
  @Override
  Metric used(Metric metric) {
    return metric.withUse(Metric.Use.SHOWN);
  }

  @Override
  Turns turns(VariantLoad variant, Duration block, Supplier<Offer.Calls> fresh) {
    Search turns = new Search(variant, block, fresh);
    turns.search.locate(turns);
    return turns;
  }

  @Override
  void warmUp(VariantLoad variant, Offer.Calls calls, Duration length) {
    variant.run(
        new Offer(
            calls, Math.min(MIN_CLIENTS, settings.clients()), Offer.UNPACED, length, List.of()),
        TOLERATED);
  }

  @Override
  String timedCalls(Forecast forecast) {
    return "at rising rates, until the server breaks the limit, and at up to twice that rate for moments";
  }

  @Override
  public Duration timeInRound(String request, Durations durations) {
    return super.timeInRound(request, durations).multipliedBy(USUAL_BLOCKS_IN_A_SEARCH);
  }

  /** Each block has calls of its own, so that a confirmation is fresh. */
  private final class Search implements Turns, RateSearch.Blocks {
    private final VariantLoad variant;
    private final Duration block;
    private final Supplier<Offer.Calls> fresh;
    private final RateSearch search;
    private Optional<Block> last = Optional.empty();

    Search(VariantLoad variant, Duration block, Supplier<Offer.Calls> fresh) {
      this.variant = variant;
      this.block = block;
      this.fresh = fresh;
      search = new RateSearch(1e9 / variant.idleNanos(fresh.get()), lowestRate(block));
    }

    @Override
    public List<Schedule.Observation> take(Offer.Calls calls) {
      Saturation result = search.round(new Random(calls.seed()).nextDouble(), this);
      return last.map(
              ran ->
                  switch (result) {
                    // A server that falls slowly behind keeps the limit in a short block, but
                    // achieves less.
                    case NONE ->
                        variant.measured(
                            ran,
                            result,
                            Map.of(
                                Metric.HIGHEST_RATE.name(),
                                ran.searches().all().calls()
                                    * 1e9
                                    / ran.searches().elapsedNanos()));
                    case DRIVER -> variant.untimed(ran, Sample.Outcome.DRIVER_LIMITED, Map.of());
                    case SERVER ->
                        !ran.heldWrites()
                            ? variant.writesBehind(ran)
                            : variant.untimed(
                                ran,
                                ran.result().failure().isPresent()
                                    ? Sample.Outcome.REJECTED
                                    : Sample.Outcome.OVER_LIMIT,
                                Map.of(Metric.HIGHEST_RATE.name(), 0.0));
                  })
          .orElse(List.of());
    }

    /** By Little's law, this many clients are all busy only when the limit is broken. */
    @Override
    public Saturation offer(double rate, boolean whole) {
      double needed = 2 * rate * Collections.max(limit.nanos().values()) / 1e9;
      int clients = (int) Math.min(settings.clients(), Math.max(MIN_CLIENTS, Math.ceil(needed)));
      Offer.Calls calls = fresh.get();
      last =
          variant.run(
              new Offer(
                  calls,
                  clients,
                  new Arrivals.AtRate(rate, poisson, calls.seed()),
                  whole ? block : block.dividedBy(2),
                  List.of(limit)),
              TOLERATED);
      return last.map(ran -> limitedBy(ran, rate)).orElse(Saturation.SERVER);
    }
  }

  /** NONE if the block kept the limit at its rate. */
  private Saturation limitedBy(Block block, double rate) {
    StreamRecorder searches = block.searches();
    if (block.result().failure().isPresent() || !block.heldWrites()) {
      return Saturation.SERVER;
    }
    if (!block.result().stopped()
        && limit.shareTakenBy(searches.all().latency()) <= 1
        && block.saturation(rate) == Saturation.NONE) {
      return Saturation.NONE;
    }
    boolean late =
        limit.shareTakenBy(searches.lateness()) >= LATE_SHARE
            || searches.lateness().getMean() >= LATE_SHARE * searches.all().service().getMean();
    boolean busy =
        block.result().driverCpuNanos()
            >= BUSY_SHARE * Runtime.getRuntime().availableProcessors() * searches.elapsedNanos();
    return searches.all().calls() > 0 && (late || busy) ? Saturation.DRIVER : Saturation.SERVER;
  }
}
