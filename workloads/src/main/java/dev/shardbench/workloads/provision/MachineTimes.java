package dev.shardbench.workloads.provision;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A reading of what this machine's processors have done since it started, in nanoseconds.
 *
 * @param busy in processes, without interrupts, which belong to none
 * @param steal what its host gave to other virtual machines
 * @param ours by process, for those that are part of the run
 */
public record MachineTimes(long all, long busy, long steal, Map<Long, Long> ours) {
  private static final long TICK_NANOS = 10_000_000;

  /**
   * This JVM and all that it started are ours, with these servers. All is 0 where Linux does not
   * tell.
   */
  public static MachineTimes read(Collection<ProcessHandle> servers) {
    Map<Long, Long> ours = new HashMap<>();
    List<ProcessHandle> processes = new ArrayList<>(List.of(ProcessHandle.current()));
    ProcessHandle.current().descendants().forEach(processes::add);
    processes.addAll(servers);
    for (ProcessHandle process : processes) {
      process.info().totalCpuDuration().ifPresent(time -> ours.put(process.pid(), time.toNanos()));
    }
    try (Stream<String> lines = Files.lines(Path.of("/proc/stat"), UTF_8)) {
      // User, nice, system, idle, waiting for I/O, hard and soft interrupts, and steal.
      long[] times =
          Stream.of(lines.findFirst().orElseThrow().split(" +", -1))
              .skip(1)
              .limit(8)
              .mapToLong(ticks -> TICK_NANOS * Long.parseLong(ticks))
              .toArray();
      return new MachineTimes(
          LongStream.of(times).sum(), times[0] + times[1] + times[2], times[7], ours);
    } catch (IOException notLinux) {
      return new MachineTimes(0, 0, 0, Map.of());
    }
  }

  /** The time of the processes that are not ours, since that reading. */
  public long othersSince(MachineTimes before) {
    return busy
        - before.busy
        - ours.entrySet().stream()
            .mapToLong(each -> each.getValue() - before.ours.getOrDefault(each.getKey(), 0L))
            .sum();
  }
}
