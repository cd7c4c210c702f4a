package dev.shardbench.reports.run;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The work that an exact gate expects, as a file to commit. It holds for one seed and one scale.
 */
public record CounterBaseline(int formatVersion, long seed, boolean quick, List<Work> workloads) {
  private static final int FORMAT_VERSION = 1;

  public CounterBaseline {
    workloads = List.copyOf(workloads);
  }

  public static CounterBaseline of(RunRecord run) {
    return new CounterBaseline(FORMAT_VERSION, run.seed(), run.quick(), Work.of(run));
  }

  public static CounterBaseline read(Path file) throws IOException {
    return StoredJson.read(
        file,
        CounterBaseline.class,
        "a counter baseline",
        FORMAT_VERSION,
        earlier -> {},
        CounterBaseline::checkDistinct);
  }

  private void checkDistinct() {
    Set<Workload> seen = new HashSet<>();
    for (Work work : workloads) {
      if (!seen.add(work.workload())) {
        throw new IllegalArgumentException(
            "it has " + work.workload().request() + " on " + work.workload().variant() + " twice");
      }
    }
  }

  public void write(Path file) throws IOException {
    StoredJson.write(this, file);
  }
}
