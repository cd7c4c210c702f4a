package dev.shardbench.workloads.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.search.SearchBody;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Parses the JSON in a log. Its errors are never shown, since they quote the text. */
final class LogJson {
  /** An experiment's body may nest about twice as deep. */
  private static final int MAX_DEPTH = 100;

  static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private LogJson() {}

  /** The object at the start of the text, whatever follows it. */
  static ObjectNode object(String text) throws IOException {
    if (MAPPER.readTree(text) instanceof ObjectNode object) {
      return object;
    }
    throw new IOException("not an object");
  }

  static List<ObjectNode> objects(String text) throws IOException {
    List<ObjectNode> objects = new ArrayList<>();
    for (String line : text.lines().filter(each -> !each.isBlank()).toList()) {
      objects.add(object(line));
    }
    return objects;
  }

  /** By its dotted key, or in nested objects as a log shipper stores it. */
  static JsonNode field(JsonNode line, String key) {
    int dot = key.indexOf('.');
    if (line.has(key) || dot < 0) {
      return line.path(key);
    }
    return field(line.path(key.substring(0, dot)), key.substring(dot + 1));
  }

  /** One name, or a list of them joined by commas. */
  static String names(JsonNode value) {
    return SearchBody.oneOrMany(value).stream()
        .map(JsonNode::asText)
        .collect(Collectors.joining(","));
  }
}
