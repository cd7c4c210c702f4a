package dev.shardbench.engine.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Loads small indices and reads responses. Its JSON may have bare keys and single quotes. */
final class JoinFixture {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .build();

  private JoinFixture() {}

  static JsonNode json(String text) {
    try {
      return JSON.readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void load(Path folder, String index, int shards, String types, String... documents)
      throws IOException {
    load(folder, index, shards, types, null, List.of(documents));
  }

  /** Ids count from 1. The types are a map from field to type, or to its whole mapping. */
  static void load(
      Path folder,
      String index,
      int shards,
      String types,
      @Nullable String routeBy,
      List<String> documents)
      throws IOException {
    var properties = JSON.createObjectNode();
    for (Map.Entry<String, JsonNode> field : json(types).properties()) {
      JsonNode type = field.getValue();
      properties.set(
          field.getKey(), type.isObject() ? type : JSON.createObjectNode().set("type", type));
    }
    String mapping = "{\"properties\": " + properties + "}";
    try (IndexLoader loader =
        IndexLoader.create(folder, IndexDefinition.of(index, mapping, shards))) {
      loader.assumeUniqueIds();
      for (int i = 0; i < documents.size(); i++) {
        JsonNode document = json(documents.get(i));
        String routing = routeBy == null ? null : document.get(routeBy).asText();
        loader.add(Integer.toString(i + 1), routing, document.toString().getBytes(UTF_8));
      }
      loader.commit();
    }
  }

  static SearchResult search(Engine engine, String index, String body) throws IOException {
    return engine.search(index, json(body).toString());
  }

  static List<String> ids(SearchResult result) {
    return List.copyOf(fields(result).keySet());
  }

  static long total(SearchResult result) {
    return json(result.json()).at("/hits/total/value").asLong();
  }

  /** Each hit's {@code fields} by its id, with every array sorted. */
  static Map<String, JsonNode> fields(SearchResult result) {
    Map<String, JsonNode> fields = new TreeMap<>();
    for (JsonNode hit : json(result.json()).at("/hits/hits")) {
      JsonNode own = hit.has("fields") ? hit.get("fields") : JSON.createObjectNode();
      fields.put(hit.get("_id").asText(), sorted(own));
    }
    return fields;
  }

  static Map<String, JsonNode> expected(String fieldsById) {
    Map<String, JsonNode> fields = new TreeMap<>();
    json(fieldsById).properties().forEach(hit -> fields.put(hit.getKey(), sorted(hit.getValue())));
    return fields;
  }

  private static JsonNode sorted(JsonNode node) {
    if (node.isArray()) {
      return JSON.createArrayNode()
          .addAll(
              node.valueStream()
                  .map(JoinFixture::sorted)
                  .sorted(Comparator.comparing(JsonNode::toString))
                  .toList());
    }
    if (!node.isObject()) {
      return node;
    }
    var object = JSON.createObjectNode();
    node.properties().forEach(member -> object.set(member.getKey(), sorted(member.getValue())));
    return object;
  }
}
