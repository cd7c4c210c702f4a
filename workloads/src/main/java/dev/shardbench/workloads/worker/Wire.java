package dev.shardbench.workloads.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.shardbench.reports.run.PathNote;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.targets.Subject;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run and its workers say to each other, as JSON files that hold no secrets. The worker may
 * be of another build, so unknown keys are ignored and missing ones are empty. The number in {@link
 * #FORMAT_RESOURCE} is raised when such a worker could misread a job or the prepared data.
 */
public final class Wire {
  static final String FORMAT_RESOURCE = "shardbench-worker-format";
  static final String JOB = "job.json";
  static final String RESULT = "result.json";
  static final String RESPONSE = "response";

  /**
   * Makes one untimed call or, with no calls, closes the subject. A fork is handed its calls as a
   * job too.
   *
   * @param session the subject stays open between jobs with one number
   */
  public record Job(
      @Nullable Subject subject,
      int session,
      List<Subject.Input> calls,
      @Nullable ForkOptions fork) {}

  /**
   * In place of a subject: starts a fork, which connects to this port on loopback. The job ends
   * when the connection does.
   *
   * @param token what the fork says first, so that no other process can pass for it
   */
  public record ForkOptions(long heapBytes, long maxHeapBytes, int port, String token) {}

  /** What came of a job. An untimed call's response is in a file of its own. */
  public record Result(
      @Nullable Problem problem, long nanos, Map<String, Long> counters, List<PathNote> paths) {
    static Result of(@Nullable Problem problem) {
      return new Result(problem, 0, Map.of(), List.of());
    }
  }

  /**
   * To a fork: a client's number and a {@link Job}, whose calls the client then stands for. The
   * reply to every message starts with a {@link Problem}, which is empty if there is none.
   */
  static final int PREPARE = 1;

  /**
   * To a fork: a client's number and the positions of the calls to make. The reply has each call's
   * nanoseconds, the bytes allocated, the compilers' milliseconds so far and the last call's
   * phases. These are binary, since parsing would keep the fork's compiler busy.
   */
  static final int TIME = 2;

  private Wire() {}

  static void writeBlock(DataOutputStream output, byte[] bytes) throws IOException {
    output.writeInt(bytes.length);
    output.write(bytes);
  }

  static byte[] readBlock(DataInputStream input) throws IOException {
    byte[] bytes = new byte[input.readInt()];
    input.readFully(bytes);
    return bytes;
  }

  /** Numbers in requests keep their spelling. */
  public static ObjectMapper mapper(Collection<? extends Class<?>> subjects) {
    JsonSetter.Value nullAsEmpty = JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY);
    return JsonMapper.builder()
        .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
        .withConfigOverride(List.class, list -> list.setSetterInfo(nullAsEmpty))
        .withConfigOverride(Map.class, map -> map.setSetterInfo(nullAsEmpty))
        .registerSubtypes(List.<Class<?>>copyOf(subjects))
        .build();
  }

  /** Refuses a folder that is no build of Shardbench, or whose workers have another format. */
  public static void requireSameFormat(Path build) throws IOException {
    File lib = build.resolve("lib").toFile();
    File[] jars = lib.listFiles((folder, name) -> name.startsWith("shardbench-workloads-"));
    if (jars == null || jars.length == 0) {
      throw new IOException(
          build + " is not a build of Shardbench: it has no lib/shardbench-workloads-VERSION.jar");
    }
    try (URLClassLoader other = new URLClassLoader(new URL[] {jars[0].toURI().toURL()}, null)) {
      int theirs = format(other);
      int ours = format(Wire.class.getClassLoader());
      if (theirs != ours) {
        String fault = build + " is too " + (theirs < ours ? "old" : "new") + " for --base-home";
        String formats =
            "its workers have format " + theirs + ", and this Shardbench's have format " + ours;
        throw new IOException(
            fault + ": " + formats + ". Use a build with the same format as the base");
      }
    }
  }

  /** The first format had no such resource. */
  private static int format(ClassLoader build) throws IOException {
    try (InputStream number = build.getResourceAsStream(FORMAT_RESOURCE)) {
      return number == null
          ? 1
          : Integer.parseInt(new String(number.readAllBytes(), UTF_8).strip());
    }
  }
}
