package dev.shardbench.workloads.experiment;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a calibration does to a variant.
 *
 * @param copy variants with different numbers share no index
 * @param reload whether its data is loaded again, after an earlier gate used it
 * @param extraWork by request: the share of calls that are made again, to plant a slowdown that
 *     size
 * @param fewValuesSeed picks the few parameter values that bear all the extra work; null for all
 */
public record Planted(
    int copy, boolean reload, Map<String, Double> extraWork, @Nullable Long fewValuesSeed) {
  public static final Planted NOTHING = new Planted(0, false, Map.of(), null);
}
