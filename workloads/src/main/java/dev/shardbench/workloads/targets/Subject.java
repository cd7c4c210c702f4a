package dev.shardbench.workloads.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.SearchResult;
import java.io.Closeable;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Our own code under test, described so that a worker can open it. It is a record with a {@code
 * JsonTypeName}, and part of the workers' format: another build ignores the components that it
 * lacks.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public interface Subject {
  /**
   * A call as it travels to a worker.
   *
   * @param pages how many to follow a search for; 0 for a plain call
   */
  record Input(
      List<String> indices,
      Map<String, String> options,
      JsonNode body,
      long timeoutMillis,
      int pages) {
    public byte[] bodyBytes() {
      return body.toString().getBytes(UTF_8);
    }
  }

  /** A call that is ready to be made, any number of times. */
  interface Prepared {
    SearchResult make() throws IOException;
  }

  /** {@code prepare} does all that need not be timed. */
  record Opened(Function<Input, Prepared> prepare, Closeable resources) {}

  Opened open() throws IOException;

  /** The environment variable through which a worker gets the password of a source or cluster. */
  static String passwordVariable(String name) {
    return "SHARDBENCH_PASSWORD_" + HexFormat.of().formatHex(name.getBytes(UTF_8));
  }
}
