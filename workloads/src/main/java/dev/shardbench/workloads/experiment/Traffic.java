package dev.shardbench.workloads.experiment;

import dev.shardbench.reports.run.TrafficPlan;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The traffic under which an experiment is measured.
 *
 * @param block how long each variant gets it in a round, if the file says so
 * @param choosesRate for {@code writes} with no {@code load}: the run chooses a light rate
 */
public record Traffic(TrafficPlan plan, @Nullable Duration block, boolean choosesRate) {
  public static final Duration DEFAULT_BLOCK = Duration.ofSeconds(3);

  /** This traffic with only these requests in its mix. */
  public Traffic of(List<Request> requests) {
    Map<String, Double> mix = new LinkedHashMap<>(plan.mix());
    mix.keySet().retainAll(requests.stream().map(Request::name).toList());
    return new Traffic(
        new TrafficPlan(plan.clients(), plan.rate(), plan.poisson(), mix, plan.limit()),
        block,
        choosesRate);
  }
}
