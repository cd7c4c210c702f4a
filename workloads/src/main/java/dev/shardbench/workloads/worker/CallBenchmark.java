package dev.shardbench.workloads.worker;

import static java.util.Objects.requireNonNull;

import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.reports.run.Histograms;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.ExtraWork;
import dev.shardbench.workloads.targets.Subject;
import dev.shardbench.workloads.targets.Timing;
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

  @Param("")
  public String subject = "";

  private final Histogram histogram = Timing.newHistogram();
  private final List<Subject.Prepared> calls = new ArrayList<>();
  private Subject.@Nullable Opened opened;
  private ExtraWork extra = new ExtraWork(0);
  private long timeoutMillis;

  /** Those of the latest calls. */
  private final Deque<Trace> traces = new ArrayDeque<>();

  private @Nullable SearchResult last;

  @Setup(Level.Trial)
  public void open() throws IOException, ClassNotFoundException {
    Wire.Job read =
        Wire.mapper(List.of(Class.forName(subject)))
            .readValue(Path.of(job).toFile(), Wire.Job.class);
    opened = read.subject().open();
    extra = new ExtraWork(requireNonNull(read.fork()).extraWork());
    timeoutMillis = read.calls().get(0).timeoutMillis();
    read.calls().stream().map(opened.prepare()).forEach(calls::add);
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
    for (Subject.Prepared call : calls) {
      last = call.make();
      if (extra.repeatsThisCall()) {
        last = call.make();
      }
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
    requireNonNull(opened).resources().close();
    if (histogram.getMaxValue() > TimeUnit.MILLISECONDS.toNanos(timeoutMillis)) {
      throw CallException.timedOut(timeoutMillis);
    }
    Map<String, Long> phases = new TreeMap<>(requireNonNull(last).trace().phaseNanos());
    phases.replaceAll((phase, nanos) -> median(phase));
    Wire.mapper(List.of())
        .writeValue(
            Path.of(job).resolveSibling(Wire.RESULT).toFile(),
            new Wire.Result(null, 0, phases, List.of(), Histograms.encode(histogram), null));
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
