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
public abstract sealed class RunningServer implements AutoCloseable
    permits ServerProcess, Container {
  private static final Pattern ALARMING =
      Pattern.compile("ERROR|FATAL|Error|Exception|error:|Could not|Invalid|denied|requires");
  private static final int LINES_SHOWN = 6;
  private static final Duration PAUSE = Duration.ofMillis(200);
  private static final int PAUSES_FOR_AN_ENDING = 10;

  final String name;

  RunningServer(String name) {
    this.name = name;
  }

  /** Empty while it runs. */
  abstract OptionalInt exitStatus();

  abstract String log() throws IOException;

  @Override
  public abstract void close();

  /** Polls {@code ready}, and fails with the cause from the log if the server ends or is late. */
  public void awaitReady(Duration patience, BooleanSupplier ready) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!ready.getAsBoolean()) {
      requireRunning();
      if (System.nanoTime() > deadline) {
        throw new ServerException(
            name + " was not ready after " + patience.toSeconds() + " s. " + lastWords());
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  /** For a server that is starting. */
  public void requireRunning() {
    if (exitStatus().isPresent()) {
      throw new ServerException(name + " could not start. " + lastWords());
    }
  }

  /** Says how the server ended, if it has ended or does so within a moment. */
  public Optional<String> ending() {
    for (int pause = 0; pause < PAUSES_FOR_AN_ENDING; pause++) {
      OptionalInt status = exitStatus();
      if (status.isPresent()) {
        return Optional.of(name + " ended with status " + status.getAsInt() + ". " + lastWords());
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    return Optional.empty();
  }

  String lastWords() {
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
    List<String> alarming = lines.stream().filter(ALARMING.asPredicate()).distinct().toList();
    List<String> shown = alarming.isEmpty() ? lines : alarming;
    return shown.stream()
        .skip(Math.max(0, shown.size() - LINES_SHOWN))
        .map(line -> "\n  " + line.substring(0, Math.min(line.length(), 400)))
        .collect(Collectors.joining("", "Its log says:", ""));
  }
}
