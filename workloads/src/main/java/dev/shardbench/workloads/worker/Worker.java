package dev.shardbench.workloads.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.source.DuckDb;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A run's handle on a worker process, which starts at the first job and stops with the scratch. */
public final class Worker {
  private final Scratch scratch;
  private final String classPath;
  private final long heapBytes;
  private final Map<String, String> secrets;
  private final Path folder;
  private final Path libraries;
  private boolean unpacked;
  private @Nullable Process process;

  /**
   * Starts nothing yet.
   *
   * @param build the folder of the Shardbench that works; null for this one
   * @param secrets become the environment of the worker and its forks
   */
  public Worker(
      Scratch scratch, @Nullable Path build, long heapBytes, Map<String, String> secrets) {
    this.classPath =
        build == null
            ? System.getProperty("java.class.path")
            : build.toAbsolutePath().resolve("lib") + File.separator + "*";
    this.scratch = scratch;
    this.heapBytes = heapBytes;
    this.secrets = secrets;
    this.folder = scratch.newFolder("worker");
    this.libraries = scratch.newFolder("libraries");
  }

  /** Equal for workers of one build. */
  public String classPath() {
    return classPath;
  }

  public long heapBytes() {
    return heapBytes;
  }

  /** Waits for the job's result, or throws a {@link CallException}. */
  public <R> R run(Job<R> job) {
    if (job instanceof ForkJob && !unpacked) {
      DuckDb.unpackLibrary(libraries);
      unpacked = true;
    }
    Path file = folder.resolve("job.json");
    try {
      Files.deleteIfExists(JobFiles.result(file));
      Files.deleteIfExists(JobFiles.problem(file));
      JobFiles.write(job, file);
      await(file, job.patience());
      if (Files.exists(JobFiles.problem(file))) {
        Problem problem = JobFiles.JSON.readValue(JobFiles.problem(file).toFile(), Problem.class);
        throw new CallException(problem);
      }
      return JobFiles.JSON.readValue(JobFiles.result(file).toFile(), job.resultType());
    } catch (IOException e) {
      throw CallException.failed("the worker process failed: " + Messages.of(e));
    }
  }

  private void await(Path file, Duration patience) throws IOException {
    Process worker = process != null && process.isAlive() ? process : start();
    process = worker;
    worker.outputWriter(UTF_8).append(file.toString()).append('\n').flush();
    List<String> said = new CopyOnWriteArrayList<>();
    Boolean done =
        CompletableFuture.supplyAsync(() -> readUntil(worker, file.toString(), said))
            .completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    if (done == null) {
      Scratch.stop(worker);
      throw CallException.failed("no answer within the timeout, so the worker was stopped");
    }
    if (!done) {
      int status = worker.onExit().join().exitValue();
      throw new IOException(
          ("it " + Messages.ending(status) + ". " + String.join(" ", said)).strip());
    }
  }

  /** Keeps the first few other lines, since they tell why a JVM would not start. */
  private static boolean readUntil(Process worker, String wanted, List<String> said) {
    try {
      BufferedReader output = worker.inputReader(UTF_8);
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.equals(wanted)) {
          return true;
        }
        if (said.size() < 3) {
          said.add(line);
        }
      }
    } catch (IOException stopped) {
      return false;
    }
    return false;
  }

  private Process start() throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                Scratch.JAVA,
                "-Xmx" + heapBytes,
                "-XX:+UseParallelGC",
                // Compiling Lucene's indexing with less inlining leaves the load more of the cores.
                "-XX:FreqInlineSize=80",
                "-XX:InlineSmallCode=600",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                libraries + File.pathSeparator + classPath,
                WorkerMain.class.getName())
            .redirectErrorStream(true);
    builder.environment().putAll(secrets);
    return scratch.start(builder);
  }
}
