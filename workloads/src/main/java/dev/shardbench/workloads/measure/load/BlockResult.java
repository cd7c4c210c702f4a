package dev.shardbench.workloads.measure.load;

import static java.util.Objects.requireNonNull;

import dev.shardbench.workloads.targets.CallException;
import java.util.Map;
import java.util.Optional;

/**
 * What became of a block's calls.
 *
 * @param streams by name
 * @param stopped whether it ended early, for a failed call or a broken limit
 * @param failure of the call that ended it
 * @param driverCpuNanos the processor time of all its clients
 */
public record BlockResult(
    Map<String, StreamRecorder> streams,
    boolean stopped,
    Optional<CallException> failure,
    long driverCpuNanos) {
  public StreamRecorder stream(String name) {
    return requireNonNull(streams.get(name));
  }
}
