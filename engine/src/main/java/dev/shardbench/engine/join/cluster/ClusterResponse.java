package dev.shardbench.engine.join.cluster;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.join.JoinLog;
import dev.shardbench.engine.join.projection.ProjectedFields;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A server's response, to which the coordinator adds. Its numbers keep all their digits. */
final class ClusterResponse {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final ObjectNode response;

  ClusterResponse(byte[] bytes) {
    try {
      response = JSON.readValue(bytes, ObjectNode.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<JsonNode> hits() {
    return response.path("hits").path("hits").valueStream().toList();
  }

  int shards() {
    return response.path("_shards").path("total").asInt();
  }

  /** A projected name hides a field of the parent's own. */
  void add(ProjectedFields projected) {
    List<JsonNode> hits = hits();
    for (int position = 0; position < hits.size(); position++) {
      ObjectNode hit = (ObjectNode) hits.get(position);
      if (hit.get("fields") instanceof ObjectNode own) {
        own.remove(projected.names());
      }
      if (projected.has(position)) {
        hit.putPOJO("fields", fields(hit.path("fields"), projected, position));
      }
    }
  }

  /** Sets {@code took} to the whole join's time: the server's covers only the last call. */
  byte[] finish(JoinLog log, long startNanos) {
    response.put("took", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
    if (!log.isEmpty()) {
      response.putPOJO("planner", (Streamed) log::write);
    }
    try {
      return JSON.writeValueAsBytes(response);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Projected values go straight into the response: no tree is made of them. */
  private static Streamed fields(JsonNode own, ProjectedFields projected, int hit) {
    return json -> {
      json.writeStartObject();
      for (Map.Entry<String, JsonNode> field : own.properties()) {
        json.writeObjectField(field.getKey(), field.getValue());
      }
      projected.write(hit, json);
      json.writeEndObject();
    };
  }

  /** A value in a tree that writes itself. */
  @FunctionalInterface
  private interface Streamed extends JsonSerializable {
    void write(JsonGenerator json) throws IOException;

    @Override
    default void serialize(JsonGenerator json, SerializerProvider provider) throws IOException {
      write(json);
    }

    @Override
    default void serializeWithType(
        JsonGenerator json, SerializerProvider provider, TypeSerializer types) throws IOException {
      write(json);
    }
  }
}
