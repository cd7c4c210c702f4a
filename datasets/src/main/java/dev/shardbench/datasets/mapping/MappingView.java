package dev.shardbench.datasets.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a mapping, a user's or a server's. It validates nothing and never throws.
 *
 * @param fields objects and multi-fields too, each after its parent; runtime fields come last
 */
public record MappingView(List<Field> fields) {
  /**
   * A field or an object.
   *
   * @param name the dotted name
   * @param parent the object that holds it, or the field that it is a multi-field of
   * @param runtime true for OpenSearch's derived fields too
   */
  public record Field(
      String name,
      JsonNode definition,
      @Nullable Field parent,
      boolean multiField,
      boolean runtime) {
    public String type() {
      return definition.path("type").asText("object");
    }

    /** The field whose values it indexes: itself, unless it is a multi-field. */
    public Field owner() {
      return multiField && parent != null ? parent.owner() : this;
    }

    /** The objects that hold it, innermost first. */
    public Stream<Field> objects() {
      return Stream.iterate(owner().parent(), Objects::nonNull, Field::parent);
    }

    public boolean isInNested() {
      return objects().anyMatch(object -> object.type().equals("nested"));
    }
  }

  public static MappingView of(JsonNode mapping) {
    List<Field> fields = new ArrayList<>();
    collect(mapping.path("properties"), null, false, false, fields);
    collect(mapping.path("runtime"), null, false, true, fields);
    collect(mapping.path("derived"), null, false, true, fields);
    return new MappingView(List.copyOf(fields));
  }

  private static void collect(
      JsonNode definitions,
      @Nullable Field parent,
      boolean multi,
      boolean runtime,
      List<Field> into) {
    for (Map.Entry<String, JsonNode> entry : definitions.properties()) {
      String name = parent == null ? entry.getKey() : parent.name() + "." + entry.getKey();
      Field field = new Field(name, entry.getValue(), parent, multi, runtime);
      into.add(field);
      collect(entry.getValue().path("properties"), field, false, runtime, into);
      collect(entry.getValue().path("fields"), field, true, runtime, into);
    }
  }

  /** A runtime field is returned only if no other field has its name. */
  public Optional<Field> field(String name) {
    return fields.stream().filter(field -> field.name().equals(name)).findFirst();
  }
}
