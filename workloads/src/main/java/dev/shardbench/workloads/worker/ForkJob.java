package dev.shardbench.workloads.worker;

import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.experiment.Call;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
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
 * Times whole passes over {@code calls} in one fresh JMH fork. Whole passes give a fast variant and
 * a slow one the same mix of parameter values.
 */
public record ForkJob(
    Subject subject, List<Call> calls, long heapBytes, long warmUpMillis, long measureMillis)
    implements Job<Timing> {

  /** Small enough for the warm-up to touch all of it, so that timed calls meet no page faults. */
  private static final long YOUNG_BYTES = 192 << 20;

  /** JMH gives a fork's exit status only in this message. */
  private static final Pattern FORK_EXIT =
      Pattern.compile("Forked VM failed with exit code (\\d+)");

  @Override
  public Timing run(Path file) throws IOException {
    Options options =
        new OptionsBuilder()
            .include(Pattern.quote(CallBenchmark.class.getName()))
            .param("job", file.toString())
            .forks(1)
            .jvmArgs(
                "-Xms" + heapBytes,
                "-Xmx" + heapBytes,
                "-Xmn" + Math.min(YOUNG_BYTES, heapBytes / 3),
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + file.getParent())
            .warmupIterations(1)
            .warmupTime(TimeValue.milliseconds(warmUpMillis))
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(measureMillis))
            .timeout(TimeValue.milliseconds(patience().toMillis()))
            .operationsPerInvocation(calls.size())
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    try {
      RunResult result = new Runner(options).runSingle();
      Result<?> allocation = result.getSecondaryResults().get("gc.alloc.rate.norm");
      CallBenchmark.Seen seen = CallBenchmark.Seen.read(file);
      return new Timing(
          result.getPrimaryResult().getScore(),
          seen.calls(),
          allocation == null ? null : allocation.getScore(),
          seen.phaseNanos(),
          seen.histogram());
    } catch (RunnerException e) {
      Throwable[] inFork = e.getCause() == null ? new Throwable[0] : e.getCause().getSuppressed();
      Throwable thrown = inFork.length == 0 ? e : inFork[0];
      Matcher exit = FORK_EXIT.matcher(String.valueOf(thrown.getMessage()));
      if (exit.matches()) {
        throw CallException.failed(
            "the fork that timed it " + Messages.ending(Integer.parseInt(exit.group(1))));
      }
      Problem problem = WorkerMain.problem(thrown);
      throw new CallException(problem);
    }
  }

  @Override
  public Class<Timing> resultType() {
    return Timing.class;
  }

  @Override
  public Duration patience() {
    Duration onePass = AnswerJob.patience(calls);
    return onePass.multipliedBy(3).plusMillis(warmUpMillis + measureMillis);
  }
}
