package dev.shardbench.workloads.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.engine.trace.PathDecision;
import dev.shardbench.reports.run.PathNote;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Subject;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The worker's side. It reads the path of a job file from each line of its input, and repeats the
 * line once the result lies beside the job. It ends with its input.
 */
public final class WorkerLoop {
  private final ObjectMapper json;
  private final List<Class<? extends Subject>> subjects;
  private Subject.@Nullable Opened opened;
  private int session;

  public WorkerLoop(List<Class<? extends Subject>> subjects) {
    json = Wire.mapper(subjects);
    this.subjects = subjects;
  }

  public void run() throws IOException {
    // Jobs run apart from the reading, so that a run that was killed is noticed in mid-job.
    ExecutorService jobs = Executors.newSingleThreadExecutor();
    try (BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        OutputStream output = new FileOutputStream(FileDescriptor.out)) {
      input.lines().forEach(line -> jobs.execute(() -> serve(line, output)));
    } finally {
      jobs.shutdownNow();
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }
  }

  private void serve(String line, OutputStream output) {
    Path file = Path.of(line);
    File result = file.resolveSibling(Wire.RESULT).toFile();
    try {
      try {
        json.writeValue(result, perform(json.readValue(file.toFile(), Wire.Job.class), file));
      } catch (IOException | RuntimeException | Error e) {
        json.writeValue(result, Wire.Result.of(problem(e)));
      } finally {
        output.write((line + "\n").getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Wire.Result perform(Wire.Job job, Path file) throws IOException {
    Subject.Opened earlier = opened;
    if (earlier != null && (job.session() != session || job.calls().isEmpty())) {
      opened = null;
      earlier.resources().close();
    }
    if (job.fork() != null) {
      return JmhFork.run(job.fork(), subjects, file);
    }
    if (job.calls().isEmpty()) {
      return Wire.Result.of(null);
    }
    session = job.session();
    opened = opened == null ? requireNonNull(job.subject()).open() : opened;
    Subject.Input call = job.calls().get(0);
    Subject.Prepared prepared = opened.prepare().apply(call);
    for (int attempt = 1; ; attempt++) {
      try {
        return answer(call, prepared, file);
      } catch (SourceException e) {
        // A join starts again from its first call, since a scroll's next page cannot be repeated.
        if (!(e.getCause() instanceof ServerException reply
            && Gateway.awaitRetry(reply.status(), attempt))) {
          throw e;
        }
      }
    }
  }

  private static Wire.Result answer(Subject.Input call, Subject.Prepared prepared, Path file)
      throws IOException {
    long start = System.nanoTime();
    SearchResult result = prepared.make();
    long nanos = System.nanoTime() - start;
    if (nanos > TimeUnit.MILLISECONDS.toNanos(call.timeoutMillis())) {
      throw CallException.timedOut(call.timeoutMillis());
    }
    Files.write(file.resolveSibling(Wire.RESPONSE), result.response());
    List<PathNote> paths = new ArrayList<>();
    for (PathDecision note : result.trace().paths()) {
      long segments = note.segments();
      String where = segments == 0 ? "" : segments + (segments == 1 ? " segment" : " segments");
      paths.add(new PathNote(note.subject(), note.path(), note.declinedBecause(), where));
    }
    return new Wire.Result(null, nanos, result.trace().counters(), paths);
  }

  static Problem problem(Throwable thrown) {
    if (thrown instanceof CallException call) {
      return call.problem();
    }
    if (thrown instanceof LimitExceededException) {
      return new Problem(Problem.Kind.REFUSED, String.valueOf(thrown.getMessage()));
    }
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        return new Problem(
            Problem.Kind.FAILED,
            "out of memory in a heap of about " + megabytes + " MB. Raise the variant's 'heap'");
      }
    }
    String trace = Messages.internalTrace(thrown).orElse(null);
    Problem.Kind kind = trace == null ? Problem.Kind.FAILED : Problem.Kind.INTERNAL;
    return new Problem(kind, Messages.of(thrown), "", trace);
  }
}
