package dev.shardbench.workloads.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.reports.run.Problem;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A worker process. It reads the path of a job file from each line of its input, and repeats the
 * line once the result or the problem lies beside the job. It ends with its input.
 */
public final class WorkerMain {
  private WorkerMain() {}

  public static void main(String[] arguments) throws IOException {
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

  private static void serve(String line, OutputStream output) {
    Path file = Path.of(line);
    try {
      try {
        JobFiles.JSON.writeValue(JobFiles.result(file).toFile(), JobFiles.read(file).run(file));
      } catch (IOException | RuntimeException | Error e) {
        JobFiles.JSON.writeValue(JobFiles.problem(file).toFile(), problem(e));
      } finally {
        output.write((line + "\n").getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
    return new Problem(Problem.Kind.FAILED, Messages.of(thrown), "");
  }
}
