package dev.shardbench.workloads.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.search.SearchBody;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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

  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX][XX]")
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT);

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

  /**
   * By the first of the dotted keys that it has, as one key or in nested objects as a log shipper
   * stores it.
   */
  static JsonNode field(JsonNode line, String... keys) {
    for (String key : keys) {
      int dot = key.indexOf('.');
      JsonNode value =
          line.has(key) || dot < 0
              ? line.path(key)
              : field(line.path(key.substring(0, dot)), key.substring(dot + 1));
      if (!value.isMissingNode()) {
        return value;
      }
    }
    return MissingNode.getInstance();
  }

  /** A body that a log has as text, or that a tool has parsed; empty if there is none. */
  static String text(JsonNode body) {
    return body.isContainerNode() ? body.toString() : body.asText("");
  }

  /** A time as any of the logs writes it, or 0. One with no zone is taken as UTC. */
  static long millis(String time) {
    try {
      return OffsetDateTime.parse(time.replace(',', '.').replace(' ', 'T'), TIME)
          .toInstant()
          .toEpochMilli();
    } catch (DateTimeException | ArithmeticException none) {
      return 0;
    }
  }

  /** One name, or a list of them joined by commas. */
  static String names(JsonNode value) {
    return SearchBody.oneOrMany(value).stream()
        .map(JsonNode::asText)
        .collect(Collectors.joining(","));
  }
}
