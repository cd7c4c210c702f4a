package dev.shardbench.engine.join.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.join.JoinLog;
import dev.shardbench.engine.join.JoinRules;
import dev.shardbench.engine.join.ProjectedNames;
import dev.shardbench.engine.join.cluster.JoinFinder.Found;
import dev.shardbench.engine.join.cluster.JoinRewriter.Rewritten;
import dev.shardbench.engine.join.projection.JoinDocuments;
import dev.shardbench.engine.join.projection.ProjectionPlan;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.request.FieldRequest;
import dev.shardbench.engine.request.JoinClause;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.SearchSource;
import dev.shardbench.engine.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs searches that hold joins on a cluster that has no {@code join} query. This is Shardbench's
 * own coordinator, not Siren's plugin. Apart from its joins a body passes through, and the server
 * sorts, counts and aggregates the parents. Threads may share a coordinator. It does not close its
 * source.
 *
 * @param routedBy for each index that has one, the field whose value is each document's routing
 * @param flatBudget the most flat values that one response may hold
 */
public record Coordinator(SearchSource source, Map<String, String> routedBy, long flatBudget) {
  /** The parts of a body that may look at documents which the query does not match. */
  private static final List<String> UNROUTABLE_KEYS =
      List.of("aggs", "aggregations", "suggest", "knn");

  public Coordinator {
    routedBy = Map.copyOf(routedBy);
  }

  /** Whether a search body holds a join anywhere, so that a cluster cannot answer it alone. */
  public static boolean holdsJoin(JsonNode body) {
    return body.findValues("join").stream()
        .anyMatch(value -> JoinFinder.isJoin(value) || holdsJoin(value));
  }

  /** Searches index names and patterns, separated by commas. */
  public SearchResult search(String indices, @Nullable String routing, byte[] body) {
    return search(indices, body, routing == null ? Map.of() : Map.of("routing", routing));
  }

  /** Searches with URL parameters, which apply to the parents alone. */
  public SearchResult search(String indices, byte[] body, Map<String, String> parameters) {
    long start = System.nanoTime();
    Trace trace = new Trace();
    ReadCounters counters = new ReadCounters();
    JoinLog log = new JoinLog(trace);
    Function<String, RemoteIndices> named =
        names -> new RemoteIndices(source, names, routedBy.get(names), counters);
    JsonValue request = JsonValue.parse(body, "");
    ProjectedNames.requireNotSearched(
        request, List.of(indices), (names, field) -> source.maps(String.join(",", names), field));
    HeapBudget budget =
        new HeapBudget(
            "query", "the join's keys and projection", "ask for fewer hits, children or fields");
    JoinRewriter rewriter =
        new JoinRewriter(join -> named.apply(join.childIndices()), budget, log, trace);
    boolean mayRoute =
        !parameters.containsKey("routing")
            && UNROUTABLE_KEYS.stream().noneMatch(request.object()::has);
    Rewritten query =
        log.fetching(() -> rewrite(request, rewriter, named.apply(indices), mayRoute));
    ProjectionPlan<JoinDocuments> projection = select(request, query);

    Map<String, String> sent = new HashMap<>(parameters);
    if (query.routed() != null) {
      sent.put("routing", RemoteIndices.routing(query.routed().values()).orElseThrow());
    }
    ClusterResponse response =
        log.fetching(
            () -> new ClusterResponse(source.search(indices, request.node(), sent, counters)));
    List<JsonNode> hits = projection.names().isEmpty() ? List.of() : response.hits();
    HitKeys keys = log.fetching(() -> new HitKeys(hits, projection.parentKeys(), named, budget));
    response.add(projection.project(keys, flatBudget, budget, trace));
    byte[] bytes = response.finish(log, start);
    trace.count(Trace.SHARDS_SEARCHED, counters.shards() + response.shards());
    trace.count("round_trips", counters.roundTrips());
    return new SearchResult(bytes, trace);
  }

  static JsonValue matchAll() {
    ObjectNode query = JsonNodeFactory.instance.objectNode();
    query.putObject("match_all");
    return new JsonValue(query, "");
  }

  /** Rewrites every join, and returns the projectors and routing of those in {@code query}. */
  private static Rewritten rewrite(
      JsonValue body, JoinRewriter rewriter, RemoteIndices parents, boolean mayRoute) {
    JsonValue query = body.object().optional("query").orElseGet(Coordinator::matchAll);
    Rewritten rewritten = rewriter.rewrite(JoinFinder.find(query, false), parents, mayRoute);
    List<Found> elsewhere = JoinFinder.find(body, false);
    for (Found found : elsewhere) {
      JoinRules.requireNoProjection(JoinClause.parse(found.join()), "outside the search's query");
    }
    rewriter.rewrite(elsewhere, parents, false);
    return rewritten;
  }

  /** Takes the projected names out of {@code fields}. A pattern applies to both kinds of field. */
  private static ProjectionPlan<JoinDocuments> select(JsonValue body, Rewritten query) {
    List<JsonValue> entries =
        body.object().optional("fields").map(JsonValue::oneOrMany).orElse(List.of());
    List<FieldRequest> fields = new ArrayList<>();
    for (JsonValue entry : entries) {
      fields.add(new FieldRequest(new NamePattern(fieldName(entry)), null, entry.path()));
    }
    ProjectionPlan<JoinDocuments> projection = new ProjectionPlan<>(query.projectors(), fields);
    ArrayNode kept = ((ObjectNode) body.node()).putArray("fields");
    for (JsonValue entry : entries) {
      if (!projection.names().contains(fieldName(entry))) {
        kept.add(entry.node());
      } else if (entry.node().isObject()) {
        entry.object().allowOnly("field");
      }
    }
    if (kept.isEmpty()) {
      ((ObjectNode) body.node()).remove("fields");
    }
    return projection;
  }

  private static String fieldName(JsonValue entry) {
    return entry.node().isObject() ? entry.object().required("field").text() : entry.text();
  }
}
