package dev.shardbench.workloads.experiment;

import dev.shardbench.reports.run.TrafficPlan;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The traffic under which an experiment is measured.
 *
 * @param block how long each variant gets it in a round
 */
public record Traffic(TrafficPlan plan, Duration block) {
  /** This traffic with only these requests in its mix. */
  public Traffic of(List<Request> requests) {
    Map<String, Double> mix = new LinkedHashMap<>(plan.mix());
    mix.keySet().retainAll(requests.stream().map(Request::name).toList());
    return new Traffic(new TrafficPlan(plan.clients(), plan.rate(), plan.poisson(), mix), block);
  }
}
