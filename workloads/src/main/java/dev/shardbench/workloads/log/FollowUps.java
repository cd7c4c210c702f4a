package dev.shardbench.workloads.log;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.log.LoggedCall.Skipped;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Passes on a log's searches without those that only continue another. */
final class FollowUps {
  private static final long MAX_PAGE_PAUSE_MILLIS = 60_000;
  private static final int MAX_SCROLLS = 1000;

  /** Of fewer, it says too little that they end with the hits. */
  private static final int MIN_TELLING_PAGES = 3;

  /** The server spells these out in the search for a collapsed group, and clients do not. */
  private static final List<String> KEYS_OF_INNER_HITS =
      List.of("from", "size", "version", "seq_no_primary_term", "explain");

  /** Equal searches in a row, which is how a shard logs the pages of a scroll. */
  private static final class Repeats {
    final LoggedCall call;
    final long pages;
    final List<Long> starts = new ArrayList<>();
    long end;
    int count;

    Repeats(LoggedCall call, long pages) {
      this.call = call;
      this.pages = pages;
    }
  }

  private record Key(LoggedCall call, long hits) {}

  private final LoggedCall.Sink sink;

  /** The one that was last repeated longest ago comes first. */
  private final Map<Key, Repeats> repeats = new LinkedHashMap<>(16, 0.75f, true);

  FollowUps(LoggedCall.Sink sink) {
    this.sink = sink;
  }

  void add(SearchLines search) {
    endRepeats(search.first().start() - MAX_PAGE_PAUSE_MILLIS);
    ObjectNode body = search.body();
    if (isOfInnerHits(body)) {
      sink.skip(Skipped.FOLLOW_UP);
      return;
    }
    if (!search.hasCoordinator() && body.path("query").has(ShardRewrites.MATCH_NONE)) {
      sink.drop("that every shard logged as match_none", 1);
      return;
    }
    LoggedCall call = search.call();
    long size = body.path("size").asLong(10);
    if (size <= 0
        || search.hits() < size
        || body.path("from").asInt() > 0
        || body.has("search_after")
        || search.times() > 1) {
      sink.add(call, search.times(), List.of(search.first().start()));
      return;
    }
    Key key = new Key(call, search.hits());
    Repeats earlier = repeats.get(key);
    // Only a scroll's first page has a coordinator's line, and none follows the empty page.
    if (earlier != null
        && (search.hasCoordinator() || (isInIndexOrder(call) && earlier.count > earlier.pages))) {
      end(requireNonNull(repeats.remove(key)));
    }
    Repeats same =
        repeats.computeIfAbsent(key, any -> new Repeats(call, (search.hits() + size - 1) / size));
    if (same.count++ < ShapeTable.MAX_TIMES) {
      same.starts.add(search.first().start());
    }
    same.end = search.end();
  }

  void finish() {
    endRepeats(Long.MAX_VALUE);
  }

  private void endRepeats(long before) {
    for (Iterator<Repeats> oldestFirst = repeats.values().iterator(); oldestFirst.hasNext(); ) {
      Repeats oldest = oldestFirst.next();
      if (oldest.end >= before && repeats.size() <= MAX_SCROLLS) {
        return;
      }
      oldestFirst.remove();
      end(oldest);
    }
  }

  /**
   * Repeats are a scroll if they are sorted as only scrolls are, or stop where the hits run out.
   */
  private void end(Repeats same) {
    boolean readsAll =
        same.pages >= MIN_TELLING_PAGES
            && (same.count == same.pages || same.count == same.pages + 1);
    int searches = readsAll || isInIndexOrder(same.call) ? 1 : same.count;
    sink.add(same.call, searches, same.starts.subList(0, Math.min(searches, same.starts.size())));
    for (int page = searches; page < same.count; page++) {
      sink.skip(Skipped.FOLLOW_UP);
    }
  }

  private static boolean isInIndexOrder(LoggedCall call) {
    return call.parts().at("/body/sort/0").has("_doc");
  }

  private static boolean isOfInnerHits(JsonNode body) {
    JsonNode bool = body.at("/query/bool");
    return KEYS_OF_INNER_HITS.stream().allMatch(body::has)
        && bool.path("filter").size() + bool.path("must_not").size() == 1
        && bool.path("must").size() <= 1
        && !bool.has("should");
  }
}
