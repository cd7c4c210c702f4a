package dev.shardbench.workloads.answers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Asks one variant how it ranks the hits or percentiles that the other returned. It sends the
 * variant's own search, changed a little and with no larger size.
 */
final class RankLookUp {

  private static final int DEFAULT_SIZE = 10;
  private static final int DEFAULT_TOP_HITS = 3;

  private static final List<Double> DEFAULT_PERCENTS =
      List.of(1.0, 5.0, 25.0, 50.0, 75.0, 95.0, 99.0);

  /** A centroid's size goes with p(100 - p). This gives 7.5 points at the median. */
  private static final double RANK_ERROR = 0.003;

  /** A server's limit on the values of one query. */
  private static final int MAX_IDS = 65_536;

  /** A server's limit on the hits of one search. */
  private static final int MAX_HITS = 10_000;

  /** Fewer than a page holds, because a full page may have left out a hit. */
  private static final int IDS_IN_PART = 9_000;

  /** Whether a document is in one of their buckets does not depend on the other documents. */
  private static final Pattern FIXED_BUCKETS =
      Pattern.compile(
          "terms|multi_terms|composite|(date_)?(histogram|range)|filters?|missing|(reverse_)?nested");

  private final SearchAnswer own;
  private final Aggregated others;
  private final Map<JsonNode, Optional<JsonNode>> responses = new HashMap<>();

  RankLookUp(SearchAnswer own, JsonNode otherRequest, JsonNode otherResponse) {
    this.own = own;
    others = Aggregated.root(otherRequest, otherResponse);
  }

  /** The response's own hits, with their look-up. */
  HitList hits() {
    return new HitList(own.request(), own.response().path("hits"), this::findHits);
  }

  /** A scroll has more hits than one search may return, so they are looked up in parts. */
  private Optional<Page> findHits(List<Page.Item> items) {
    List<String> ids = ids(items.stream().map(Page.Item::value));
    if (own.request().path("size").asLong() <= MAX_HITS || ids.size() > MAX_IDS) {
      return findHits(narrowed(ids));
    }
    List<Page.Item> found = new ArrayList<>();
    boolean cut = false;
    for (int from = 0; from < ids.size(); from += IDS_IN_PART) {
      List<String> part = ids.subList(from, Math.min(ids.size(), from + IDS_IN_PART));
      Optional<Page> page = findHits(narrowed(part).map(body -> body.put("size", MAX_HITS)));
      page.ifPresent(each -> found.addAll(each.items()));
      cut |= page.map(Page::cutAfter).orElse(true);
    }
    return Optional.of(new Page(found, false, cut, Page.LookUp.NONE));
  }

  private Optional<Page> findHits(Optional<ObjectNode> search) {
    return search.flatMap(
        body -> search(body).map(response -> found(body, response, DEFAULT_SIZE)));
  }

  /** One bucket's {@code top_hits}, with their look-up. */
  HitList topHits(Aggregated topHits) {
    JsonNode hits = topHits.result().path("hits");
    return new HitList(topHits.aggregation().settings(), hits, items -> findTop(topHits, items));
  }

  /** These percentiles, with each percent moved up or down by a t-digest's error in rank. */
  Optional<Aggregated> shiftedPercentiles(Aggregated percentiles, int direction) {
    JsonNode body = own.request().deepCopy();
    for (JsonNode each : body.findValues("percentiles")) {
      if (each instanceof ObjectNode settings && !settings.has("hdr")) {
        List<Double> percents =
            settings.has("percents")
                ? settings.get("percents").valueStream().map(JsonNode::asDouble).toList()
                : DEFAULT_PERCENTS;
        ArrayNode shifted = settings.putArray("percents");
        for (double percent : percents) {
          double shift = direction * RANK_ERROR * percent * (100 - percent);
          shifted.add(Math.max(0, Math.min(100, percent + shift)));
        }
      }
    }
    return search(body)
        .flatMap(response -> Aggregated.root(body, response).find(percentiles.address()));
  }

  /** One search serves all buckets, unless a document is in several and pushes others out. */
  private Optional<Page> findTop(Aggregated topHits, List<Page.Item> items) {
    Stream<JsonNode> all =
        others.all(topHits.names()).flatMap(each -> each.result().at("/hits/hits").valueStream());
    return find(topHits, ids(all))
        .filter(page -> !page.cutAfter() || page.hasAll(items))
        .or(() -> find(topHits, ids(items.stream().map(Page.Item::value))));
  }

  private Optional<Page> find(Aggregated topHits, List<String> ids) {
    return narrowed(ids)
        .filter(
            body -> addPath(body.put("size", 0), new Aggregation(own.request()), topHits.names()))
        .flatMap(body -> search(body).map(response -> Aggregated.root(body, response)))
        .flatMap(root -> root.find(topHits.address()))
        .map(hits -> found(hits.aggregation().settings(), hits.result(), DEFAULT_TOP_HITS));
  }

  /** Only a full page can have left out a hit that was asked for. */
  private static Page found(JsonNode request, JsonNode response, int defaultSize) {
    Page page = new HitList(request, response.path("hits")).page();
    boolean full = page.items().size() >= request.path("size").asInt(defaultSize);
    return new Page(page.items(), false, full && page.cutAfter(), Page.LookUp.NONE);
  }

  /** Copies only the aggregations that lead to the hits. False if narrowing would change them. */
  private static boolean addPath(ObjectNode body, Aggregation parent, List<String> names) {
    Aggregation child = requireNonNull(parent.child(names.get(0)));
    String name = names.get(0).substring(names.get(0).indexOf('#') + 1);
    ObjectNode copy = body.putObject("aggs").putObject(name);
    ObjectNode settings = child.settings().deepCopy();
    copy.set(child.type(), settings);
    if (names.size() == 1) {
      return !settings.has("from");
    }
    if (!child.type().equals("filter")) {
      settings.remove(List.of("order", "min_doc_count", "shard_min_doc_count"));
    }
    return FIXED_BUCKETS.matcher(child.type()).matches()
        && addPath(copy, child, names.subList(1, names.size()));
  }

  private static List<String> ids(Stream<JsonNode> hits) {
    return hits.map(hit -> hit.path("_id").asText()).distinct().toList();
  }

  /** A filter changes no score. It would change which neighbours a vector search finds. */
  private Optional<ObjectNode> narrowed(List<String> ids) {
    if (ids.contains("")
        || ids.size() > MAX_IDS
        || own.isApproximate()
        || own.request().has("retriever")) {
      return Optional.empty();
    }
    ObjectNode body = own.request().deepCopy();
    body.remove(List.of("aggs", "aggregations", "suggest", "from", "track_total_hits", "profile"));
    JsonNode query = body.remove("query");
    ObjectNode bool = body.putObject("query").putObject("bool");
    if (query == null) {
      bool.putObject("must").putObject("match_all");
    } else {
      bool.set("must", query);
    }
    ids.forEach(bool.putObject("filter").putObject("ids").putArray("values")::add);
    return Optional.of(body);
  }

  private Optional<JsonNode> search(JsonNode body) {
    return responses.size() < SearchAnswer.MAX_LOOK_UPS || responses.containsKey(body)
        ? responses.computeIfAbsent(body, own.target())
        : Optional.empty();
  }
}
