package dev.shardbench.workloads.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.operation.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Makes each call of an {@code ingest} a whole build of a fresh index. */
public abstract class IngestDriver implements Driver {
  /**
   * One build, whose index is gone again.
   *
   * @param documents as counted in the index
   * @param nanos from the first write until the index was merged
   * @param merged whether any segments were merged
   * @param values by metric
   */
  public record Build(long documents, long nanos, boolean merged, Map<String, Double> values) {}

  private final WriteSequence.Ingest writes;
  private int builds;
  private int buildsWithMerges;

  protected IngestDriver(WriteSequence.Ingest writes) {
    this.writes = writes;
  }

  /** A rejected document is a {@link CallException}. */
  protected abstract Build build();

  private Build checkedBuild() {
    Build build = build();
    Dataset data = writes.plan().data();
    // Where ids repeat, the variants' counts are still compared with each other.
    if (data.uniqueIds() && build.documents() != writes.documents()) {
      throw CallException.failed(
          String.format(
              Locale.ROOT,
              "the index holds %,d documents after %,d were written%s",
              build.documents(),
              data.documents(),
              writes.documents() == data.documents()
                  ? ""
                  : " and " + (data.documents() - writes.documents()) + " deleted"));
    }
    builds++;
    buildsWithMerges += build.merged() ? 1 : 0;
    return build;
  }

  @Override
  public Session open() {
    return (call, profile) -> {
      Build build = checkedBuild();
      byte[] response = ("{\"documents\":" + build.documents() + "}").getBytes(UTF_8);
      Map<String, Long> counters = Map.of(WorkloadRun.Ingest.DOCUMENTS_WRITTEN, writes.count());
      return new Reply(response, build.nanos(), counters, List.of());
    };
  }

  @Override
  public Supplier<Client> prepare(List<Call> calls) {
    return () ->
        new Client() {
          private final List<Build> timed = new ArrayList<>();

          @Override
          public long time(int position) {
            Build build = checkedBuild();
            timed.add(build);
            return build.nanos();
          }

          @Override
          public Map<String, Double> values() {
            return timed.stream()
                .flatMap(build -> build.values().entrySet().stream())
                .collect(
                    Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.averagingDouble(Map.Entry::getValue)));
          }
        };
  }

  @Override
  public List<String> notes() {
    return 2 * buildsWithMerges < builds
        ? List.of(
            "No segments were merged in most builds, so these times lack the cost of merging. More data would show it.")
        : List.of();
  }
}
