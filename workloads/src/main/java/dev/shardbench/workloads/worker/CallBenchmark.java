package dev.shardbench.workloads.worker;

import static java.util.Objects.requireNonNull;

import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.reports.run.Histograms;
import dev.shardbench.workloads.experiment.Call;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The one benchmark that every fork runs: a job's calls, from request bytes to response bytes. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class CallBenchmark {
  private static final int KEPT_TRACES = 15;

  @Param("")
  public String job = "";

  private final Histogram histogram = Timing.newHistogram();
  private final List<Responder.Prepared> calls = new ArrayList<>();
  private @Nullable Responder responder;
  private @Nullable Call first;

  /** Those of the latest calls. */
  private final Deque<Trace> traces = new ArrayDeque<>();

  private @Nullable SearchResult last;

  /** What a fork saw beyond JMH's mean. */
  record Seen(long calls, Map<String, Long> phaseNanos, String histogram) {
    static Seen read(Path job) throws IOException {
      return JobFiles.JSON.readValue(file(job), Seen.class);
    }

    private static File file(Path job) {
      return job.resolveSibling("seen.json").toFile();
    }
  }

  @Setup(Level.Trial)
  public void open() throws IOException {
    ForkJob fork = (ForkJob) JobFiles.read(Path.of(job));
    Responder opened = fork.subject().open();
    responder = opened;
    first = fork.calls().get(0);
    fork.calls().forEach(call -> calls.add(opened.prepare(call)));
    // Loading classes and filling caches would otherwise eat the warm-up.
    last = calls.get(0).make();
  }

  @Setup(Level.Iteration)
  public void forgetEarlierCalls() {
    histogram.reset();
    traces.clear();
  }

  @Benchmark
  public void pass() throws IOException {
    long start = System.nanoTime();
    for (Responder.Prepared call : calls) {
      last = call.make();
      long end = System.nanoTime();
      histogram.recordValue(end - start);
      traces.addLast(last.trace());
      if (traces.size() > KEPT_TRACES) {
        traces.removeFirst();
      }
      start = end;
    }
  }

  @TearDown(Level.Trial)
  public void close() throws IOException {
    requireNonNull(responder).close();
    Call call = requireNonNull(first);
    if (histogram.getMaxValue() > TimeUnit.MILLISECONDS.toNanos(call.timeoutMillis())) {
      throw CallException.timedOut(call);
    }
    Map<String, Long> phases = new TreeMap<>(requireNonNull(last).trace().phaseNanos());
    phases.replaceAll((phase, nanos) -> median(phase));
    JobFiles.JSON.writeValue(
        Seen.file(Path.of(job)),
        new Seen(histogram.getTotalCount(), phases, Histograms.encode(histogram)));
  }

  private long median(String phase) {
    long[] nanos =
        traces.stream()
            .mapToLong(each -> each.phaseNanos().getOrDefault(phase, 0L))
            .sorted()
            .toArray();
    return nanos[nanos.length / 2];
  }
}
