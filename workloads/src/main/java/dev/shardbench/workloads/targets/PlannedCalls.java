package dev.shardbench.workloads.targets;

import dev.shardbench.workloads.operation.Call;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a variant will be sent, with the parameters still to be filled in.
 *
 * @param reads the calls that read its loaded or existing indices
 * @param ingests those that each build an index of their own
 */
public record PlannedCalls(List<Call> reads, List<Call> ingests) {
  public static final PlannedCalls NONE = new PlannedCalls(List.of(), List.of());

  public PlannedCalls withRead(Call call) {
    return new PlannedCalls(Stream.concat(reads.stream(), Stream.of(call)).toList(), ingests);
  }

  public PlannedCalls withIngest(Call call) {
    return new PlannedCalls(reads, Stream.concat(ingests.stream(), Stream.of(call)).toList());
  }

  public Stream<Call> all() {
    return Stream.concat(reads.stream(), ingests.stream());
  }
}
