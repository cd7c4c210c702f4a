package dev.shardbench.workloads.provision;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads from Linux how long another JVM's JIT compilers have run, which no server's API tells. */
final class CompilerThreads {
  /** A thread's name, and then its user and system time as the 14th and 15th fields. */
  private static final Pattern COMPILER =
      Pattern.compile("\\(C[12] CompilerThre\\)(?: \\S+){11} (\\d+) (\\d+) ");

  private static final long TICK_NANOS = 10_000_000;

  private CompilerThreads() {}

  /** Empty if none of the processes shows such a thread. */
  static OptionalLong nanos(List<ProcessHandle> processes) {
    return processes.stream()
        .flatMap(
            process -> Stream.ofNullable(new File("/proc/" + process.pid() + "/task").listFiles()))
        .flatMap(Stream::of)
        .map(thread -> COMPILER.matcher(statistics(thread)))
        .filter(Matcher::find)
        .mapToLong(
            times -> TICK_NANOS * (Long.parseLong(times.group(1)) + Long.parseLong(times.group(2))))
        .reduce(Long::sum);
  }

  private static String statistics(File thread) {
    try {
      return Files.readString(thread.toPath().resolve("stat"));
    } catch (IOException ended) {
      return "";
    }
  }
}
