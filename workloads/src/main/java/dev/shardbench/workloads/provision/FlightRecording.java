package dev.shardbench.workloads.provision;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;

/**
 * Samples the Java stacks of another JVM on this machine, through {@code jcmd} and Flight Recorder.
 */
public final class FlightRecording {
  public static final Duration PERIOD = Duration.ofMillis(2);

  private static final String NAME = "shardbench";
  private static final Pattern TEMPORARY_FOLDER = Pattern.compile("(?m)^java\\.io\\.tmpdir=(.*)$");

  /** Hears of each sample, whose methods start with its thread's first. */
  public interface Listener {
    void sampled(Instant time, List<String> methods);
  }

  private final ProcessHandle process;
  private final Path file;

  /** Throws a {@link ServerException} if the JVM cannot be reached. */
  public FlightRecording(ProcessHandle process) {
    this.process = process;
    // Its own temporary folder is one that its user may write to, and that we remove.
    Matcher folder = TEMPORARY_FOLDER.matcher(command("VM.system_properties"));
    if (!folder.find()) {
      throw new ServerException("jcmd shows no temporary folder");
    }
    file = Path.of(folder.group(1), NAME + ".jfr");
    command("JFR.configure", "stackdepth=512");
    command(
        "JFR.start",
        "name=" + NAME,
        "settings=none",
        "+jdk.ExecutionSample#enabled=true",
        "+jdk.ExecutionSample#period=" + PERIOD.toMillis() + "ms");
  }

  public void stop(Listener listener) {
    command("JFR.stop", "name=" + NAME, "filename=\"" + file + "\"");
    try (RecordingFile events = new RecordingFile(file)) {
      while (events.hasMoreEvents()) {
        RecordedEvent event = events.readEvent();
        if (event.getStackTrace() != null) {
          List<String> methods = new ArrayList<>();
          for (RecordedFrame frame : event.getStackTrace().getFrames()) {
            if (!frame.getMethod().isHidden()) {
              methods.add(name(frame.getMethod()));
            }
          }
          Collections.reverse(methods);
          listener.sampled(event.getStartTime(), methods);
        }
      }
      Files.delete(file);
    } catch (IOException e) {
      throw new ServerException("its recording cannot be read: " + e.getMessage(), e);
    }
  }

  /** Without the package, and without a lambda's number, which differs between versions. */
  private static String name(RecordedMethod method) {
    String type = method.getType().getName();
    return type.substring(type.lastIndexOf('.') + 1)
        + "."
        + method.getName().replaceFirst("^(lambda\\$.*)\\$\\d+$", "$1");
  }

  private String command(String... words) {
    String program = Path.of(Scratch.JAVA).resolveSibling("jcmd").toString();
    List<String> line = new ArrayList<>(List.of(program, Long.toString(process.pid())));
    line.addAll(List.of(words));
    try {
      Process jcmd = new ProcessBuilder(line).redirectErrorStream(true).start();
      String output = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
      if (jcmd.onExit().join().exitValue() != 0) {
        String cause = output.lines().limit(2).collect(Collectors.joining(" "));
        throw new ServerException("jcmd " + words[0] + " failed: " + cause);
      }
      return output;
    } catch (IOException e) {
      throw new ServerException("jcmd cannot be run: " + e.getMessage(), e);
    }
  }
}
