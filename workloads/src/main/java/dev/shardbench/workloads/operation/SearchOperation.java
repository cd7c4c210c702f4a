package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.answers.SearchAnswer;
import dev.shardbench.workloads.config.ConfigNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A search, which may hold joins. */
public sealed class SearchOperation extends Operation permits PagedSearchOperation {
  public static final Operation INSTANCE =
      new SearchOperation(
          Stream.concat(Stream.of(SERVER_KEYS), Stream.of("pages")).toArray(String[]::new));

  private static final Pattern NOW_IN_TEXT = Pattern.compile("([\\[{<>=]|TO )now\\b");

  SearchOperation(String... keys) {
    super("_search", keys);
  }

  @Override
  public Call read(RequestKeys keys) {
    ConfigNode pages = keys.get("pages");
    Operation operation = pages.or(INSTANCE, PagedSearchOperation::new);
    Call call = keys.indexCall(operation, SearchParameters::moveToBody);
    boolean scrolls = call.options().containsKey(PagedSearchOperation.SCROLL);
    if (call.body().has("pit")) {
      throw keys.mistake(
          "a point in time does not last. Remove 'pit', and set 'pages' to follow search_after");
    }
    if (scrolls && !pages.isPresent()) {
      throw keys.mistake("a search with 'scroll' needs 'pages'");
    }
    if (pages.isPresent() && !scrolls && !call.body().has("sort")) {
      throw pages.mistake("'pages' needs a 'sort' in the body, or 'params: {scroll: 1m}'");
    }
    return call;
  }

  static boolean hasNowInText(JsonNode body) {
    return body.findValues("query_string").stream()
        .anyMatch(clause -> NOW_IN_TEXT.matcher(clause.path("query").asText()).find());
  }

  @Override
  public List<Call> searches(Call call) {
    return List.of(call);
  }

  @Override
  public Optional<Call> withoutRequestCache(Call call) {
    Map<String, String> options = new TreeMap<>(call.options());
    options.putIfAbsent("request_cache", "false");
    return Optional.of(call.withOptions(options));
  }

  @Override
  public Optional<Problem> failure(byte[] reply) {
    return Completeness.failure(reply);
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    return answer(call, replies.to(call), replies);
  }

  /** For a search whose response came as a part of another call's reply. */
  static Answer answer(Call call, JsonNode response, Replies replies) {
    return SearchAnswer.complete(
        call.body(),
        response,
        replies.ownData(),
        (body, purpose) -> replies.followUp(call.withBody(body), purpose),
        replies::note);
  }

  @Override
  public List<String> followUps(boolean ownData, int values) {
    List<String> calls = new ArrayList<>();
    calls.add("with track_total_hits: up to " + values + ", where a total is not exact");
    calls.add("with profile: " + (ownData ? "up to " + (values + 10) : "1") + ", on a server");
    String forTopHits = "for top_hits, up to " + SearchAnswer.MAX_LOOK_UPS + " times as many";
    calls.add("narrowed to some ids: about " + values + " where a tie is cut; " + forTopHits);
    calls.add("with other percents: up to " + 2 * values + ", where percentiles are far apart");
    if (ownData) {
      String size = String.format(Locale.ROOT, "%,d", SearchAnswer.MAX_SHARD_SIZE);
      calls.add(
          "with a shard_size of " + size + ": up to " + values + ", where terms are truncated");
    }
    return calls;
  }
}
