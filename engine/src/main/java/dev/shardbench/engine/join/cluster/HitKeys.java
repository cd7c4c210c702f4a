package dev.shardbench.engine.join.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.join.projection.JoinDocuments;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.source.TableSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The join keys of the hits that a cluster returned. They are read apart from the search, so that
 * its own {@code fields} and their formats stay as the user wrote them.
 */
final class HitKeys implements JoinDocuments {
  private final List<JsonNode> hits;
  private final HeapBudget budget;
  private final Map<String, List<List<Object>>> byField = new HashMap<>();

  HitKeys(
      List<JsonNode> hits,
      Set<String> keys,
      Function<String, RemoteIndices> indexNamed,
      HeapBudget budget) {
    this.hits = hits;
    this.budget = budget;
    Map<String, List<Integer>> byIndex = new LinkedHashMap<>();
    for (int hit = 0; hit < hits.size(); hit++) {
      if (!hits.get(hit).has(TableSchema.ID)) {
        throw new InvalidInputException("stored_fields", "projection needs the _id of each hit");
      }
      String index = hits.get(hit).path("_index").asText();
      byIndex.computeIfAbsent(index, unused -> new ArrayList<>()).add(hit);
    }
    keys.forEach(
        key -> byField.put(key, new ArrayList<>(Collections.nCopies(hits.size(), List.of()))));
    byField.put(TableSchema.ID, hits.stream().map(hit -> List.<Object>of(id(hit))).toList());
    byIndex.forEach((name, positions) -> read(indexNamed.apply(name), keys, positions));
  }

  @Override
  public List<List<Object>> values(String field) {
    return byField.getOrDefault(field, List.of());
  }

  private void read(RemoteIndices index, Set<String> keys, List<Integer> positions) {
    Set<String> mapped = index.source().describe(index.names()).columns().keySet();
    List<String> columns =
        Stream.concat(Stream.of(TableSchema.ID), keys.stream().filter(mapped::contains))
            .distinct()
            .toList();
    if (columns.size() == 1) {
      return;
    }
    // An id is unique only within its shard, so duplicate ids are looked up again by routing value.
    for (int hit : fill(index, columns, positions, Coordinator.matchAll().node())) {
      fill(index, columns, List.of(hit), sameRouting(hits.get(hit)));
    }
  }

  /** Returns the positions of the hits whose id several documents have. */
  private List<Integer> fill(
      RemoteIndices index, List<String> columns, List<Integer> positions, JsonNode query) {
    List<Object> ids = positions.stream().<Object>map(hit -> id(hits.get(hit))).distinct().toList();
    JoinDocuments found = index.lookUp(TableSchema.ID, ids, query, columns, budget);
    Map<Object, List<Integer>> rowsOfId = new HashMap<>();
    List<List<Object>> foundIds = found.values(TableSchema.ID);
    for (int row = 0; row < foundIds.size(); row++) {
      rowsOfId.computeIfAbsent(foundIds.get(row).get(0), unused -> new ArrayList<>()).add(row);
    }
    Function<Integer, List<Integer>> rowsOf =
        hit -> rowsOfId.getOrDefault(id(hits.get(hit)), List.of());
    for (String column : columns.subList(1, columns.size())) {
      List<List<Object>> rows = found.values(column);
      for (int hit : positions) {
        rowsOf.apply(hit).forEach(row -> values(column).set(hit, rows.get(row)));
      }
    }
    return positions.stream().filter(hit -> rowsOf.apply(hit).size() > 1).toList();
  }

  private static JsonNode sameRouting(JsonNode hit) {
    ObjectNode query = JsonNodeFactory.instance.objectNode();
    if (hit.has("_routing")) {
      query.putObject("term").set("_routing", hit.get("_routing"));
    } else {
      query.putObject("bool").putObject("must_not").putObject("exists").put("field", "_routing");
    }
    return query;
  }

  private static String id(JsonNode hit) {
    return hit.path(TableSchema.ID).asText();
  }
}
