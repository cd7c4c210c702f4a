package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a command did, run in this JVM. */
record Outcome(int status, String out, String err) {
  /** With every step and the whole tables. */
  static Outcome of(Object... arguments) {
    return onOneScreen(Stream.concat(Stream.of("--verbose"), Stream.of(arguments)).toArray());
  }

  static Outcome onOneScreen(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Shardbench.execute(
            new PrintWriter(out, true),
            new PrintWriter(err, true),
            Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    assertThat(out + "\n" + err).doesNotContain("\tat ", "a fault in Shardbench itself: ");
    return new Outcome(status, out.toString(), err.toString());
  }

  /** Runs the experiment at small scale, with its reports in {@code folder/out}. */
  static Outcome ofRun(Path folder, String experiment) throws IOException {
    Path file = Files.writeString(folder.resolve("experiment.yaml"), experiment);
    return of("run", file, "--quick", "--out", folder.resolve("out"));
  }

  static JsonNode json(Path file) throws IOException {
    return new ObjectMapper().readTree(file.toFile());
  }

  Outcome hasStatus(int expected) {
    assertThat(status).as(out + err).isEqualTo(expected);
    return this;
  }
}
