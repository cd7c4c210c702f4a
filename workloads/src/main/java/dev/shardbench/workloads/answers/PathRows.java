package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hits, or a cross-source answer, as rows: one for each path down through the objects. */
record PathRows(MappedFields fields) {
  /**
   * A row's columns after {@code _id}: the names listed in {@code _source}, then in {@code fields}.
   */
  record HitShape(Projection.Nested source, Projection.Nested fields) {
    static HitShape of(JsonNode request) {
      JsonNode source = request.path("_source");
      Map<String, Projection> projected = Projection.offeredBy(request.path("query"));
      return new HitShape(
          named(source.isObject() ? source.path("includes") : source, Map.of()),
          named(request.path("fields"), projected));
    }

    private static Projection.Nested named(JsonNode names, Map<String, Projection> projected) {
      Map<String, Projection> members = new LinkedHashMap<>();
      for (JsonNode entry : names.isBoolean() ? List.<JsonNode>of() : SearchBody.oneOrMany(names)) {
        String name = entry.isObject() ? entry.path("field").asText() : entry.asText();
        if (name.contains("*")) {
          throw new Rows.NotTabular("the pattern '" + name + "' gives its columns no order");
        }
        members.put(name, projected.getOrDefault(name, new Projection.Stored("", name)));
      }
      return new Projection.Nested(members);
    }

    /** A flat projection has lost which values belong together. */
    boolean isFlat() {
      return fields.members().values().stream()
          .anyMatch(
              member -> member instanceof Projection.Stored stored && !stored.joins().isEmpty());
    }
  }

  List<Rows.Column> columns(HitShape shape) {
    List<Rows.Column> columns = new ArrayList<>(List.of(new Rows.Column("_id", Tolerance.exact())));
    columns.addAll(columns("", shape.source()));
    columns.addAll(columns("", shape.fields()));
    return columns;
  }

  List<List<JsonNode>> rows(HitShape shape, JsonNode hit) {
    List<List<JsonNode>> own =
        Rows.product(Rows.ofValues(hit.path("_id")), rows(shape.source(), hit.path("_source")));
    return Rows.product(own, rows(shape.fields(), hit.path("fields")));
  }

  /** The values of each column for one hit, without forming rows. */
  List<List<JsonNode>> columnValues(HitShape shape, JsonNode hit) {
    List<List<JsonNode>> columns = new ArrayList<>();
    columns.add(List.of(hit.path("_id")));
    addColumnValues(shape.source(), List.of(hit.path("_source")), columns);
    addColumnValues(shape.fields(), List.of(hit.path("fields")), columns);
    return columns;
  }

  private static void addColumnValues(
      Projection shape, List<JsonNode> values, List<List<JsonNode>> columns) {
    if (shape instanceof Projection.Nested nested) {
      for (Map.Entry<String, Projection> entry : nested.members().entrySet()) {
        List<JsonNode> inner = new ArrayList<>();
        values.forEach(each -> inner.addAll(SearchBody.oneOrMany(member(each, entry.getKey()))));
        addColumnValues(entry.getValue(), inner, columns);
      }
    } else {
      columns.add(values);
    }
  }

  Rows ofSelect(Select select, JsonNode data) {
    Projection shape = shape(select);
    return new Rows(columns("", shape), data.isEmpty() ? List.of() : rows(shape, data));
  }

  private static Projection shape(Select select) {
    Map<String, Projection> members = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : select.body().path("selection").properties()) {
      if (entry.getKey().equals("*")) {
        throw new Rows.NotTabular("the selection '*' gives its columns no order");
      }
      if (entry.getValue().asBoolean()) {
        members.put(entry.getKey(), new Projection.Stored("", entry.getKey()));
      }
    }
    select.steps().forEach((name, step) -> members.put(name, shape(step)));
    return new Projection.Nested(members);
  }

  private List<Rows.Column> columns(String path, Projection shape) {
    List<Rows.Column> columns = new ArrayList<>();
    if (shape instanceof Projection.Nested nested) {
      String prefix = path.isEmpty() ? "" : path + ".";
      nested.members().forEach((name, member) -> columns.addAll(columns(prefix + name, member)));
    } else if (shape instanceof Projection.Stored stored) {
      columns.add(new Rows.Column(path, fields.valueTolerance(stored.field())));
    }
    return columns;
  }

  /** No object at all gives one row of nulls, as a left join does. */
  private static List<List<JsonNode>> rows(Projection shape, JsonNode values) {
    if (!(shape instanceof Projection.Nested nested)) {
      return Rows.ofValues(values);
    }
    List<List<JsonNode>> rows = new ArrayList<>();
    for (List<JsonNode> object : Rows.ofValues(values)) {
      List<List<JsonNode>> paths = List.of(List.of());
      for (Map.Entry<String, Projection> member : nested.members().entrySet()) {
        paths =
            Rows.product(paths, rows(member.getValue(), member(object.get(0), member.getKey())));
      }
      rows.addAll(paths);
      Rows.requireFewRows(rows.size());
    }
    return rows;
  }

  /** A dotted name is one key in {@code fields}, and may be a path in {@code _source}. */
  private static JsonNode member(JsonNode object, String name) {
    int dot = name.indexOf('.');
    if (object.has(name) || dot < 0) {
      return object.path(name);
    }
    ArrayNode values = JsonNodeFactory.instance.arrayNode();
    for (JsonNode inner : SearchBody.oneOrMany(object.path(name.substring(0, dot)))) {
      values.addAll(SearchBody.oneOrMany(member(inner, name.substring(dot + 1))));
    }
    return values;
  }
}
