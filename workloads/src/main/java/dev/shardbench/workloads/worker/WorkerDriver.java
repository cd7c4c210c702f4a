package dev.shardbench.workloads.worker;

import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.PagedSearchOperation;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Jvm;
import dev.shardbench.workloads.targets.Subject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Our own code, which answers in a worker and is timed in its JMH fork. */
public final class WorkerDriver implements Driver {
  private final Worker worker;
  private final Subject subject;
  private final boolean usesServer;

  /** In the fork. */
  private final int timedSession;

  public WorkerDriver(Worker worker, Subject subject, boolean usesServer) {
    this.worker = worker;
    this.subject = subject;
    this.usesServer = usesServer;
    timedSession = worker.newSession();
    worker.fork().addVariant();
  }

  @Override
  public Session open() {
    int session = worker.newSession();
    return new Session() {
      @Override
      public Reply execute(Call call, boolean profile) {
        Wire.Result result = worker.run(job(session, List.of(call)));
        byte[] response = worker.response();
        Map<String, Long> counters = new HashMap<>(result.counters());
        counters.put(Reply.BYTES, (long) response.length);
        return new Reply(response, result.nanos(), counters, result.paths());
      }

      @Override
      public void close() {
        if (worker.isRunning()) {
          worker.run(job(session, List.of()));
        }
      }
    };
  }

  @Override
  public Supplier<Client> prepare(List<Call> calls) {
    return clients(calls, UnaryOperator.identity());
  }

  /** {@code explain} may add to a failure. */
  public Supplier<Client> clients(List<Call> calls, UnaryOperator<CallException> explain) {
    Wire.Job job = job(timedSession, calls);
    return () -> worker.fork().client(job, explain);
  }

  @Override
  public Optional<Jvm> fork() {
    return Optional.of(worker.fork());
  }

  @Override
  public boolean usesServer() {
    return usesServer;
  }

  private Wire.Job job(int session, List<Call> calls) {
    return new Wire.Job(subject, session, calls.stream().map(WorkerDriver::input).toList(), null);
  }

  private static Subject.Input input(Call call) {
    int pages = call.operation() instanceof PagedSearchOperation paged ? paged.pages() : 0;
    return new Subject.Input(
        call.indices(), call.options(), call.body(), call.timeoutMillis(), pages);
  }
}
