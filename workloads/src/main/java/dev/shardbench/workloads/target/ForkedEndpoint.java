package dev.shardbench.workloads.target;

import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.worker.AnswerJob;
import dev.shardbench.workloads.worker.ForkJob;
import dev.shardbench.workloads.worker.Reply;
import dev.shardbench.workloads.worker.Subject;
import dev.shardbench.workloads.worker.Timing;
import dev.shardbench.workloads.worker.Worker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Our own code, which answers in a worker and is timed in JMH forks.
 *
 * @param indices set if that code coordinates joins over these indices of a cluster
 * @param usesServer whether some server, which needs warming too, does part of the work
 */
public record ForkedEndpoint(
    Worker worker,
    Subject subject,
    @Nullable ClusterIndices indices,
    boolean usesServer,
    List<String> notes)
    implements Endpoint {

  @Override
  public List<Reply> answer(List<Call> calls, int profiled, Path folder) {
    return List.of(worker.run(new AnswerJob(subject, ready(calls), folder)));
  }

  @Override
  public Endpoint slowedBy(double share) {
    return new ForkedEndpoint(
        worker, new Subject.Slowed(subject, share), indices, usesServer, notes);
  }

  public Timing time(List<Call> calls, Duration warmUp, Duration measure) {
    return worker.run(
        new ForkJob(
            subject, ready(calls), worker.heapBytes(), warmUp.toMillis(), measure.toMillis()));
  }

  private List<Call> ready(List<Call> calls) {
    ClusterIndices cluster = indices;
    if (cluster == null) {
      return calls;
    }
    cluster.applySettings();
    return calls.stream().<Call>map(call -> cluster.address((Call.Search) call)).toList();
  }
}
