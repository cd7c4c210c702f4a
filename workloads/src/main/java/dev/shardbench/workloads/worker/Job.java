package dev.shardbench.workloads.worker;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** What a worker can be asked to do. {@code R} is what it hands back. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
  @JsonSubTypes.Type(LoadJob.class),
  @JsonSubTypes.Type(AnswerJob.class),
  @JsonSubTypes.Type(ForkJob.class)
})
public sealed interface Job<R> permits LoadJob, AnswerJob, ForkJob {
  /** Runs in the worker. {@code file} holds this job, and files named after it are free to use. */
  R run(Path file) throws IOException;

  Class<R> resultType();

  /** After this long the worker is taken to hang. */
  Duration patience();
}
