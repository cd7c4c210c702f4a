package dev.shardbench.engine.index;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.UnsupportedException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.lucene.codecs.Codec;
import org.jspecify.annotations.Nullable;

/** All that is known of an index before it holds a document. Making one checks it. */
public final class IndexDefinition {
  private static final String FILE = "index.json";
  private static final String PARTITION_SIZE = "routing_partition_size";
  private static final String ROUTING_SHARDS = "number_of_routing_shards";
  private static final String DEFAULT_FIELD = "query.default_field";
  private static final String CODEC = "codec";

  /**
   * The last three say how a server goes on writing. An index here never changes once it is loaded.
   */
  private static final String[] SETTINGS = {
    PARTITION_SIZE,
    ROUTING_SHARDS,
    DEFAULT_FIELD,
    CODEC,
    "translog.durability",
    "translog.sync_interval",
    "merge.policy"
  };

  /** OpenSearch needs these two beside a star-tree. */
  private static final Map<String, String> FOR_STAR_TREES =
      Map.of("composite_index", "true", "append_only.enabled", "true");

  private static final Pattern NAME =
      Pattern.compile("(?![-_+]|\\.{1,2}$)[^\\\\/*?\"<>|,#:\\s\\p{Cntrl}]{1,255}");

  private final String name;
  private final ObjectNode json;
  private final IndexMapping mapping;
  private final Routing routing;
  private final boolean compresses;

  private IndexDefinition(String name, ObjectNode json) {
    if (!NAME.matcher(name).matches()) {
      throw new InvalidInputException("[" + name + "] is not a valid index name");
    }
    JsonObject parts = new JsonValue(json, "").object();
    this.name = name;
    this.json = json;
    Routing standard = Routing.of(parts.required("shards").integerAtLeast(1));
    JsonObject settings = parts.required("settings").object().allowOnly(FOR_STAR_TREES, SETTINGS);
    List<String> defaultFields =
        settings
            .optional(DEFAULT_FIELD)
            .map(names -> names.oneOrMany().stream().map(JsonValue::text).toList())
            .orElse(List.of("*"));
    this.mapping =
        UnsupportedException.namingAll(
            parts.required("mappings"), each -> MappingParser.parse(each, defaultFields));
    this.compresses =
        settings.has(CODEC) && settings.required(CODEC).equalsOption("best_compression", "default");
    this.routing =
        new Routing(
            standard.shards(),
            settings.integerAtLeast(ROUTING_SHARDS, 1, standard.routingShards()),
            settings.integerAtLeast(PARTITION_SIZE, 1, 1));
    if (routing.partitionSize() > 1 && !mapping.routingRequired()) {
      throw settings.invalid(PARTITION_SIZE + " needs a mapping with _routing: {required: true}");
    }
  }

  /** An index with default settings. */
  public static IndexDefinition of(String name, String mappingJson, int shards) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("shards", shards);
    json.set("mappings", parse(mappingJson, "mappings").node());
    json.putObject("settings");
    return new IndexDefinition(name, json);
  }

  /** With index settings, each bare, prefixed with {@code index.}, or inside {@code index}. */
  public IndexDefinition withSettings(String settingsJson) {
    ObjectNode copy = json.deepCopy();
    flatten(parse(settingsJson, "settings"), copy.putObject("settings"));
    return new IndexDefinition(name, copy);
  }

  private static void flatten(JsonValue settings, ObjectNode flat) {
    for (Map.Entry<String, JsonValue> setting : settings.object().members().entrySet()) {
      String key = setting.getKey().replaceFirst("^index\\.", "");
      if (key.equals("index")) {
        flatten(setting.getValue(), flat);
      } else if (flat.replace(key, setting.getValue().node()) != null) {
        throw settings.invalid("[" + key + "] is set twice");
      }
    }
  }

  private static JsonValue parse(String json, String root) {
    return JsonValue.parse(json.getBytes(StandardCharsets.UTF_8), root);
  }

  /** Whether a folder holds an index whose loading finished. */
  public static boolean existsIn(Path indexFolder) {
    return Files.isRegularFile(indexFolder.resolve(FILE));
  }

  static IndexDefinition readFrom(Path indexFolder) throws IOException {
    JsonValue json = JsonValue.parse(Files.readAllBytes(indexFolder.resolve(FILE)), FILE);
    return new IndexDefinition(json.object().required("name").text(), (ObjectNode) json.node());
  }

  /** Marks the folder as a complete index, so it is the last step of loading. */
  public void writeTo(Path indexFolder) throws IOException {
    Files.writeString(indexFolder.resolve(FILE), json.deepCopy().put("name", name).toString());
  }

  public String name() {
    return name;
  }

  public IndexMapping mapping() {
    return mapping;
  }

  /** How its segments are written. */
  public Codec codec() {
    return compresses ? new CompactCodec() : Codec.getDefault();
  }

  public Routing routing() {
    return routing;
  }

  /** The shard that holds, or would hold, a document. An empty routing value counts as none. */
  public int shardOf(String id, @Nullable String route) {
    boolean routed = route != null && !route.isEmpty();
    if (!routed && mapping.routingRequired()) {
      throw new InvalidInputException(
          "document [" + id + "] has no routing value, but index [" + name + "] requires one");
    }
    return routing.shardOf(id, routed ? route : null);
  }
}
