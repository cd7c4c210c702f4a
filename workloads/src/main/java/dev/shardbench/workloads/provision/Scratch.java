package dev.shardbench.workloads.provision;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * A private temporary folder and the processes that work in it. Both are removed when it is closed,
 * when the JVM exits, and when the JVM is killed outright.
 */
public final class Scratch implements AutoCloseable {
  /**
   * Waits for this JVM to close its end of the pipe, by choice or by dying. After a kill, a server
   * may write for a while as it stops, so the folder is removed again until it no longer reappears.
   */
  private static final String CLEANUP_SCRIPT =
      """
      trap '' INT TERM HUP
      read _
      for _ in 1 2 3 4 5 6 7 8 9 10; do [ -e "$1" ] || exit 0; rm -rf -- "$1"; sleep 3; done
      """;

  /** Starts a JVM like this one. */
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);

  private final Path path;
  private final Process cleaner;
  private final Thread hook = new Thread(this::remove);
  private final List<Process> processes = new ArrayList<>();
  private final Deque<Container> containers = new ArrayDeque<>();
  private int folders;
  private boolean removed;

  private Scratch(Path path) throws IOException {
    this.path = path;
    this.cleaner =
        new ProcessBuilder("sh", "-c", CLEANUP_SCRIPT, "cleaner", path.toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectErrorStream(true)
            .start();
  }

  public static Scratch create(String purpose) {
    return create(Path.of(System.getProperty("java.io.tmpdir")), purpose);
  }

  public static Scratch create(Path parent, String purpose) {
    try {
      Scratch scratch =
          new Scratch(Files.createTempDirectory(parent, "shardbench-" + purpose + "-"));
      Runtime.getRuntime().addShutdownHook(scratch.hook);
      return scratch;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot make a temporary folder", e);
    }
  }

  public Path path() {
    return path;
  }

  /** Makes a new empty folder inside this one. */
  public synchronized Path newFolder(String purpose) {
    try {
      return Files.createDirectory(path.resolve(purpose + "-" + ++folders));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot make a temporary folder", e);
    }
  }

  /** Removes all that a folder holds. */
  public static void empty(Path folder) {
    try {
      delete(folder);
      Files.createDirectory(folder);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot empty " + folder, e);
    }
  }

  private static void delete(Path folder) throws IOException {
    new ProcessBuilder("rm", "-rf", "--", folder.toString()).start().onExit().join();
  }

  /** Starts a process that is stopped before the folder is removed. */
  public synchronized Process start(ProcessBuilder builder) throws IOException {
    if (removed) {
      throw new IOException("the run is stopping");
    }
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  /** Starts a container that is removed before the folder is. */
  synchronized Container register(Supplier<Container> starter) {
    if (removed) {
      throw new ServerException("the run is stopping");
    }
    Container container = starter.get();
    containers.push(container);
    return container;
  }

  /** Asks a process to stop, then kills what is left of it and its children. */
  public static void stop(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroy();
    long millis = STOP_TIMEOUT.toMillis();
    process.onExit().completeOnTimeout(process, millis, TimeUnit.MILLISECONDS).join();
    children.forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    remove();
    if (!isJvmStopping()) {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }

  /** True after Ctrl-C or a request to terminate, when failures are only its consequences. */
  public static boolean isJvmStopping() {
    try {
      Runtime.getRuntime().removeShutdownHook(new Thread());
      return false;
    } catch (IllegalStateException stopping) {
      return true;
    }
  }

  private synchronized void remove() {
    if (removed) {
      return;
    }
    removed = true;
    processes.forEach(Scratch::stop);
    containers.forEach(Container::remove);
    try {
      delete(path);
      cleaner.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot remove " + path, e);
    }
  }
}
