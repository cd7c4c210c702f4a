package dev.shardbench.datasets.grow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.datasets.read.Document;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one pass over a sample tells of its fields, ids and routing. */
public final class Profile {
  /** Keys that are data, such as a map by user, would need memory without end. They stay. */
  private static final int MAX_FIELDS = 5000;

  private static final String DIMENSION = "time_series_dimension";

  private final Mapping mapping;
  private final boolean timeSeries;
  private final long seed;
  private final Counts counts;
  private final Map<String, String> types = new HashMap<>();
  private final Map<String, Field> fields = new HashMap<>();
  private final Ids ids;
  private final Field routing;
  private @Nullable Set<String> equalToId;
  private @Nullable Set<String> equalToRouting;

  public Profile(JsonNode mapping, long sampleBytes, long seed) {
    this.mapping = Mapping.of(mapping);
    this.seed = seed;
    timeSeries = mapping.findValues(DIMENSION).stream().anyMatch(JsonNode::asBoolean);
    counts = new Counts(sampleBytes);
    ids = new Ids(counts, Hashes.of(seed, "_id"));
    routing = new Field("", new Scalar("", 0, "", true, 0, 0), counts, Hashes.of(seed, "_routing"));
  }

  public void learn(Document document) {
    List<Scalar> scalars = Scalar.allIn(document.source());
    for (Scalar each : scalars) {
      if (fields.size() < MAX_FIELDS) {
        String type = types.computeIfAbsent(each.path(), this::type);
        fields.computeIfAbsent(
            name(each), name -> new Field(type, each, counts, Hashes.of(seed, name)));
      }
      Field field = field(each);
      if (field != null) {
        field.learn(each.text());
      }
    }
    ids.learn(document.id());
    equalToId = stillEqual(equalToId, scalars, document.id());
    if (document.routing() != null) {
      routing.learn(document.routing());
      equalToRouting = stillEqual(equalToRouting, scalars, document.routing());
    }
  }

  /** No grown document will have this id. */
  public void reserve(String id) {
    ids.reserve(id);
  }

  /** The type of the field, or of the field that it is a part of; empty if it has none. */
  private String type(String path) {
    JsonNode field = mapping.field(path);
    int dot = path.lastIndexOf('.');
    String outer = dot < 0 ? "" : type(path.substring(0, dot));
    if (outer.equals(DIMENSION) || (field != null && field.path(DIMENSION).asBoolean())) {
      return DIMENSION; // No type that gets new values, so the series stay as they are.
    }
    String type = field == null ? outer : field.path("type").asText();
    return type.matches("object|nested|passthrough") ? "" : type;
  }

  /** A point's longitude and latitude have ranges of their own, also in an array. */
  private String name(Scalar scalar) {
    return scalar.index() > 0 && "geo_point".equals(types.get(scalar.path()))
        ? scalar.path() + "[" + scalar.index() + "]"
        : scalar.path();
  }

  private static Set<String> stillEqual(
      @Nullable Set<String> paths, List<Scalar> scalars, String key) {
    Set<String> equal = new HashSet<>();
    for (Scalar each : scalars) {
      if (each.text().equals(key) && (paths == null || paths.contains(each.path()))) {
        equal.add(each.path());
      }
    }
    return equal;
  }

  /** The fields whose values grown documents can only repeat, although most of them are rare. */
  public List<String> repeatedFields() {
    return fields.entrySet().stream()
        .filter(each -> each.getValue().repeatsRareValues())
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  void fit() {
    fields.values().forEach(Field::fit);
    ids.fit();
    routing.fit();
  }

  @Nullable Field field(Scalar scalar) {
    return fields.get(name(scalar));
  }

  boolean isTimeSeries() {
    return timeSeries;
  }

  Ids ids() {
    return ids;
  }

  /** Null if it stays, as it must for a child to be on its parent's shard. */
  Field.@Nullable Source routingLike(String value) {
    return types.containsValue("join") ? null : routing.like(value);
  }

  boolean isId(Scalar scalar) {
    return equalToId != null && equalToId.contains(scalar.path());
  }

  boolean isRouting(Scalar scalar) {
    return equalToRouting != null && equalToRouting.contains(scalar.path());
  }
}
