package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an experiment under load offers its calls.
 *
 * @param rate calls a second. With neither this nor a limit, each client calls as fast as it can
 * @param poisson whether calls arrive at random, and not evenly
 * @param mix each request's weight
 * @param limit set if the highest rate that keeps it is searched for
 */
public record TrafficPlan(
    int clients,
    @Nullable Double rate,
    boolean poisson,
    Map<String, Double> mix,
    @Nullable LatencyLimit limit) {
  /** The name under which all the calls of the mix are recorded together. */
  public static final String MIX = "mix";

  public TrafficPlan {
    mix = Collections.unmodifiableMap(new LinkedHashMap<>(mix));
  }

  public TrafficPlan(int clients, @Nullable Double rate, boolean poisson, Map<String, Double> mix) {
    this(clients, rate, poisson, mix, null);
  }

  /** Whether calls have planned starts, from which their latencies run. */
  public boolean hasPlannedStarts() {
    return rate != null || limit != null;
  }
}
