package dev.shardbench.reports.run;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A workload's deterministic counters and execution paths.
 *
 * @param paths each as "PATH for SUBJECT"
 */
public record Work(
    @JsonProperty("workload") CaseName caseName, Map<String, Long> counters, List<String> paths) {
  /** Sizes in bytes are left out, since a response's length varies with its "took" value. */
  private static final List<String> EXACT =
      List.of(
          "shards_searched",
          "shards_probed",
          "documents_visited",
          "keys_exchanged",
          "keys_sent",
          "rows_read",
          "tuples_made",
          "objects_made",
          "round_trips");

  /** Starts the name of a counter that is summed over the calls. */
  public static final String TOTAL = "total_";

  public Work {
    counters = Collections.unmodifiableMap(new TreeMap<>(counters));
    paths = paths.stream().distinct().sorted().toList();
  }

  public static List<Work> of(RunRecord run) {
    List<Work> all = new ArrayList<>();
    for (ExperimentRun experiment : run.experiments()) {
      for (RequestRun request : experiment.requests()) {
        for (Measurement each : request.measurements()) {
          CaseName workload =
              CaseName.of(experiment.name(), experiment.point(), request.name(), each.variant());
          all.add(of(workload, each));
        }
      }
    }
    return all;
  }

  private static Work of(CaseName workload, Measurement measurement) {
    Map<String, Long> counters = new TreeMap<>();
    measurement.counters().forEach((name, value) -> counters.put(name, value.longValue()));
    counters.keySet().removeIf(name -> !EXACT.contains(name.replaceFirst("^" + TOTAL, "")));
    Stream<PathNote> taken = measurement.paths().stream().filter(note -> note.declined() == null);
    List<String> paths = taken.map(note -> note.path() + " for " + note.subject()).toList();
    return new Work(workload, counters, paths);
  }
}
