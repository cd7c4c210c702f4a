package dev.shardbench.workloads.operation;

import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.answers.SearchAnswer;
import dev.shardbench.workloads.config.ConfigNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A search, which may hold joins. */
public final class SearchOperation extends Operation {
  public static final Operation INSTANCE = new SearchOperation();

  private static final Pattern NOW_IN_TEXT = Pattern.compile("([\\[{<>=]|TO )now\\b");

  private SearchOperation() {
    super("_search", "body", "index", Call.ROUTING, "preference", "params");
  }

  @Override
  public Call read(RequestKeys keys) {
    ConfigNode body = keys.get("body").inlineOrFile();
    if (keys.pinsNow()
        && body.value().findValues("query_string").stream()
            .anyMatch(clause -> NOW_IN_TEXT.matcher(clause.path("query").asText()).find())) {
      throw body.mistake("'now' cannot be pinned inside a query_string. Use a range query");
    }
    return keys.indexCall(this, body.object());
  }

  @Override
  public Optional<Problem> failure(byte[] reply) {
    return Completeness.failure(reply);
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    return SearchAnswer.complete(
        call.body(),
        replies.to(call),
        replies.ownData(),
        (body, purpose) -> replies.followUp(call.withBody(body), purpose),
        replies::note);
  }

  @Override
  public List<String> followUps(boolean ownData, int values) {
    List<String> calls = new ArrayList<>();
    calls.add("with track_total_hits: up to " + values + ", where a total is not exact");
    calls.add("with profile: " + (ownData ? "up to " + values : "1") + ", on a server");
    calls.add(
        "narrowed to some ids: about "
            + values
            + " where a tie is cut; for top_hits, up to "
            + SearchAnswer.MAX_LOOK_UPS
            + " times as many");
    calls.add("with other percents: up to " + 2 * values + ", where percentiles are far apart");
    if (ownData) {
      calls.add(
          String.format(
              Locale.ROOT,
              "with a shard_size of %,d: up to %d, where terms are truncated",
              SearchAnswer.MAX_SHARD_SIZE,
              values));
    }
    return calls;
  }
}
