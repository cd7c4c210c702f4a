package dev.shardbench.workloads.worker;

import dev.shardbench.workloads.targets.CallException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Times whole passes over a job's calls in one fresh JMH fork. Whole passes give a fast variant and
 * a slow one the same mix of parameter values.
 */
final class JmhFork {
  /** Small enough for the warm-up to touch all of it, so that timed calls meet no page faults. */
  private static final long YOUNG_BYTES = 192 << 20;

  /** JMH gives a fork's exit status only in this message. */
  private static final Pattern FORK_EXIT =
      Pattern.compile("Forked VM failed with exit code (\\d+)");

  private JmhFork() {}

  static Wire.Result run(Wire.Job job, Wire.ForkOptions fork, Path file) throws IOException {
    Options options =
        new OptionsBuilder()
            .include(Pattern.quote(CallBenchmark.class.getName()))
            .param("job", file.toString())
            .param("subject", job.subject().getClass().getName())
            .forks(1)
            .jvmArgs(
                "-Xms" + fork.heapBytes(),
                "-Xmx" + fork.heapBytes(),
                "-Xmn" + Math.min(YOUNG_BYTES, fork.heapBytes() / 3),
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + file.getParent())
            .warmupIterations(1)
            .warmupTime(TimeValue.milliseconds(fork.warmUpMillis()))
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(fork.measureMillis()))
            .timeout(TimeValue.days(1))
            .operationsPerInvocation(job.calls().size())
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    try {
      RunResult result = new Runner(options).runSingle();
      Result<?> allocation = result.getSecondaryResults().get("gc.alloc.rate.norm");
      Wire.Result seen =
          Wire.mapper(List.of())
              .readValue(file.resolveSibling(Wire.RESULT).toFile(), Wire.Result.class);
      return new Wire.Result(
          null,
          result.getPrimaryResult().getScore(),
          seen.counters(),
          List.of(),
          seen.histogram(),
          allocation == null ? null : allocation.getScore());
    } catch (RunnerException e) {
      Throwable[] inFork = e.getCause() == null ? new Throwable[0] : e.getCause().getSuppressed();
      Throwable thrown = inFork.length == 0 ? e : inFork[0];
      Matcher exit = FORK_EXIT.matcher(String.valueOf(thrown.getMessage()));
      if (exit.matches()) {
        throw CallException.failed(
            "the fork that timed it " + Messages.ending(Integer.parseInt(exit.group(1))));
      }
      return Wire.Result.of(WorkerLoop.problem(thrown));
    }
  }
}
