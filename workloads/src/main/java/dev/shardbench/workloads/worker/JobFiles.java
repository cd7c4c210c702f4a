package dev.shardbench.workloads.worker;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files through which a run and its workers talk. They hold no secrets. */
final class JobFiles {
  /** Raised when a worker of another build could misread a job. */
  private static final int VERSION = 2;

  /** Responses may be of any size, and numbers in requests keep their spelling. */
  static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private JobFiles() {}

  static void write(Job<?> job, Path file) throws IOException {
    Files.writeString(file, VERSION + "\n" + JSON.writeValueAsString(job));
  }

  static Job<?> read(Path file) throws IOException {
    try (JsonParser parser = JSON.createParser(file.toFile())) {
      int version = parser.nextIntValue(0);
      if (version != VERSION) {
        throw new IOException("the job has version " + version + ", this worker " + VERSION);
      }
      parser.nextToken();
      return JSON.readValue(parser, Job.class);
    }
  }

  static Path result(Path job) {
    return job.resolveSibling("result.json");
  }

  static Path problem(Path job) {
    return job.resolveSibling("problem.json");
  }
}
