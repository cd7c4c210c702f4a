package dev.shardbench.workloads.worker;

import dev.shardbench.engine.SearchResult;
import dev.shardbench.workloads.experiment.Call;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Function;

/**
 * An open {@link Subject}.
 *
 * @param preparer turns a call into bytes at once, so that what it returns does only the timed work
 */
public record Responder(Function<Call, Prepared> preparer, Closeable resources)
    implements Closeable {
  /** A call that is ready to be made, any number of times. */
  public interface Prepared {
    SearchResult make() throws IOException;
  }

  Prepared prepare(Call call) {
    return preparer.apply(call);
  }

  @Override
  public void close() throws IOException {
    resources.close();
  }
}
