package dev.shardbench.workloads.measure.load;

import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Makes a failed call again, for checking answers and warming up where failed calls are expected.
 */
record RetryingDriver(Driver driver) implements Driver {
  private static final int MAX_ATTEMPTS = 10;

  private static <T> T retrying(Supplier<T> call) {
    for (int attempt = 1; ; attempt++) {
      try {
        return call.get();
      } catch (CallException e) {
        if (attempt == MAX_ATTEMPTS || e.duringShutdown() || !e.problem().kind().isError()) {
          throw e;
        }
      }
    }
  }

  @Override
  public Driver.Session open() {
    Driver.Session session = driver.open();
    return new Driver.Session() {
      @Override
      public Driver.Reply execute(Call call, boolean profile) {
        return retrying(() -> session.execute(call, profile));
      }

      @Override
      public void close() {
        session.close();
      }
    };
  }

  @Override
  public Supplier<Driver.Client> prepare(List<Call> calls) {
    Supplier<Driver.Client> clients = driver.prepare(calls);
    return () -> {
      Driver.Client client = clients.get();
      return new Driver.Client() {
        @Override
        public long time(int position) {
          return retrying(() -> client.time(position));
        }

        @Override
        public void close() {
          client.close();
        }
      };
    };
  }

  @Override
  public Map<?, ?> sharedState() {
    return driver.sharedState();
  }

  @Override
  public Map<String, Driver.LookUps> cacheLookUps() {
    return driver.cacheLookUps();
  }

  @Override
  public List<String> notes() {
    return driver.notes();
  }
}
