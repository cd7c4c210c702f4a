package dev.shardbench.workloads.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.workloads.operation.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Makes each call of an {@code ingest} a whole load into a fresh index. */
public abstract class IngestDriver implements Driver {
  /**
   * One load, whose index is gone again.
   *
   * @param documents as counted in the index
   * @param nanos from the first write until the index had settled
   * @param merged whether any segments were merged
   * @param values by metric
   */
  public record Load(long documents, long nanos, boolean merged, Map<String, Double> values) {}

  public static final String DOCUMENTS_WRITTEN = "documents_written";

  private final WriteSequence.Ingest writes;
  private int loads;
  private int loadsWithMerges;

  protected IngestDriver(WriteSequence.Ingest writes) {
    this.writes = writes;
  }

  /** A rejected document is a {@link CallException}. */
  protected abstract Load load();

  private Load checkedLoad() {
    Load load = load();
    Dataset data = writes.plan().data();
    // Where ids repeat, the variants' counts are still compared with each other.
    if (data.uniqueIds() && load.documents() != data.documents()) {
      throw CallException.failed(
          String.format(
              Locale.ROOT,
              "the index holds %,d documents after %,d were written",
              load.documents(),
              data.documents()));
    }
    loads++;
    loadsWithMerges += load.merged() ? 1 : 0;
    return load;
  }

  @Override
  public Session open() {
    return (call, profile) -> {
      Load load = checkedLoad();
      return new Reply(
          ("{\"documents\":" + load.documents() + "}").getBytes(UTF_8),
          load.nanos(),
          Map.of(DOCUMENTS_WRITTEN, writes.count()),
          List.of());
    };
  }

  @Override
  public Supplier<Client> prepare(List<Call> calls) {
    return () ->
        new Client() {
          private final List<Load> timed = new ArrayList<>();

          @Override
          public long time(int position) {
            Load load = checkedLoad();
            timed.add(load);
            return load.nanos();
          }

          @Override
          public Map<String, Double> values() {
            return timed.stream()
                .flatMap(load -> load.values().entrySet().stream())
                .collect(
                    Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.averagingDouble(Map.Entry::getValue)));
          }
        };
  }

  @Override
  public List<String> notes() {
    return 2 * loadsWithMerges < loads
        ? List.of(
            "No segments were merged in most loads, so these times lack the cost of merging. More data would show it.")
        : List.of();
  }
}
