package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.search.SearchBody;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a name that a join projects holds, traced back to stored fields. */
sealed interface Projection {
  /**
   * The values of a stored field.
   *
   * @param joins the joins that lead to the field's index, which are the same in the flat and the
   *     object form of a request, whatever names they use
   */
  record Stored(String joins, String field) implements Projection {
    String origin() {
      return joins + " " + field;
    }
  }

  record Nested(Map<String, Projection> members) implements Projection {}

  /** The names that the joins of a query hand up to it. */
  static Map<String, Projection> offeredBy(JsonNode query) {
    return offeredBy(query, "");
  }

  private static Map<String, Projection> offeredBy(JsonNode query, String outerJoins) {
    Map<String, Projection> offered = new LinkedHashMap<>();
    Map<String, Integer> repeats = new HashMap<>();
    for (SearchBody.Join clause : new SearchBody(query).joins()) {
      JsonNode request = clause.request().json();
      if (request.path("project").isEmpty()) {
        continue;
      }
      String join = String.join(",", clause.indices()) + "(" + clause.key(0) + ")";
      int repeat = repeats.merge(join, 1, Integer::sum);
      String step = repeat > 1 ? join + "#" + repeat : join;
      String joins = outerJoins.isEmpty() ? step : outerJoins + " > " + step;
      Map<String, Projection> deeper = offeredBy(request.path("query"), joins);
      for (JsonNode projected : request.path("project")) {
        String name = projected.path("field").path("name").asText();
        ObjectNode objects = JsonNodeFactory.instance.objectNode();
        request.path("runtime_mappings").forEachEntry(objects::set);
        String alias = projected.path("field").path("alias").asText(name);
        offered.put(alias, resolve(name, objects, deeper, joins));
      }
    }
    return offered;
  }

  private static Projection resolve(
      String name, ObjectNode objects, Map<String, Projection> deeper, String joins) {
    JsonNode object = objects.path(name);
    if (!isObject(object)) {
      return deeper.getOrDefault(name, new Stored(joins, name));
    }
    ObjectNode others = objects.deepCopy().without(name); // An object cannot hold itself.
    Map<String, Projection> members = new LinkedHashMap<>();
    for (JsonNode member : object.path("fields")) {
      members.put(member.asText(), resolve(member.asText(), others, deeper, joins));
    }
    return new Nested(members);
  }

  static boolean isObject(JsonNode runtimeField) {
    return runtimeField.path("type").asText().equals("federate_object");
  }
}
