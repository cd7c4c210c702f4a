package dev.shardbench.workloads.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.ProcessTimes;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.source.DuckDb;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Jvm;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Subject;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's handle on a worker process, which starts at the first job and stops with the scratch. */
public final class Worker implements Jvm {
  /** Every build with our wire format has this class. */
  private static final String MAIN = "dev.shardbench.workloads.targets.registry.WorkerMain";

  private static final ObjectMapper JSON = Wire.mapper(List.of());

  /** These tasks block for long, so a pool could run out of threads. */
  private static final Executor OWN_THREAD =
      task -> {
        Thread thread = new Thread(task, "worker");
        thread.setDaemon(true);
        thread.start();
      };

  private final Scratch scratch;
  private final String classPath;
  private final long heapBytes;
  private final Map<String, String> secrets;
  private final Path folder;
  private final Path libraries;
  private final Fork fork;
  private boolean unpacked;
  private int sessions;
  private volatile @Nullable Process process;
  private ProcessTimes times = new ProcessTimes(List.of());

  private Worker(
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
    this.fork = new Fork(this, heapBytes);
  }

  /**
   * The one worker of this build and heap. Nothing is started yet.
   *
   * @param build the folder of the Shardbench that works; null for this one
   * @param logins by source or cluster. Their secrets become the environment of the worker and its
   *     forks
   * @param apart variants that differ in these get different workers
   */
  public static Worker of(
      Resources resources,
      @Nullable Path build,
      long heapBytes,
      Map<String, Login> logins,
      Object... apart) {
    Map<String, String> secrets = new HashMap<>();
    logins.forEach(
        (name, login) ->
            Optional.ofNullable(login.secret())
                .ifPresent(secret -> secrets.put(Subject.passwordVariable(name), secret)));
    Supplier<Worker> maker =
        () -> {
          Worker worker = new Worker(resources.scratch(), build, heapBytes, secrets);
          resources.onClose(worker.fork::restart);
          return worker;
        };
    return resources.shared(Worker.class, maker, build, heapBytes, secrets, List.of(apart));
  }

  Fork fork() {
    return fork;
  }

  int newSession() {
    return ++sessions;
  }

  /**
   * Has the subject do a job that is no request, such as loading an index, and reads its response.
   */
  public <T> T perform(Subject subject, Class<T> responseType) {
    Subject.Input nothing =
        new Subject.Input(List.of(), Map.of(), NullNode.instance, Duration.ofDays(1).toMillis(), 0);
    run(new Wire.Job(subject, newSession(), List.of(nothing), null));
    try {
      return JSON.readValue(response(), responseType);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Waits for the job's result, or throws a {@link CallException}. It ends the fork, if one is up.
   */
  Wire.Result run(Wire.Job job) {
    fork.restart();
    long millis = 30_000 + job.calls().stream().mapToLong(Subject.Input::timeoutMillis).sum();
    return run(job, Duration.ofMillis(millis));
  }

  /** The job lasts as long as the fork. */
  CompletableFuture<?> startFork(Wire.ForkOptions options) {
    if (!unpacked) {
      DuckDb.unpackLibrary(libraries);
      unpacked = true;
    }
    Wire.Job job = new Wire.Job(null, newSession(), List.of(), options);
    return CompletableFuture.runAsync(() -> run(job, Duration.ofDays(365)), OWN_THREAD);
  }

  /** The next job starts another process. */
  @Override
  public void restart() {
    stop();
  }

  @Override
  public OptionalLong compileNanos() {
    return times.compileNanos();
  }

  @Override
  public List<ProcessHandle> processes() {
    return Stream.ofNullable(process).map(Process::toHandle).toList();
  }

  List<ProcessHandle> descendants() {
    return Stream.ofNullable(process).flatMap(Process::descendants).toList();
  }

  void stop() {
    Optional.ofNullable(process).ifPresent(Scratch::stop);
  }

  private Wire.Result run(Wire.Job job, Duration timeout) {
    try {
      Files.deleteIfExists(folder.resolve(Wire.RESULT));
      JSON.writeValue(folder.resolve(Wire.JOB).toFile(), job);
      await(folder.resolve(Wire.JOB), timeout);
      Wire.Result result = JSON.readValue(folder.resolve(Wire.RESULT).toFile(), Wire.Result.class);
      if (result.problem() != null) {
        throw new CallException(result.problem());
      }
      return result;
    } catch (IOException e) {
      throw CallException.failed("the worker process failed: " + Messages.of(e));
    }
  }

  /** That of the last untimed call. */
  byte[] response() {
    try {
      return Files.readAllBytes(folder.resolve(Wire.RESPONSE));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isRunning() {
    return process != null && process.isAlive();
  }

  private void await(Path file, Duration timeout) throws IOException {
    Process worker = process != null && process.isAlive() ? process : start();
    process = worker;
    try {
      worker.outputWriter(UTF_8).append(file.toString()).append('\n').flush();
    } catch (IOException ended) {
      // Its status, read below, says more than a broken pipe.
    }
    List<String> said = new CopyOnWriteArrayList<>();
    Boolean done =
        CompletableFuture.supplyAsync(() -> readUntil(worker, file.toString(), said), OWN_THREAD)
            .completeOnTimeout(null, timeout.toMillis(), TimeUnit.MILLISECONDS)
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
                MAIN)
            .redirectErrorStream(true);
    builder.environment().putAll(secrets);
    Process started = scratch.start(builder);
    times = new ProcessTimes(List.of(started.toHandle()));
    return started;
  }
}
