package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.workloads.search.SearchBody;
import dev.shardbench.workloads.spelling.Nearest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Looks for a field that a request names and its indices lack. Each join has one for its child. */
public final class UnmappedFields {

  /**
   * A field that a request names and its indices lack.
   *
   * @param projected whether a join projects the name, which only {@code fields} can read
   */
  public record Unmapped(String message, boolean projected) {}

  private final Map<String, JsonNode> mappings;
  private final List<Unmapped> problems;
  private final String indices;
  private final boolean known;
  private final MappedFields fields;
  private final Set<String> declared;
  private final Set<String> projected;

  private UnmappedFields(
      JsonNode request,
      List<String> indices,
      Map<String, JsonNode> mappings,
      List<Unmapped> problems) {
    this.mappings = mappings;
    this.problems = problems;
    this.indices = String.join(", ", indices);
    List<JsonNode> found = new ArrayList<>();
    boolean allKnown = !indices.isEmpty();
    String expression = String.join(",", indices);
    for (String index :
        mappings.containsKey(expression) ? new String[] {expression} : expression.split(",", -1)) {
      Stream<String> matching = mappings.keySet().stream().filter(new NamePattern(index)::matches);
      allKnown &= found.addAll(matching.map(mappings::get).toList());
    }
    known = allKnown;
    fields = new MappedFields(found);
    declared = NamedFields.declaredIn(request);
    projected = Projection.offeredBy(request.path("query")).keySet();
  }

  /** {@code mappings} are by index, or by the whole expression that a search or a join names. */
  public static List<Unmapped> in(
      JsonNode body, List<String> indices, Map<String, JsonNode> mappings) {
    UnmappedFields root = new UnmappedFields(body, indices, mappings, new ArrayList<>());
    root.check(body);
    return root.problems.stream().distinct().toList();
  }

  private void check(JsonNode body) {
    NamedFields.in(body).stream()
        .filter(NamedFields.Named::required)
        .forEach(each -> require(each.field(), each.use()));
    new SearchBody(body).joins().forEach(this::checkJoin);
  }

  private void checkJoin(SearchBody.Join join) {
    JsonNode request = join.request().json();
    UnmappedFields child = new UnmappedFields(request, join.indices(), mappings, problems);
    require(join.key(0), "the join's parent key");
    child.require(join.key(1), "the join's child key");
    child.check(request);
    for (JsonNode entry : request.path("project")) {
      child.requireProjectable(entry.path("field").path("name").asText(), "the join's projection");
    }
    for (JsonNode object : request.path("runtime_mappings")) {
      if (Projection.isObject(object)) {
        for (JsonNode name : object.path("fields")) {
          child.requireProjectable(name.asText(), "a federate_object");
        }
      }
    }
  }

  private void requireProjectable(String field, String use) {
    if (!NamedFields.isAmong(projected, field)) {
      require(field, use);
    }
  }

  private void require(String field, String use) {
    boolean special = NamedFields.isMetadata(field) || field.contains("*");
    if (!known || special || fields.has(field) || NamedFields.isAmong(declared, field)) {
      return;
    }
    if (NamedFields.isAmong(projected, field)) {
      String cause = "which a join projects and " + indices + " does not map";
      String advice = ". Only 'fields' can read a projected name";
      problems.add(new Unmapped(use + " names '" + field + "', " + cause + advice, true));
      return;
    }
    Set<String> candidates = new HashSet<>(fields.names());
    candidates.addAll(declared);
    candidates.addAll(projected);
    String bare = field.replaceFirst("\\.keyword$", "");
    Optional<String> nearest =
        candidates.contains(bare) ? Optional.of(bare) : Nearest.to(field, candidates);
    String message = use + " names the field '" + field + "', which is not mapped in " + indices;
    String hint = nearest.map(name -> "; the nearest is '" + name + "'").orElse("");
    problems.add(new Unmapped(message + hint, false));
  }
}
