package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields that some mappings define, by dotted name, with multi-fields and objects. */
final class MappedFields {
  private static final Set<String> FLOATS = Set.of("float", "half_float", "scaled_float");

  /**
   * Any other type, such as flattened or a plugin's, may have inner fields that no mapping shows.
   */
  private static final Pattern CLOSED_TYPE =
      Pattern.compile(
          "|object|nested|keyword|text|boolean|ip|date(_nanos)?|byte|short|integer|(unsigned_)?long|double|(half_|scaled_)?float|geo_(point|shape)");

  private final Set<String> names = new HashSet<>();
  private final Set<String> floats = new HashSet<>();
  private final Set<String> dates = new HashSet<>();
  private final Set<String> multiFields = new HashSet<>();
  private final Set<String> open = new HashSet<>();
  private final @Nullable Double statedTolerance;

  MappedFields(Collection<JsonNode> mappings) {
    this(mappings, null);
  }

  MappedFields(Collection<JsonNode> mappings, @Nullable Double statedTolerance) {
    this.statedTolerance = statedTolerance;
    for (JsonNode mapping : mappings) {
      collect("", mapping.path("properties"));
      collect("", mapping.path("runtime"));
      collect("", mapping.path("derived"));
    }
  }

  private void collect(String prefix, JsonNode fields) {
    for (Map.Entry<String, JsonNode> field : fields.properties()) {
      String name = prefix + field.getKey();
      String type = field.getValue().path("type").asText();
      names.add(name);
      if (FLOATS.contains(type)) {
        floats.add(name);
      } else if (type.startsWith("date")) {
        dates.add(name);
      }
      if (!CLOSED_TYPE.matcher(type).matches()) {
        open.add(name);
      }
      collect(name + ".", field.getValue().path("properties"));
      collect(name + ".", field.getValue().path("fields"));
      field
          .getValue()
          .path("fields")
          .forEachEntry((inner, definition) -> multiFields.add(name + "." + inner));
    }
  }

  Set<String> names() {
    return names;
  }

  boolean isDate(String name) {
    return dates.contains(name);
  }

  boolean isMultiField(String name) {
    return multiFields.contains(name);
  }

  boolean has(String name) {
    return names.contains(name)
        || names.stream().anyMatch(inner -> inner.startsWith(name + "."))
        || open.stream().anyMatch(outer -> name.startsWith(outer + "."));
  }

  Tolerance valueTolerance(String field) {
    return floats.contains(field) ? Tolerance.floatValue() : Tolerance.exact();
  }

  Tolerance sumTolerance(String field) {
    return loosened(floats.contains(field) ? Tolerance.floatSum() : Tolerance.doubleSum());
  }

  /** The tolerance, widened for floating values to the one that the request states. */
  Tolerance loosened(Tolerance tolerance) {
    return statedTolerance == null ? tolerance : new Tolerance.Stated(tolerance, statedTolerance);
  }
}
