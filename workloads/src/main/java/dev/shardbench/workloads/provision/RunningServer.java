package dev.shardbench.workloads.provision;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A server that we started, as a process or in a container. Its log explains its failures. */
public abstract sealed class RunningServer permits ServerProcess, Container {
  /** The environment variable that says how long a start may take. */
  public static final String START_TIMEOUT = "SHARDBENCH_START_TIMEOUT";

  private static final Pattern ERROR_LINE =
      Pattern.compile("ERROR|FATAL|Error|Exception|error:|Could not|Invalid|denied|requires");
  private static final int MAX_LINES_SHOWN = 6;
  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
  private static final int MAX_EXIT_POLLS = 10;

  final String name;

  RunningServer(String name) {
    this.name = name;
  }

  /** Empty while it runs. */
  abstract OptionalInt exitStatus();

  abstract String log() throws IOException;

  /** Of the processes that it has now, as far as this machine shows them. */
  public abstract ProcessTimes times();

  /** Ends the server and keeps its files. */
  public abstract void stop();

  /** The same with no time for it to finish anything. */
  public abstract void kill();

  /** Says how the server ended, if it has. */
  public Optional<String> exit() {
    return exitStatus().stream()
        .mapToObj(status -> name + " ended with status " + status + ". " + logExcerpt())
        .findFirst();
  }

  /** Polls {@code ready}, and fails with the cause from the log if the server ends or is late. */
  public void awaitReady(Duration timeout, BooleanSupplier ready) {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (!ready.getAsBoolean()) {
      requireRunning();
      if (System.nanoTime() > deadline) {
        String late = name + " was not ready after " + timeout.toSeconds() + " s. ";
        String advice = "To wait longer, set " + START_TIMEOUT + " to a time such as 10m. ";
        throw new ServerException(late + advice + logExcerpt());
      }
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
  }

  /** For a server that is starting. */
  public void requireRunning() {
    if (exitStatus().isPresent()) {
      throw new ServerException(name + " could not start. " + logExcerpt());
    }
  }

  /** Says how the server ended, if it has ended or does so within a moment. */
  public Optional<String> awaitExit() {
    for (int poll = 0; poll < MAX_EXIT_POLLS; poll++) {
      Optional<String> exit = exit();
      if (exit.isPresent()) {
        return exit;
      }
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
    return Optional.empty();
  }

  String logExcerpt() {
    List<String> lines;
    try {
      lines =
          log()
              .lines()
              .filter(line -> !line.isBlank() && !line.stripLeading().startsWith("at "))
              .toList();
    } catch (IOException e) {
      return "Its log cannot be read.";
    }
    List<String> errors = lines.stream().filter(ERROR_LINE.asPredicate()).distinct().toList();
    List<String> shown = errors.isEmpty() ? lines : errors;
    return shown.stream()
        .skip(Math.max(0, shown.size() - MAX_LINES_SHOWN))
        .map(line -> "\n  " + line.substring(0, Math.min(line.length(), 400)))
        .collect(Collectors.joining("", "Its log says:", ""));
  }
}
