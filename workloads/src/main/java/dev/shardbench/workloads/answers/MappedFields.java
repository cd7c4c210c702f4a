package dev.shardbench.workloads.answers;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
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
          "object|nested|keyword|text|boolean|ip|date(_nanos)?|byte|short|integer|(unsigned_)?long|double|(half_|scaled_)?float|geo_(point|shape)");

  private final Map<String, List<Field>> byName;
  private final @Nullable Double statedTolerance;

  private final SyntheticSource synthetic;

  MappedFields(Collection<JsonNode> mappings) {
    this(mappings, null, true);
  }

  MappedFields(Collection<JsonNode> mappings, @Nullable Double statedTolerance, boolean ownData) {
    synthetic = new SyntheticSource(mappings, ownData);
    this.statedTolerance = statedTolerance;
    byName =
        mappings.stream()
            .flatMap(mapping -> MappingView.of(mapping).fields().stream())
            .collect(groupingBy(Field::name));
  }

  SyntheticSource synthetic() {
    return synthetic;
  }

  Set<String> names() {
    return byName.keySet();
  }

  boolean isDate(String name) {
    return any(name, field -> field.type().startsWith("date"));
  }

  boolean isMultiField(String name) {
    return any(name, Field::multiField);
  }

  boolean has(String name) {
    return byName.containsKey(name)
        || names().stream().anyMatch(other -> other.startsWith(name + "."))
        || names().stream().anyMatch(other -> name.startsWith(other + ".") && isOpen(other));
  }

  Tolerance valueTolerance(String field) {
    return isFloat(field) ? Tolerance.floatValue() : Tolerance.exact();
  }

  Tolerance sumTolerance(String field) {
    return loosened(isFloat(field) ? Tolerance.floatSum() : Tolerance.doubleSum());
  }

  /** The tolerance, widened for floating values to the one that the request states. */
  Tolerance loosened(Tolerance tolerance) {
    return statedTolerance == null ? tolerance : new Tolerance.Stated(tolerance, statedTolerance);
  }

  private boolean isFloat(String name) {
    return any(name, field -> FLOATS.contains(field.type()));
  }

  private boolean isOpen(String name) {
    return any(name, field -> !CLOSED_TYPE.matcher(field.type()).matches());
  }

  private boolean any(String name, Predicate<Field> test) {
    return byName.getOrDefault(name, List.of()).stream().anyMatch(test);
  }
}
