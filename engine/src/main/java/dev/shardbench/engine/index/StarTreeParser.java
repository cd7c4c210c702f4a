package dev.shardbench.engine.index;

import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Reads the {@code composite} part of a mapping, as OpenSearch writes it. */
record StarTreeParser(Map<String, MappedField> fields) {

  StarTree parse(JsonValue composite) {
    JsonObject tree =
        composite.object().single("composite field").getValue().object("type", "config");
    if (!tree.required("type").text().equals("star_tree")) {
      throw tree.required("type").expected("[star_tree]");
    }
    // The last two keys shape OpenSearch's tree over the cells, and change no cell.
    JsonObject config =
        tree.required("config")
            .object(
                "date_dimension",
                "ordered_dimensions",
                "metrics",
                "max_leaf_docs",
                "skip_star_node_creation_for_dimensions");
    List<MappedField> dimensions = new ArrayList<>();
    for (JsonValue json : config.required("ordered_dimensions").list()) {
      MappedField dimension =
          field(
              json.object("name"),
              type -> type != FieldType.DATE,
              "a keyword, a number or a boolean");
      if (dimensions.contains(dimension)) {
        throw json.invalid("[" + dimension.name() + "] is a dimension twice");
      }
      dimensions.add(dimension);
    }
    StarTree.DateDimension date = null;
    if (config.has("date_dimension")) {
      JsonObject json = config.required("date_dimension").object("name", "calendar_intervals");
      MappedField dimension = field(json, type -> type == FieldType.DATE, "a date");
      dimensions.add(dimension);
      date = dateDimension(dimension.name(), json);
    }
    Map<MappedField, Set<StarTree.Stat>> metrics = new LinkedHashMap<>();
    for (JsonValue json : config.required("metrics").list()) {
      JsonObject metric = json.object("name", "stats");
      Set<StarTree.Stat> stats =
          metrics.computeIfAbsent(
              field(metric, type -> !type.isString(), "a number"),
              unused -> EnumSet.noneOf(StarTree.Stat.class));
      if (metric.has("stats")) {
        metric
            .required("stats")
            .list()
            .forEach(stat -> stats.addAll(stat.as(StarTree.Stat::named)));
      } else {
        stats.addAll(StarTree.Stat.named("avg"));
      }
    }
    return new StarTree(List.copyOf(dimensions), date, metrics);
  }

  private static StarTree.DateDimension dateDimension(String field, JsonObject json) {
    return json.optional("calendar_intervals").stream()
        .flatMap(intervals -> intervals.list().stream())
        .map(interval -> interval.as(name -> StarTree.DateDimension.of(field, name)))
        .reduce(StarTree.DateDimension::finest)
        .orElseGet(() -> StarTree.DateDimension.of(field, "minute"));
  }

  private MappedField field(JsonObject json, Predicate<FieldType> allowed, String expected) {
    JsonValue name = json.required("name");
    MappedField field = fields.get(name.text());
    if (field == null) {
      throw name.invalid("field [" + name.text() + "] is not mapped");
    }
    if (!allowed.test(field.type())) {
      throw name.invalid(
          "expected " + expected + ", but [" + field.name() + "] is " + field.type());
    }
    return field.requireDocValues(name.path());
  }
}
