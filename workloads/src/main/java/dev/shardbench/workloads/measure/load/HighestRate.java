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

  private final LatencyLimit limit;
  private final Pacing pacing;

  public HighestRate(Settings settings, LatencyLimit limit, Pacing pacing) {
    super(settings);
    this.limit = limit;
    this.pacing = pacing;
  }

  @Override
  public WorkloadRun.Load record() {
    return new WorkloadRun.HighestRate(
        settings.clients(), limit, pacing.poisson(), pacing.loggedRate());
  }

  /**
   * At their highest rates the variants bear different loads, so their latencies do not compare.
   */
  @Override
  Metric used(Metric metric) {
    return metric.withUse(Metric.Use.SHOWN);
  }

  @Override
  Turns turns(VariantLoad variant, Duration block, Supplier<MixedCalls> fresh) {
    Search turns = new Search(variant, block, fresh);
    turns.search.locate(turns);
    return turns;
  }

  @Override
  int warmUpClients() {
    return Math.min(MIN_CLIENTS, settings.clients());
  }

  @Override
  List<LatencyLimit> limits() {
    return List.of(limit);
  }

  /** A server that turns calls away, or fails too many, has shown that the rate is too high. */
  @Override
  boolean tolerates(Problem.Kind kind) {
    return kind == Problem.Kind.OVERLOADED || (kind.isError() && settings.errors().counts());
  }

  @Override
  boolean judgesErrorsByBlock() {
    return true;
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
    private final Supplier<MixedCalls> fresh;
    private final RateSearch search;
    private Optional<Block> last = Optional.empty();

    /** The mean rate that the last block stood for, over its own. */
    private double scale;

    Search(VariantLoad variant, Duration block, Supplier<MixedCalls> fresh) {
      this.variant = variant;
      this.block = block;
      this.fresh = fresh;
      search = new RateSearch(1e9 / variant.idleNanos(fresh.get()), lowestRate(block));
    }

    @Override
    public List<Schedule.Observation> take(MixedCalls calls) {
      Saturation result = search.round(new Random(calls.seed()).nextDouble(), this);
      return last.map(ran -> observe(ran, result)).orElse(List.of());
    }

    private List<Schedule.Observation> observe(Block ran, Saturation result) {
      String name = Metric.HIGHEST_RATE.name();
      if (result == Saturation.DRIVER) {
        return variant.untimed(ran, Sample.Outcome.DRIVER_LIMITED, Map.of());
      }
      if (result == Saturation.SERVER && ran.heldWrites()) {
        boolean rejected = ran.result().failure().isPresent();
        return variant.untimed(
            ran, rejected ? Sample.Outcome.REJECTED : Sample.Outcome.OVER_LIMIT, Map.of(name, 0.0));
      }
      // A server that falls slowly behind keeps the limit in a short block, but achieves less.
      ran.values().put(name, scale * ran.throughput(ran.searches().all()));
      return variant.measured(ran, Saturation.NONE);
    }

    /** By Little's law, this many clients are all busy only when the limit is broken. */
    @Override
    public Saturation offer(double rate, boolean whole) {
      Duration length = whole ? block : block.dividedBy(2);
      Pacing.Offer offer = pacing.busiest(fresh.get(), rate, variant.frame(length));
      scale = rate / offer.rate();
      double needed = 2 * offer.rate() * Collections.max(limit.nanos().values()) / 1e9;
      int clients = (int) Math.min(settings.clients(), Math.max(MIN_CLIENTS, Math.ceil(needed)));
      last = variant.run(offer.calls(), clients, offer.arrivals(), length);
      return last.map(ran -> limitedBy(ran, offer)).orElse(Saturation.SERVER);
    }
  }

  /** NONE if the block kept the limit at its rate. */
  private Saturation limitedBy(Block block, Pacing.Offer offer) {
    StreamRecorder searches = block.searches();
    if (block.result().failure().isPresent() || !block.heldWrites()) {
      return Saturation.SERVER;
    }
    if (!block.result().stopped()
        && limit.shareTakenBy(searches.all().latency()) <= 1
        && pacing.held(block, offer)) {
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
