package dev.shardbench.workloads.worker;

import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.reports.run.PathNote;
import dev.shardbench.workloads.experiment.Call;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Opens a subject afresh and sends it each call once, untimed. The responses go into the folder.
 */
public record AnswerJob(Subject subject, List<Call> calls, Path folder) implements Job<Reply[]> {
  @Override
  public Reply[] run(Path file) throws IOException {
    List<Reply> replies = new ArrayList<>();
    try (Responder responder = subject.open()) {
      for (Call call : calls) {
        Responder.Prepared prepared = responder.prepare(call);
        long start = System.nanoTime();
        SearchResult result = prepared.make();
        long nanos = System.nanoTime() - start;
        if (nanos > TimeUnit.MILLISECONDS.toNanos(call.timeoutMillis())) {
          throw CallException.timedOut(call);
        }
        Trace trace = result.trace();
        replies.add(
            new Reply(
                Reply.save(result.response(), folder), nanos, trace.counters(), paths(trace)));
      }
    }
    return replies.toArray(Reply[]::new);
  }

  private static List<PathNote> paths(Trace trace) {
    return trace.paths().stream()
        .map(
            note ->
                new PathNote(
                    note.subject(), note.path(), note.declinedBecause(), where(note.segments())))
        .toList();
  }

  private static String where(long segments) {
    return segments == 0 ? "" : segments + (segments == 1 ? " segment" : " segments");
  }

  @Override
  public Class<Reply[]> resultType() {
    return Reply[].class;
  }

  @Override
  public Duration patience() {
    return patience(calls);
  }

  static Duration patience(List<Call> calls) {
    return Duration.ofSeconds(30).plusMillis(calls.stream().mapToLong(Call::timeoutMillis).sum());
  }
}
