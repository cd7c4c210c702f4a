package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.provision.ServerException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The look-ups that find few documents in an index.
 *
 * @param documents how many each of them finds, which may be none
 * @param refused the fields whose values the server would not count
 */
public record RareValues(Map<LookUp, Long> documents, Set<String> refused) {
  private static final int VALUES_IN_A_CALL = 250;
  private static final int BAD_REQUEST = 400;

  /** Keeps those that find at most {@code limit} documents. */
  static RareValues among(Collection<LookUp> lookUps, long limit, ExistingIndex index) {
    RareValues rare = new RareValues(new LinkedHashMap<>(), new TreeSet<>());
    for (List<LookUp> values : LookUp.byField(lookUps)) {
      try {
        for (int from = 0; from < values.size(); from += VALUES_IN_A_CALL) {
          rare.count(
              values.subList(from, Math.min(values.size(), from + VALUES_IN_A_CALL)), limit, index);
        }
      } catch (ServerException e) {
        if (e.status() != BAD_REQUEST) {
          throw e;
        }
        rare.refused.add(values.get(0).field());
      }
    }
    return rare;
  }

  /**
   * A shard stops once it has more matches than rare values can have. Some value is then known to
   * be frequent, and the others are counted again without it.
   */
  private void count(List<LookUp> values, long limit, ExistingIndex index) {
    ObjectNode body = ExistingIndex.searchBody().put("size", 0).put("track_total_hits", true);
    body.put("terminate_after", limit * values.size() + 1).set("query", LookUp.anyOf(values));
    ArrayNode filters = body.withObject("/aggs/values/filters").putArray("filters");
    values.forEach(each -> filters.add(LookUp.anyOf(List.of(each))));
    JsonNode reply = index.read("POST", ExistingIndex.SEARCH, body.toString());
    Map<LookUp, Long> few = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      long count = reply.at("/aggregations/values/buckets/" + i + "/doc_count").asLong();
      if (count <= limit) {
        few.put(values.get(i), count);
      }
    }
    if (reply.path("terminated_early").asBoolean()
        && !few.isEmpty()
        && few.size() < values.size()) {
      count(List.copyOf(few.keySet()), limit, index);
    } else {
      documents.putAll(few);
    }
  }
}
