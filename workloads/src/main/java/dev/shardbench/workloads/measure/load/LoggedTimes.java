package dev.shardbench.workloads.measure.load;

import dev.shardbench.workloads.config.ExperimentException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Calls that follow a log's own times and order, faster or slower. After its end the log repeats.
 */
public final class LoggedTimes implements Pacing {
  private static final int MAX_CALLS_IN_A_BLOCK = 200_000;

  /** {@code millis} run from the log's first call. */
  private record Logged(long millis, String request) {}

  private final List<Logged> log;

  /** With the mean gap after its last call. */
  private final double periodMillis;

  /** {@code millis} are by request, and not all the same. */
  public LoggedTimes(Map<String, List<Long>> millis) {
    long first =
        millis.values().stream().flatMap(List::stream).min(Comparator.naturalOrder()).orElseThrow();
    log =
        millis.entrySet().stream()
            .flatMap(
                each ->
                    each.getValue().stream().map(time -> new Logged(time - first, each.getKey())))
            .sorted(Comparator.comparingLong(Logged::millis))
            .toList();
    periodMillis = (double) log.get(log.size() - 1).millis() * log.size() / (log.size() - 1);
  }

  @Override
  public double loggedRate() {
    return 1000 * log.size() / periodMillis;
  }

  /** Of the whole log, at this mean rate. */
  public Duration length(double rate) {
    return Duration.ofMillis((long) Math.ceil(1000 * log.size() / rate));
  }

  /** A part around a random call, so that each call is as likely to be timed as another. */
  @Override
  public Offer offer(MixedCalls drawn, double meanRate, Frame frame) {
    Part part = new Part(meanRate, frame);
    Random random = new Random(drawn.seed());
    double start =
        (double) part.calls.get(random.nextInt(part.calls.size())).millis()
            - random.nextDouble() * part.millis;
    return part.from(part.millis >= periodMillis ? 0 : start, drawn);
  }

  @Override
  public Offer busiest(MixedCalls drawn, double meanRate, Frame frame) {
    Part part = new Part(meanRate, frame);
    int busiest = 0;
    int most = 0;
    for (int first = 0, end = 0; first < part.calls.size() && part.millis < periodMillis; first++) {
      while (part.millisOf(end) < part.millisOf(first) + part.millis) {
        end++;
      }
      if (end - first > most) {
        most = end - first;
        busiest = first;
      }
    }
    return part.from(part.millisOf(busiest), drawn);
  }

  /** A burst leaves a backlog that is the log's own, so only one that never clears counts. */
  @Override
  public boolean held(Block block, Offer offer) {
    return block.searches().made() == offer.arrivals().count(0, 0);
  }

  /** As much of the log as one block holds. */
  private final class Part {
    private final Frame frame;
    private final List<Logged> calls;

    /** In the block, for a millisecond of the log. */
    private final double nanosPerMilli;

    private final double millis;

    Part(double meanRate, Frame frame) {
      this.frame = frame;
      calls = log.stream().filter(each -> frame.requests().contains(each.request())).toList();
      nanosPerMilli = 1e6 * loggedRate() / meanRate;
      millis = frame.lengthNanos() / nanosPerMilli;
    }

    /** Positions go on through the repeats of the log, in both directions. */
    double millisOf(int position) {
      return (double) callAt(position).millis()
          + Math.floorDiv(position, calls.size()) * periodMillis;
    }

    private Logged callAt(int position) {
      return calls.get(Math.floorMod(position, calls.size()));
    }

    Offer from(double start, MixedCalls drawn) {
      double leadIn = start - frame.leadInNanos() / nanosPerMilli;
      List<Long> nanos = new ArrayList<>();
      List<Integer> requests = new ArrayList<>();
      int timed = 0;
      for (int i = calls.size() * (int) Math.floor(leadIn / periodMillis);
          millisOf(i) < start + millis;
          i++) {
        if (millisOf(i) >= leadIn) {
          nanos.add(frame.leadInNanos() + (long) Math.floor((millisOf(i) - start) * nanosPerMilli));
          requests.add(frame.requests().indexOf(callAt(i).request()));
          timed += millisOf(i) >= start ? 1 : 0;
        }
        if (nanos.size() > MAX_CALLS_IN_A_BLOCK) {
          throw new ExperimentException(
              "At the log's own times a block may have at most 200,000 calls. Lower 'load.duration' or 'load.speed'");
        }
      }
      return new Offer(
          new MixedCalls(requests, drawn.from(), drawn.seed()),
          new Arrivals.Listed(nanos),
          timed * 1e9 / frame.lengthNanos());
    }
  }
}
