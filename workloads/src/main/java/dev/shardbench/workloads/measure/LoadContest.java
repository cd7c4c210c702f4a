package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.LoadPlan;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.UnderLoad;
import dev.shardbench.workloads.target.HttpEndpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Variants that bear the same traffic in turn, one block each in a round. */
public final class LoadContest {
  /** The calls of a block repeat after this many. */
  private static final int CYCLE = 4096;

  /** One variant's series: that of all its calls together, and one for each request of the mix. */
  public record Side(Series mix, List<Series> requests) {}

  private final LoadPlan plan;
  private final Duration block;
  private final BalancedOrder<Side> order;
  private final Random random;

  public LoadContest(List<Side> sides, LoadPlan plan, Duration block, Random random) {
    this.plan = plan;
    this.block = block;
    this.order = new BalancedOrder<>(sides, random);
    this.random = random;
  }

  /** Single calls leave a server's code for concurrent ones cold. */
  void warmUp() {
    int[] requests = drawRequests();
    order.next().forEach(side -> drive(side, requests, 0, null, (call, latency, service) -> {}));
  }

  void measure(int round, int launch) {
    int[] requests = drawRequests();
    int from = random.nextInt(CYCLE);
    Double rate = plan.rate();
    long[] planned = rate == null ? null : LoadDriver.plan(block, rate, plan.poisson(), random);
    for (Side side : order.next()) {
      LoadTally all = new LoadTally();
      LoadBacklog backlog = new LoadBacklog(planned == null ? 0 : planned.length);
      List<LoadTally> each = Stream.generate(LoadTally::new).limit(side.requests().size()).toList();
      LoadDriver.Listener listener =
          (call, latency, service) -> {
            all.add(latency, service);
            backlog.add(call, latency);
            each.get(requests[call % CYCLE]).add(latency, service);
          };
      long elapsed = Math.max(block.toNanos(), drive(side, requests, from, planned, listener));
      Problem problem = side.mix().problem();
      if (problem != null) {
        // The other requests would meet a lighter mix from here on.
        side.requests().forEach(series -> series.fail(problem));
        continue;
      }
      double idleNanos =
          Arrays.stream(requests)
              .mapToDouble(i -> side.requests().get(i).estimatedNanos())
              .average()
              .orElseThrow();
      UnderLoad.Saturation saturation =
          all.saturation(rate, elapsed, idleNanos, backlog.grew(block, idleNanos));
      side.mix().add(round, launch, all, all.summary(elapsed, saturation));
      for (int i = 0; i < each.size(); i++) {
        if (each.get(i).latency().getTotalCount() > 0) {
          side.requests()
              .get(i)
              .add(round, launch, each.get(i), each.get(i).summary(elapsed, saturation));
        }
      }
    }
  }

  /** For each call, its request's position in the mix. */
  private int[] drawRequests() {
    double[] bounds = plan.mix().values().stream().mapToDouble(Double::doubleValue).toArray();
    Arrays.parallelPrefix(bounds, Double::sum);
    return random
        .doubles(CYCLE, 0, bounds[bounds.length - 1])
        .mapToInt(point -> (int) Arrays.stream(bounds).filter(bound -> bound <= point).count())
        .toArray();
  }

  private long drive(
      Side side,
      int[] requests,
      int from,
      long @Nullable [] planned,
      LoadDriver.Listener listener) {
    HttpEndpoint endpoint = (HttpEndpoint) side.mix().endpoint();
    List<HttpEndpoint.Prepared> calls =
        IntStream.range(0, planned == null ? CYCLE : Math.min(CYCLE, planned.length))
            .mapToObj(call -> side.requests().get(requests[call]).calls(from + call, 1).get(0))
            .map(endpoint::prepare)
            .toList();
    List<HttpEndpoint.Session> sessions = new ArrayList<>();
    try {
      return side.mix()
          .attempt(
              () -> {
                List<IntToLongFunction> clients = new ArrayList<>();
                while (clients.size() < plan.clients()) {
                  HttpEndpoint.Session session = endpoint.open();
                  sessions.add(session);
                  session.timeEmptyCall();
                  clients.add(call -> session.time(calls.get(call % CYCLE)));
                }
                return new LoadDriver(block, planned, listener).run(clients);
              })
          .orElse(0L);
    } finally {
      sessions.forEach(HttpEndpoint.Session::close);
    }
  }
}
