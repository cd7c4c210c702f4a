package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A value that a search asks for, or a document's id.
 *
 * @param nested the path of the nested objects that hold the field; empty if none do
 */
public record LookUp(String nested, String field, JsonNode value) {
  /** Those of one field, in their order. */
  static Collection<List<LookUp>> byField(Collection<LookUp> all) {
    return all.stream()
        .collect(
            Collectors.groupingBy(
                each -> List.of(each.nested, each.field), LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  /** A query for the documents that any of them finds. */
  static ObjectNode anyOf(Collection<LookUp> all) {
    ObjectNode query = JsonNodeFactory.instance.objectNode();
    ArrayNode clauses = query.putObject("bool").putArray("should");
    for (List<LookUp> same : byField(all)) {
      LookUp first = same.get(0);
      ObjectNode clause = clauses.addObject();
      if (!first.nested.isEmpty()) {
        clause =
            clause
                .putObject("nested")
                .put("path", first.nested)
                .put("ignore_unmapped", true)
                .putObject("query");
      }
      clause
          .putObject("terms")
          .putArray(first.field)
          .addAll(same.stream().map(LookUp::value).toList());
    }
    return query;
  }
}
