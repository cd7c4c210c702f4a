package dev.shardbench.workloads.target;

import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.worker.Reply;
import java.nio.file.Path;
import java.util.List;

/** Where one variant's calls for one request go. Failures are {@link CallException}s. */
public sealed interface Endpoint permits ForkedEndpoint, HttpEndpoint {
  /**
   * Sends each call once, untimed, and saves the responses in the folder.
   *
   * @param profiled how many of the first calls a server is sent again, to tell how it answers
   */
  List<Reply> answer(List<Call> calls, int profiled, Path folder);

  /** What a reader of its times should know. */
  List<String> notes();

  /** This endpoint with a planted slowdown of that share. */
  Endpoint slowedBy(double share);
}
