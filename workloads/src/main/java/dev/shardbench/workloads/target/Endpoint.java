package dev.shardbench.workloads.target;

import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.worker.Reply;
import java.util.List;

/** Where one variant's calls for one request go. Failures are {@link CallException}s. */
public sealed interface Endpoint permits ForkedEndpoint, HttpEndpoint {
  /** Sends each call once, untimed. */
  List<byte[]> answer(List<Call> calls);

  /** Sends each call untimed, and finds out how it was answered. */
  List<Reply> explain(List<Call> calls);

  /** What a reader of its times should know. */
  List<String> notes();

  /** This endpoint with a planted slowdown of that share. */
  Endpoint slowedBy(double share);
}
