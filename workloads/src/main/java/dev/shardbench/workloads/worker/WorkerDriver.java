package dev.shardbench.workloads.worker;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.reports.run.Histograms;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Subject;
import dev.shardbench.workloads.targets.Timing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jmh.annotations.Fork;

/** Our own code, which answers in a worker and is timed in JMH forks. */
public record WorkerDriver(Worker worker, Subject subject, boolean usesServer)
    implements Driver, Driver.Fork {
  @Override
  public Session open() {
    int session = worker.newSession();
    return new Session() {
      @Override
      public Reply execute(Call call, boolean profile) {
        Wire.Result result =
            worker.run(new Wire.Job(subject, session, inputs(List.of(call)), null));
        return new Reply(
            worker.response(), (long) result.nanos(), result.counters(), result.paths());
      }

      @Override
      public void close() {
        if (worker.isRunning()) {
          worker.run(new Wire.Job(subject, session, List.of(), null));
        }
      }
    };
  }

  @Override
  public Optional<Fork> fork() {
    return Optional.of(this);
  }

  @Override
  public Timing time(List<Call> calls, Duration warmUp, Duration length, double extraWork) {
    Wire.ForkOptions fork =
        new Wire.ForkOptions(worker.heapBytes(), warmUp.toMillis(), length.toMillis(), extraWork);
    Wire.Result result =
        worker.run(new Wire.Job(subject, worker.newSession(), inputs(calls), fork));
    return new Timing(
        result.nanos(),
        Histograms.decode(requireNonNull(result.histogram())),
        null,
        0,
        result.allocatedBytes(),
        result.counters());
  }

  /**
   * Has the subject do a job that is no request, such as loading an index, and reads its response.
   */
  public <T> T perform(Class<T> responseType) {
    Subject.Input nothing =
        new Subject.Input(List.of(), Map.of(), NullNode.instance, Duration.ofDays(1).toMillis());
    worker.run(new Wire.Job(subject, worker.newSession(), List.of(nothing), null));
    try {
      return Wire.mapper(List.of()).readValue(worker.response(), responseType);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Subject.Input> inputs(List<Call> calls) {
    return calls.stream()
        .map(
            call ->
                new Subject.Input(
                    call.indices(), call.options(), call.body(), call.timeoutMillis()))
        .toList();
  }
}
