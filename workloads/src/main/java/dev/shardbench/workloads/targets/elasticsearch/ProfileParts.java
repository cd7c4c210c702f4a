package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.search.SearchBody;
import dev.shardbench.workloads.targets.Driver;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Adds up a search's {@code profile} by clause, aggregation and fetch phase. Parts are named from
 * the request's own keys, since the server's descriptions quote values.
 */
final class ProfileParts {
  private static final Pattern SHARD =
      Pattern.compile("\\[(?:[^\\]]*layout\\d+-)?([^\\]]*)]\\[(\\d+)]$");
  private static final String FETCH = "the fetch phase";

  /** What in a Lucene query's type or description tells two clauses on one field apart. */
  private static final Map<String, Pattern> SIGNS =
      Map.of(
          "wildcard", Pattern.compile("(?s)(MultiTerm|Wildcard|Automaton).*[*?].*"),
          "prefix", Pattern.compile("(?s)(MultiTerm|Prefix).*\\*"),
          "regexp", Pattern.compile("(?s)(MultiTerm|Regexp).*:/.*"),
          "range", Pattern.compile("(?s).* TO .*"),
          "term", Pattern.compile("(?s)TermQuery .*"),
          "match_phrase", Pattern.compile("(?s)PhraseQuery .*"));

  private final Map<String, Set<String>> clausesByField = new HashMap<>();
  private final Map<String, Long> parts = new HashMap<>();

  private ProfileParts() {}

  static Driver.Profile of(JsonNode profile, JsonNode body) {
    ProfileParts sum = new ProfileParts();
    sum.findClauses(body.path("query"));
    sum.findClauses(body.path("post_filter"));
    Map<String, Long> shards = new HashMap<>();
    for (JsonNode shard : profile.path("shards")) {
      long before = sum.total();
      sum.addShard(shard, body);
      Matcher id = SHARD.matcher(shard.path("id").asText());
      if (id.find()) {
        shards.merge(
            "shard " + id.group(2) + " of " + id.group(1), sum.total() - before, Long::sum);
      }
    }
    return new Driver.Profile(sum.parts, shards);
  }

  private long total() {
    return parts.values().stream().mapToLong(nanos -> nanos).sum();
  }

  private void findClauses(JsonNode query) {
    for (Map.Entry<String, JsonNode> clause : query.properties()) {
      String type = clause.getKey();
      if (SearchBody.KEYED_BY_FIELD.contains(type)) {
        for (Map.Entry<String, JsonNode> field : clause.getValue().properties()) {
          clausesByField.computeIfAbsent(field.getKey(), any -> new TreeSet<>()).add(type);
        }
      }
    }
    query.forEach(this::findClauses);
  }

  private void addShard(JsonNode shard, JsonNode body) {
    for (JsonNode search : shard.path("searches")) {
      add("rewriting the query", search.path("rewrite_time").asLong());
      search.path("query").forEach(this::addQuery);
      for (JsonNode collector : search.findParents("reason")) {
        if (collector.path("reason").asText().equals("search_top_hits")
            && body.path("size").asInt(1) > 0) {
          add("collecting the top hits", nanos(collector));
        }
      }
    }
    shard.at("/dfs/knn").forEach(knn -> add("the knn search", knn.path("rewrite_time").asLong()));
    addAggregations(shard.path("aggregations"), body);
    // OpenSearch has a list. Its entries for top hits and inner hits are within other parts' time.
    SearchBody.oneOrMany(shard.path("fetch")).stream()
        .filter(fetch -> fetch.path("type").asText().equals("fetch"))
        .forEach(this::addFetch);
  }

  private void addFetch(JsonNode fetch) {
    long stored = fetch.at("/breakdown/load_stored_fields").asLong();
    add(FETCH + " (reading stored fields)", stored);
    for (JsonNode phase : fetch.path("children")) {
      add(FETCH + " (" + phase.path("type").asText() + ")", nanos(phase));
    }
    add(FETCH, ownNanos(fetch) - stored);
  }

  private void addQuery(JsonNode query) {
    String type = query.path("type").asText();
    String description = query.path("description").asText();
    // The server may wrap a clause, as in ConstantScore(field:value).
    String field = description.replaceFirst("^(\\w+\\((\\w+=)?|[+#(-])*", "").split(":", -1)[0];
    Set<String> clauses = clausesByField.getOrDefault(field, Set.of());
    if (!query.path("children").isEmpty()) {
      add("combining the query's clauses", ownNanos(query));
      query.path("children").forEach(this::addQuery);
    } else if (clauses.isEmpty()) {
      add("the query's " + type, nanos(query));
    } else {
      String seen = type + " " + description;
      String clause =
          clauses.stream()
              .filter(each -> SIGNS.containsKey(each) && SIGNS.get(each).matcher(seen).matches())
              .findFirst()
              .orElse(String.join(" or ", clauses));
      add("the " + clause + " clause on " + field, nanos(query));
    }
  }

  private void addAggregations(JsonNode profiled, JsonNode parent) {
    for (JsonNode each : profiled) {
      String name = each.path("description").asText();
      JsonNode written = parent.path(parent.has("aggs") ? "aggs" : "aggregations").path(name);
      String type =
          written
              .propertyStream()
              .map(Map.Entry::getKey)
              .filter(key -> !key.matches("aggs|aggregations|meta"))
              .findFirst()
              .orElse(each.path("type").asText());
      String field = written.path(type).path("field").asText();
      String onField = field.isEmpty() ? "" : " on " + field;
      add("the " + type + " aggregation '" + name + "'" + onField, ownNanos(each));
      addAggregations(each.path("children"), written);
    }
  }

  private static long nanos(JsonNode node) {
    return node.path("time_in_nanos").asLong();
  }

  private static long ownNanos(JsonNode node) {
    return nanos(node) - node.path("children").valueStream().mapToLong(ProfileParts::nanos).sum();
  }

  private void add(String part, long nanos) {
    if (nanos > 0) {
      parts.merge(part, nanos, Long::sum);
    }
  }
}
