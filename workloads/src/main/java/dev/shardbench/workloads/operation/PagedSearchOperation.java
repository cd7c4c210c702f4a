package dev.shardbench.workloads.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.AnswerList;
import dev.shardbench.workloads.config.ConfigNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A search that follows its scroll or {@code search_after} for some pages. Its reply lists them
 * under {@code pages}.
 */
public final class PagedSearchOperation extends SearchOperation {
  private static final int MAX_PAGES = 1000;
  public static final String SCROLL = "scroll";
  private static final ObjectMapper JSON = new ObjectMapper();

  private final int pages;

  PagedSearchOperation(ConfigNode pages) {
    super(SERVER_KEYS);
    this.pages = (int) pages.whole(1, MAX_PAGES);
  }

  public int pages() {
    return pages;
  }

  @Override
  String bodyText(Call call) {
    return super.bodyText(call) + "\n# for up to " + pages + " pages";
  }

  /** Its time is the sum of the pages' times, which leaves out our reading of each cursor. */
  @Override
  public HttpCall.Reply perform(Call call, HttpCall first, HttpCall.Sender sender) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    ObjectNode cursor = JSON.createObjectNode();
    long nanos = 0;
    try {
      HttpCall next = first;
      for (int page = 0; page < pages; page++) {
        HttpCall.Reply reply = sender.send(next);
        nanos += reply.nanos();
        all.writeBytes((page == 0 ? "{\"pages\":[" : ",").getBytes(UTF_8));
        all.writeBytes(reply.body());
        JsonNode response = JSON.readTree(reply.body());
        if (response.has("_scroll_id")) {
          cursor.set("scroll_id", response.get("_scroll_id"));
        }
        if (response.at("/hits/hits").size() < Math.max(1, size(call))) {
          break;
        }
        if (cursor.isEmpty()) {
          next = encode(after(call, response));
        } else {
          JsonNode scroll = cursor.deepCopy().put(SCROLL, call.options().get(SCROLL));
          next = HttpCall.post(HttpCall.SCROLL_PATH, scroll);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (!cursor.isEmpty()) {
        sender.release(
            new HttpCall("DELETE", HttpCall.SCROLL_PATH, cursor.toString().getBytes(UTF_8)));
      }
    }
    all.writeBytes("]}".getBytes(UTF_8));
    return new HttpCall.Reply(all.toByteArray(), nanos);
  }

  private static int size(Call call) {
    return Integer.parseInt(
        call.options().getOrDefault("size", Integer.toString(call.body().path("size").asInt(10))));
  }

  private static Call after(Call call, JsonNode page) {
    JsonNode hits = page.at("/hits/hits");
    ObjectNode body = call.body().<ObjectNode>deepCopy().without("from");
    return call.withBody(body.set("search_after", hits.path(hits.size() - 1).path("sort")));
  }

  /**
   * A scroll skips nothing, so it is one list. After a tie, {@code search_after} skips, so each
   * page stands alone.
   */
  @Override
  public Answer answer(Call call, Replies replies) {
    JsonNode responses = replies.to(call).path("pages");
    Map<String, String> options = new TreeMap<>(call.options());
    boolean scrolled = options.remove(SCROLL) != null;
    Call search = call.withOptions(options).as(SearchOperation.INSTANCE, call.body());
    if (scrolled) {
      JsonNode whole = responses.get(0).deepCopy();
      ArrayNode hits = whole.withArray("/hits/hits");
      responses.valueStream().skip(1).forEach(page -> page.at("/hits/hits").forEach(hits::add));
      JsonNode body = call.body().<ObjectNode>deepCopy().put("size", (long) size(call) * pages);
      return SearchOperation.answer(search.withBody(body), whole, replies);
    }
    List<Answer> answers = new ArrayList<>();
    for (JsonNode page : responses) {
      answers.add(SearchOperation.answer(search, page, replies));
      search = after(search, page);
    }
    return new AnswerList(call.body(), "pages", answers);
  }

  @Override
  public List<String> followUps(boolean ownData, int values) {
    String more = "or POST /_search/scroll: up to " + (pages - 1) + " more for each call";
    List<String> calls = new ArrayList<>(super.followUps(ownData, values * pages));
    calls.add(0, more + ", and DELETE /_search/scroll: 1 after a scroll");
    return calls;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PagedSearchOperation paged && paged.pages == pages;
  }

  @Override
  public int hashCode() {
    return pages;
  }
}
