package dev.shardbench.workloads.provision;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads from Linux how long some JVMs' threads have run, with the JIT compilers apart. A server's
 * own statistics are cached for a second, and do not tell the compilers from the work.
 */
public final class ProcessTimes {
  private static final Pattern COMPILER = Pattern.compile("C[12] CompilerThre\\s*");

  /** The serial collector runs on the VM's own thread. */
  private static final Pattern COLLECTOR = Pattern.compile("(GC Thread#|G1 |VM Thread).*\\s*");

  /** A process's own total counts user and system time in ticks of 10 ms each. */
  private static final long MAX_TOTAL_ERROR_NANOS = 20_000_000;

  private enum Role {
    WORK,
    COMPILER,
    COLLECTOR
  }

  private record ThreadTime(Role role, long nanos) {}

  private final List<ProcessHandle> processes;
  private Map<File, ThreadTime> threads = Map.of();
  private long totalNanos;
  private long workNanos;
  private long compileNanos;
  private long collectionNanos;

  public ProcessTimes(List<ProcessHandle> processes) {
    this.processes = processes;
  }

  /** With the descendants that it has now. */
  public static ProcessTimes ofTree(ProcessHandle process) {
    return new ProcessTimes(Stream.concat(Stream.of(process), process.descendants()).toList());
  }

  /** So far, without the compilers. Empty where Linux does not tell. */
  public OptionalLong cpuNanos() {
    read();
    return threads.isEmpty() ? OptionalLong.empty() : OptionalLong.of(workNanos);
  }

  /** The garbage collector's part of the last {@link #cpuNanos}. */
  public OptionalLong collectionNanos() {
    return threads.isEmpty() ? OptionalLong.empty() : OptionalLong.of(collectionNanos);
  }

  /** The one that has worked most, and so is no launcher. */
  public Optional<ProcessHandle> busiest() {
    return processes.stream().max(Comparator.comparingLong(ProcessTimes::totalNanosOf));
  }

  private static long totalNanosOf(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }

  /** So far. Empty if no process shows a compiler. */
  public OptionalLong compileNanos() {
    read();
    return compileNanos == 0 ? OptionalLong.empty() : OptionalLong.of(compileNanos);
  }

  /** The threads' own times are exact, but only the coarse total has those that have ended. */
  private void read() {
    Map<File, ThreadTime> latest = new HashMap<>();
    long work = 0;
    long compiling = 0;
    long total = 0;
    for (ProcessHandle process : processes) {
      total += totalNanosOf(process);
      File[] tasks = new File("/proc/" + process.pid() + "/task").listFiles();
      for (File thread : requireNonNullElse(tasks, new File[0])) {
        try {
          ThreadTime before = threads.get(thread);
          if (before == null) {
            before = new ThreadTime(roleOf(text(thread, "comm")), 0);
          }
          long nanos = Long.parseLong(text(thread, "schedstat").split(" ", -1)[0]);
          long more = nanos - before.nanos();
          latest.put(thread, new ThreadTime(before.role(), nanos));
          compiling += before.role() == Role.COMPILER ? more : 0;
          work += before.role() == Role.COMPILER ? 0 : more;
          collectionNanos += before.role() == Role.COLLECTOR ? more : 0;
        } catch (IOException ended) {
          // The total has its time.
        }
      }
    }
    workNanos += Math.max(work, total - totalNanos - compiling - MAX_TOTAL_ERROR_NANOS);
    compileNanos += compiling;
    totalNanos = total;
    threads = latest;
  }

  private static Role roleOf(String thread) {
    if (COMPILER.matcher(thread).matches()) {
      return Role.COMPILER;
    }
    return COLLECTOR.matcher(thread).matches() ? Role.COLLECTOR : Role.WORK;
  }

  private static String text(File thread, String name) throws IOException {
    return Files.readString(thread.toPath().resolve(name), ISO_8859_1);
  }
}
