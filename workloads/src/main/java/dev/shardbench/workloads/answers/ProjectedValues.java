package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardbench.workloads.search.SearchBody;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Compares what joins projected onto one hit. Projected arrays promise no order. */
final class ProjectedValues {
  private final Map<String, Projection> baselineNames;
  private final Map<String, Projection> variantNames;
  private final MappedFields fields;
  private final boolean asksByPattern;

  ProjectedValues(JsonNode baselineRequest, JsonNode variantRequest, MappedFields fields) {
    baselineNames = Projection.offeredBy(baselineRequest.path("query"));
    variantNames = Projection.offeredBy(variantRequest.path("query"));
    this.fields = fields;
    asksByPattern = baselineRequest.path("fields").toString().contains("*");
  }

  /** Compares the {@code fields} of two hits, projected or not. */
  void compare(Place path, JsonNode baseline, JsonNode variant, Findings findings) {
    boolean sameShape = true;
    for (String name : Findings.names(baseline, variant)) {
      if (asksByPattern && fields.isMultiField(name) && baseline.has(name) != variant.has(name)) {
        findings.note("Multi-fields that only one variant returned were not compared.");
        continue;
      }
      JsonNode left =
          baselineNames.containsKey(name) ? MissingNode.getInstance() : baseline.path(name);
      JsonNode right =
          variantNames.containsKey(name) ? MissingNode.getInstance() : variant.path(name);
      findings.compare(
          path.plus("." + name), left, right, fields.loosened(fields.valueTolerance(name)));
      sameShape &= Objects.equals(baselineNames.get(name), variantNames.get(name));
    }
    Findings distinct = new Findings();
    compareDistinct(path, baseline, variant, distinct);
    findings.add(distinct);
    if (!sameShape) {
      findings.note(
          "The projections differ in shape, so the distinct values of each field were compared.");
    } else if (!distinct.hasDifferences()) {
      baselineNames.forEach(
          (name, shape) ->
              compareRepeats(
                  path.plus("." + name), shape, baseline.path(name), variant.path(name), findings));
    }
  }

  private void compareDistinct(Place path, JsonNode baseline, JsonNode variant, Findings findings) {
    Map<String, Set<String>> left = new TreeMap<>();
    Map<String, Set<String>> right = new TreeMap<>();
    collect(new Projection.Nested(baselineNames), baseline, left);
    collect(new Projection.Nested(variantNames), variant, right);
    Set<String> origins = new TreeSet<>(left.keySet());
    origins.addAll(right.keySet());
    for (String origin : origins) {
      Set<String> leftValues = left.getOrDefault(origin, Set.of());
      Set<String> rightValues = right.getOrDefault(origin, Set.of());
      if (!leftValues.equals(rightValues)) {
        Place at = path.plus(", values of " + origin);
        findings.differ(at, only(leftValues, rightValues), only(rightValues, leftValues));
      }
    }
  }

  private static String only(Set<String> values, Set<String> others) {
    List<String> own = values.stream().filter(value -> !others.contains(value)).sorted().toList();
    return values.size() + " distinct" + (own.isEmpty() ? "" : "; only here: " + own);
  }

  private void collect(Projection shape, JsonNode values, Map<String, Set<String>> byOrigin) {
    if (shape instanceof Projection.Nested nested) {
      for (JsonNode object : SearchBody.oneOrMany(values)) {
        nested.members().forEach((name, member) -> collect(member, object.path(name), byOrigin));
      }
    } else if (shape instanceof Projection.Stored stored) {
      Set<String> distinct = byOrigin.computeIfAbsent(stored.origin(), origin -> new HashSet<>());
      new HashSet<>(SearchBody.oneOrMany(values))
          .forEach(value -> distinct.add(canonical(stored, value)));
    }
  }

  private void compareRepeats(
      Place path, Projection shape, JsonNode baseline, JsonNode variant, Findings findings) {
    Map<String, Long> left = count(shape, baseline);
    Map<String, Long> right = count(shape, variant);
    for (String value : Stream.concat(left.keySet().stream(), right.keySet().stream()).toList()) {
      long inLeft = left.getOrDefault(value, 0L);
      long inRight = right.getOrDefault(value, 0L);
      if (inLeft != inRight) {
        findings.differ(path, inLeft + " times " + value, inRight + " times " + value);
        return;
      }
    }
  }

  private Map<String, Long> count(Projection shape, JsonNode values) {
    Map<String, Long> counts = new TreeMap<>();
    SearchBody.oneOrMany(values)
        .forEach(value -> counts.merge(canonical(shape, value), 1L, Long::sum));
    return counts;
  }

  /** A text that two values share exactly when they are the same, order aside. */
  private String canonical(Projection shape, JsonNode value) {
    if (shape instanceof Projection.Stored stored) {
      return fields.valueTolerance(stored.field()).canonical(value);
    }
    if (!(shape instanceof Projection.Nested nested) || !value.isObject()) {
      return value.toString();
    }
    Map<String, List<String>> members = new TreeMap<>();
    for (Map.Entry<String, JsonNode> member : value.properties()) {
      Projection inner =
          nested.members().getOrDefault(member.getKey(), new Projection.Stored("", ""));
      Stream<JsonNode> values = SearchBody.oneOrMany(member.getValue()).stream();
      members.put(member.getKey(), values.map(each -> canonical(inner, each)).sorted().toList());
    }
    return members.toString();
  }
}
