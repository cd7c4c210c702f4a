package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an experiment under load offers its calls.
 *
 * @param rate calls a second; null for a closed loop, where each client calls as fast as it can
 * @param poisson whether calls arrive at random, and not evenly
 * @param mix each request's weight
 */
public record TrafficPlan(
    int clients, @Nullable Double rate, boolean poisson, Map<String, Double> mix) {
  /** The name under which all the calls of the mix are recorded together. */
  public static final String MIX = "mix";

  public TrafficPlan {
    mix = Collections.unmodifiableMap(new LinkedHashMap<>(mix));
  }
}
