package dev.shardbench.workloads.experiment;

import dev.shardbench.engine.join.cluster.Coordinator;
import dev.shardbench.reports.run.LoadPlan;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The traffic under which an experiment is measured.
 *
 * @param block how long each variant bears it in a round
 */
public record Load(LoadPlan plan, Duration block) {
  /** Enough that a call seldom waits for a free client before the server itself is full. */
  private static final int CLIENTS_AT_A_RATE = 16;

  private static final double MOST_CALLS_IN_A_BLOCK = 10_000_000;

  static Load read(Entry load, Collection<Variant> variants, Map<String, Request> requests) {
    load.allowing("clients", "rate", "arrivals", "mix", "duration");
    Double rate = load.get("rate").orNull(Load::positive);
    if (rate == null) {
      load.refusing("goes only with 'rate'", "arrivals");
    }
    String arrivals =
        load.get("arrivals")
            .or("fixed", kind -> kind.oneOf("arrivals", List.of("fixed", "poisson")));
    Map<String, Double> mix = new LinkedHashMap<>();
    for (Request request : requests.values()) {
      checkFit(request, variants, load);
      mix.put(request.name(), 1.0);
    }
    for (Entry weight : load.get("mix").entries()) {
      mix.put(weight.known("request", weight.key(), requests.keySet()), positive(weight));
    }
    Duration block = load.get("duration").or(Duration.ofSeconds(3), Entry::duration);
    double calls = rate == null ? 1 : rate * block.toMillis() / 1000;
    if (block.toMillis() == 0 || calls < 1 || calls > MOST_CALLS_IN_A_BLOCK) {
      throw load.mistake("'rate' and 'duration' must give a round from 1 to 10,000,000 calls");
    }
    int clients = load.get("clients").wholeOr(rate == null ? 1 : CLIENTS_AT_A_RATE, 1, 1024);
    return new Load(new LoadPlan(clients, rate, arrivals.equals("poisson"), mix), block);
  }

  private static void checkFit(Request request, Collection<Variant> variants, Entry load) {
    if (request.name().equals(LoadPlan.MIX)) {
      throw load.mistake("under load, no request can be named '" + LoadPlan.MIX + "'");
    }
    for (Variant variant : variants) {
      if (!(variant.target() instanceof Target.OnServer)
          || !(request.calls().get(variant.name()) instanceof Call.Search search)
          || Coordinator.holdsJoin(search.body())) {
        throw load.mistake(
            "under load, every variant sends every request to a cluster, with no join. Request '"
                + request.name()
                + "' on variant '"
                + variant.name()
                + "' does not");
      }
    }
  }

  private static double positive(Entry entry) {
    if (entry.number() == 0) {
      throw entry.expected("a number above 0");
    }
    return entry.number();
  }

  /** This traffic with only these requests in its mix. */
  public Load of(List<Request> requests) {
    Map<String, Double> mix = new LinkedHashMap<>(plan.mix());
    mix.keySet().retainAll(requests.stream().map(Request::name).toList());
    return new Load(new LoadPlan(plan.clients(), plan.rate(), plan.poisson(), mix), block);
  }
}
