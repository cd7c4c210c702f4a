package dev.shardbench.reports.run;

import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The work that an exact gate expects, as a file to commit. It holds for one seed and one scale.
 *
 * @param formatVersion 1 for a baseline of 20 parameter values, which has no totals
 * @param now the ISO 8601 instant for date math; null in format 1
 */
public record CounterBaseline(
    int formatVersion, long seed, boolean quick, @Nullable String now, List<Work> workloads) {
  private static final int FORMAT_VERSION = 2;

  public CounterBaseline {
    workloads = List.copyOf(workloads);
  }

  public static CounterBaseline of(RunRecord run, Instant now) {
    return new CounterBaseline(
        FORMAT_VERSION, run.seed(), run.quick(), now.toString(), Work.of(run));
  }

  public static CounterBaseline read(Path file) throws IOException {
    return StoredJson.read(
        file,
        CounterBaseline.class,
        "a counter baseline",
        FORMAT_VERSION,
        earlier -> {},
        CounterBaseline::check);
  }

  private void check() {
    try {
      instant();
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("now is not an instant such as 2018-02-01T00:00:00Z", e);
    }
    Set<Workload> seen = new HashSet<>();
    for (Work work : workloads) {
      if (!seen.add(work.workload())) {
        throw new IllegalArgumentException(
            "it has " + work.workload().request() + " on " + work.workload().variant() + " twice");
      }
    }
  }

  public Optional<Instant> instant() {
    return Optional.ofNullable(now).map(Instant::parse);
  }

  public void write(Path file) throws IOException {
    StoredJson.write(this, file);
  }
}
