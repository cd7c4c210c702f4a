package dev.shardbench.engine.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.request.HitsRequest;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.engine.request.SourceFilter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a document's JSON down to what a {@code _source} filter asks for.
 *
 * @param keepsEmptied whether a member that the excludes left empty stays, while empty containers
 *     in arrays go. Otherwise it is the reverse.
 */
record SourceView(SourceFilter filter, boolean keepsEmptied) {
  /** Elasticsearch has both behaviours, and chooses between them like this. */
  static SourceView of(HitsRequest request) {
    boolean wildcard =
        request.source().excludes().stream().anyMatch(pattern -> pattern.text().contains("*"));
    return new SourceView(request.source(), wildcard || !request.fields().isEmpty());
  }

  JsonNode cut(JsonNode source) {
    return members(source, "", filter.includes().isEmpty());
  }

  private ObjectNode members(JsonNode object, String prefix, boolean included) {
    ObjectNode kept = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String path = prefix + member.getKey();
      if (!covers(filter.excludes(), path)) {
        JsonNode value = keep(member.getValue(), path, included || covers(filter.includes(), path));
        if (value != null) {
          kept.set(member.getKey(), value);
        }
      }
    }
    return kept;
  }

  /** A container that no pattern includes is kept only if something inside it is. */
  private @Nullable JsonNode keep(JsonNode value, String path, boolean included) {
    if (value.isValueNode()) {
      return included ? value : null;
    }
    JsonNode kept =
        value.isObject() ? members(value, path + ".", included) : elements(value, path, included);
    return !kept.isEmpty() || (included && (value.isEmpty() || keepsEmptied)) ? kept : null;
  }

  private ArrayNode elements(JsonNode array, String path, boolean included) {
    ArrayNode kept = JsonNodeFactory.instance.arrayNode();
    for (JsonNode element : array) {
      JsonNode value = keep(element, path, included);
      if (value != null && (value.isValueNode() || !value.isEmpty() || !keepsEmptied)) {
        kept.add(value);
      }
    }
    return kept;
  }

  /** Whether a pattern names the path, or an object that a key with dots implies. */
  private static boolean covers(List<NamePattern> patterns, String path) {
    for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
      for (NamePattern pattern : patterns) {
        if (pattern.matches(path.substring(0, end))) {
          return true;
        }
      }
    }
    return false;
  }
}
