package dev.shardbench.workloads.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.PathNote;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.TermsError;
import dev.shardbench.workloads.worker.Reply;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the untimed calls showed about one request on one variant.
 *
 * @param counters the largest over the calls
 * @param firstCallNanos with nothing cached yet
 */
record Evidence(
    @Nullable Problem problem,
    double emptyShare,
    Map<String, Double> counters,
    List<PathNote> paths,
    double firstCallNanos,
    double medianNanos) {

  static Evidence of(Problem problem) {
    return new Evidence(problem, 0, Map.of(), List.of(), 0, 0);
  }

  /** {@code answers} reads the answer at a position of {@code replies}. */
  static Evidence of(
      List<Reply> replies, IntFunction<Answer> answers, Collection<JsonNode> mappings) {
    Map<String, Double> counters = new TreeMap<>();
    List<TermsError> errors = new ArrayList<>();
    long empty = 0;
    for (int i = 0; i < replies.size(); i++) {
      Reply reply = replies.get(i);
      reply.counters().forEach((name, value) -> counters.merge(name, (double) value, Math::max));
      counters.merge("response_bytes", (double) reply.file().toFile().length(), Math::max);
      Answer answer = answers.apply(i);
      TermsError.of(answer, mappings).ifPresent(errors::add);
      empty += answer.isEmpty() ? 1 : 0;
    }
    Double values = counters.get("values_returned");
    Double distinct = counters.get("distinct_values_returned");
    if (values != null && distinct != null && distinct > 0) {
      counters.put("duplication_factor", values / distinct);
    }
    errors.stream()
        .reduce(TermsError::worst)
        .ifPresent(
            error -> {
              counters.put("terms_true_error", (double) error.largestCountError());
              counters.put("terms_missing_keys", (double) error.missingKeys());
              counters.put("terms_stated_error", (double) error.statedBound());
            });

    long[] nanos = replies.stream().mapToLong(Reply::nanos).sorted().toArray();
    return new Evidence(
        null,
        (double) empty / replies.size(),
        counters,
        distinctPaths(replies),
        (double) replies.get(0).nanos(),
        (double) nanos[nanos.length / 2]);
  }

  Evidence with(Problem other) {
    return new Evidence(other, emptyShare, counters, paths, firstCallNanos, medianNanos);
  }

  /** Each way that some call went, with the place of the first call that went that way. */
  private static List<PathNote> distinctPaths(List<Reply> replies) {
    Map<PathNote, PathNote> first = new LinkedHashMap<>();
    for (Reply reply : replies) {
      for (PathNote note : reply.paths()) {
        first.putIfAbsent(new PathNote(note.subject(), note.path(), note.declined(), ""), note);
      }
    }
    return List.copyOf(first.values());
  }
}
