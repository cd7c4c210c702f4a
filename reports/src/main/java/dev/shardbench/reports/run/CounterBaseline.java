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
 * @param now the ISO 8601 instant for date math; null for the start of each run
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
    Set<CaseName> seen = new HashSet<>();
    for (Work work : workloads) {
      if (!seen.add(work.caseName())) {
        throw new IllegalArgumentException(
            "it has " + work.caseName().request() + " on " + work.caseName().variant() + " twice");
      }
    }
  }

  /** Format 1 counted on 20 parameter values, and has no totals. */
  public Counting counting() {
    return formatVersion == 1
        ? new Counting(instant().orElse(null), 20, false)
        : Counting.at(instant().orElse(null));
  }

  /**
   * How an exact gate counts, which must be how its baseline was counted.
   *
   * @param now for date math, unless the experiment pins it; null for the start of the run
   * @param values the most parameter values that are sent
   * @param totals whether each counter is also summed over them
   */
  public record Counting(@Nullable Instant now, int values, boolean totals) {
    public static Counting at(@Nullable Instant now) {
      return new Counting(now, CheckedValues.MAX_VALUES, true);
    }
  }

  public Optional<Instant> instant() {
    return Optional.ofNullable(now).map(Instant::parse);
  }

  public void write(Path file) throws IOException {
    StoredJson.write(this, file);
  }
}
