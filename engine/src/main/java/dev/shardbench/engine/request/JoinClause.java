package dev.shardbench.engine.request;

import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@code join} in Siren Federate's syntax, apart from its child query, which only a cluster may
 * be able to read.
 *
 * @param path where it was written, for messages
 * @param type the algorithm asked for, or null to leave it to the planner
 * @param objects the fields of each {@code federate_object} runtime field, by its name
 */
public record JoinClause(
    String path,
    List<String> indices,
    String parentKey,
    String childKey,
    @Nullable JoinAlgorithm type,
    List<Projected> project,
    Map<String, List<String>> objects) {

  /** A child's {@code field}, which its parent knows as {@code name}. */
  public record Projected(String field, String name) {}

  /** Reads the value of a {@code join} key. The caller reads its {@code boost}. */
  public static JoinClause parse(JsonValue json) {
    JsonObject join = json.object("indices", "on", "type", "request", "boost");
    List<String> indices =
        join.required("indices").oneOrMany().stream()
            .flatMap(names -> Arrays.stream(names.text().split(",", -1)))
            .toList();
    if (indices.isEmpty() || indices.contains("")) {
      throw join.required("indices").invalid("expected the name of at least one index");
    }
    List<JsonValue> keys = join.required("on").list();
    if (keys.size() != 2) {
      throw join.required("on").invalid("expected two fields, [parent key, child key]");
    }
    Optional<JsonObject> request = request(json);
    return new JoinClause(
        json.path(),
        indices,
        keys.get(0).text(),
        keys.get(1).text(),
        join.optional("type").map(JoinClause::algorithm).orElse(null),
        request.flatMap(r -> r.optional("project")).map(JoinClause::project).orElse(List.of()),
        request
            .flatMap(r -> r.optional("runtime_mappings"))
            .map(JoinClause::objects)
            .orElse(Map.of()));
  }

  /** The query that selects the children. Without one, all are selected. */
  public static Optional<JsonValue> childQuery(JsonValue json) {
    return request(json).flatMap(request -> request.optional("query"));
  }

  /** The child indices as one expression. */
  public String childIndices() {
    return String.join(",", indices);
  }

  private static Optional<JsonObject> request(JsonValue join) {
    return join.object()
        .optional("request")
        .map(request -> request.object("query", "project", "runtime_mappings"));
  }

  private static JoinAlgorithm algorithm(JsonValue type) {
    return Arrays.stream(JoinAlgorithm.values())
        .filter(algorithm -> algorithm.name().equalsIgnoreCase(type.text()))
        .findFirst()
        .orElseThrow(() -> type.expected("one of " + Arrays.toString(JoinAlgorithm.values())));
  }

  private static List<Projected> project(JsonValue json) {
    List<Projected> project = new ArrayList<>();
    for (JsonValue entry : json.list()) {
      JsonObject field = entry.object("field").required("field").object("name", "alias");
      String name = field.required("name").text();
      project.add(new Projected(name, field.optional("alias").map(JsonValue::text).orElse(name)));
    }
    return List.copyOf(project);
  }

  private static Map<String, List<String>> objects(JsonValue json) {
    Map<String, List<String>> objects = new LinkedHashMap<>();
    json.object().members().forEach((name, field) -> objects.put(name, members(field)));
    return objects;
  }

  private static List<String> members(JsonValue json) {
    JsonValue type = json.object().required("type");
    if (!type.text().equals("federate_object")) {
      throw type.expected("[federate_object], the only type of runtime field in a join");
    }
    Set<String> members = new LinkedHashSet<>();
    for (JsonValue member : json.object("type", "fields").required("fields").list()) {
      if (!members.add(member.text())) {
        throw member.invalid("[" + member.text() + "] is in the object twice");
      }
    }
    return List.copyOf(members);
  }
}
