package dev.shardbench.workloads.worker;

import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * The worker's side of a fork: has JMH start it from this build's classes, and waits for its end.
 */
final class JmhFork {
  /** Small enough for the warm-up to touch all of it, so that timed calls meet no page faults. */
  private static final long YOUNG_BYTES = 192 << 20;

  /** JMH gives a fork's exit status only in this message. */
  private static final Pattern FORK_EXIT =
      Pattern.compile("Forked VM failed with exit code (\\d+)");

  private JmhFork() {}

  static Wire.Result run(
      Wire.ForkOptions fork, List<Class<? extends Subject>> subjects, Path file) {
    String names = subjects.stream().map(Class::getName).collect(Collectors.joining(","));
    Options options =
        new OptionsBuilder()
            .include(Pattern.quote(CallBenchmark.class.getName()))
            .param("job", file.toString())
            .param("subjects", names)
            .forks(1)
            .jvmArgs(
                "-Xms" + fork.heapBytes(),
                "-Xmx" + fork.maxHeapBytes(),
                "-Xmn" + Math.min(YOUNG_BYTES, fork.heapBytes() / 3),
                "-XX:+UseSerialGC",
                // These let a flame graph see inlined methods, and change no code.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+DebugNonSafepoints",
                // On few cores, the default of one optimising compiler makes every warm-up longer.
                "-XX:CICompilerCount="
                    + Math.max(3, Math.min(12, Runtime.getRuntime().availableProcessors())),
                "-Djava.io.tmpdir=" + file.getParent())
            .warmupIterations(0)
            .measurementIterations(1)
            .timeout(TimeValue.days(365))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    try {
      new Runner(options).runSingle();
      return Wire.Result.of(null);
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
