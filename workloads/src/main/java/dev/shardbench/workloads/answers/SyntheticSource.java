package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.engine.index.DateFormat;
import dev.shardbench.engine.json.InvalidInputException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells whether two documents differ only as synthetic source makes them. It puts a document
 * together from the indexed values, so it sorts arrays, expands dotted names, drops nulls, and
 * writes each value in its type's one notation and precision.
 */
public final class SyntheticSource {
  /** A key of ours in a mapping, which no server is sent. */
  public static final String MARK = "_synthetic_source";

  private static final Pattern NUMERIC =
      Pattern.compile("byte|short|integer|(unsigned_)?long|double|(half_|scaled_)?float");
  private static final Pattern LAT_LON = Pattern.compile("([-\\d.E]+)\\s*,\\s*([-\\d.E]+)");
  private static final Pattern LON_LAT =
      Pattern.compile("(?i)(?:POINT\\s*\\(|\\[)\\s*([-\\d.E]+)[\\s,]+([-\\d.E]+)\\s*[)\\]]");

  private final Map<String, JsonNode> fields = new HashMap<>();
  private final boolean declared;
  private final boolean possible;

  /**
   * The settings of an index that we did not load are not known, so it may have synthetic source.
   */
  SyntheticSource(Collection<JsonNode> mappings, boolean ownData) {
    declared = mappings.stream().anyMatch(mapping -> mapping.has(MARK));
    possible = declared || !ownData;
    mappings.stream()
        .filter(mapping -> declared ? mapping.has(MARK) : possible)
        .flatMap(mapping -> MappingView.of(mapping).fields().stream())
        .forEach(field -> fields.putIfAbsent(field.name(), field.definition()));
  }

  /** A copy that tells the answer check what an index's settings say. */
  public static JsonNode mark(JsonNode mapping) {
    return mapping.<ObjectNode>deepCopy().put(MARK, true);
  }

  /**
   * Whether they differ, and only in that way. If so, the findings hear of it.
   *
   * @param path of the nested object that they are; empty for whole documents
   */
  boolean explains(String path, JsonNode first, JsonNode second, Findings findings) {
    if (!possible
        || first.equals(second)
        || !(declared || isSorted(first) || isSorted(second))
        || first.isMissingNode() != second.isMissingNode()
        || !values(path, first).equals(values(path, second))) {
      return false;
    }
    findings.agree();
    findings.note(
        "Some documents hold the same values and are spelt differently, as synthetic source spells them: in the order of arrays, in dotted names, or in the notation and precision of values.");
    return true;
  }

  /** Synthetic source always has its names in order. */
  private static boolean isSorted(JsonNode document) {
    List<String> names = document.propertyStream().map(Map.Entry::getKey).toList();
    return names.equals(names.stream().sorted().toList());
  }

  /** By field, in order. Only numbers keep their repeats. */
  private Map<String, List<String>> values(String path, JsonNode object) {
    Map<String, List<String>> values = new TreeMap<>();
    addMembers(path, object, values);
    values.replaceAll(
        (name, all) -> {
          String type = definition(name).path("type").asText();
          return type.equals("nested")
              ? all
              : (NUMERIC.matcher(type).matches() ? all.stream() : all.stream().distinct())
                  .sorted()
                  .toList();
        });
    return values;
  }

  private JsonNode definition(String name) {
    return fields.getOrDefault(name, MissingNode.getInstance());
  }

  private void addMembers(String path, JsonNode object, Map<String, List<String>> values) {
    object.forEachEntry(
        (key, value) -> add(path.isEmpty() ? key : path + "." + key, value, values));
  }

  private void add(String name, JsonNode written, Map<String, List<String>> values) {
    JsonNode field = definition(name);
    String type = field.path("type").asText();
    JsonNode value = written.isNull() ? field.path("null_value") : written;
    boolean isOneValue = type.matches("geo_point|.*_vector") && value.path(0).isNumber();
    if (value.isArray() && !isOneValue) {
      value.forEach(each -> add(name, each, values));
    } else if (value.isObject() && !type.matches("nested|geo_point|.*_range")) {
      addMembers(name, value, values);
    } else if (!value.isMissingNode() && !value.isNull()) {
      values.computeIfAbsent(name, any -> new ArrayList<>()).add(canonical(name, type, value));
    }
  }

  /** One text for all ways to write a value. One that its type cannot read stays as it is. */
  private String canonical(String name, String type, JsonNode value) {
    JsonNode field = definition(name);
    String text = value.isValueNode() ? value.asText() : value.toString();
    try {
      return switch (type) {
        case "nested" -> values(name, value).toString();
        case "byte", "short", "integer", "long", "unsigned_long" ->
            new BigDecimal(text).stripTrailingZeros().toString();
        case "double" -> Double.toString(Double.parseDouble(text));
        case "float" -> Float.toString(Float.parseFloat(text));
        case "half_float" -> Double.toString(toHalfFloat(Float.parseFloat(text)));
        case "scaled_float" ->
            Long.toString(
                Math.round(Double.parseDouble(text) * field.path("scaling_factor").asDouble(1e9)));
        case "dense_vector", "knn_vector" ->
            value.valueStream().map(JsonNode::floatValue).toList() + value.asText();
        case "date", "date_nanos" -> date(field, text);
        // The brackets make it a literal, which is never looked up.
        case "ip" ->
            text.contains(":") ? InetAddress.getByName("[" + text + "]").getHostAddress() : text;
        case "geo_point" -> point(value, text);
        case "integer_range", "long_range", "date_range" ->
            bound(field, value, "gt", 1) + " to " + bound(field, value, "lt", -1);
        default -> value.isObject() ? values(name, value).toString() : text;
      };
    } catch (IllegalArgumentException | InvalidInputException | UnknownHostException e) {
      return text;
    }
  }

  /** It has 11 bits of precision, and fewer below 2 to the -14. */
  private static double toHalfFloat(float value) {
    int scale = 10 - Math.max(-14, Math.getExponent(value));
    return Math.scalb(Math.rint(Math.scalb((double) value, scale)), -scale);
  }

  private static DateFormat format(JsonNode field) {
    return field.has("format") ? DateFormat.of(field.get("format").asText()) : DateFormat.DEFAULT;
  }

  private static String date(JsonNode field, String text) {
    DateFormat format = format(field);
    String belowMillis = text.replaceFirst("^.*:\\d\\d\\.\\d{3}(\\d*?)0*(\\D.*)?$|^.*$", "$1");
    return format.format(format.parse(text), ZoneOffset.UTC)
        + (field.path("type").asText().equals("date_nanos") ? belowMillis : "");
  }

  /** A range is kept with both of its ends included. */
  private static String bound(JsonNode field, JsonNode range, String excluding, int step) {
    boolean excluded = range.hasNonNull(excluding);
    String text = range.path(excluded ? excluding : excluding + "e").asText("");
    if (text.isEmpty()) {
      return "";
    }
    long end =
        field.path("type").asText().equals("date_range")
            ? format(field).parse(text)
            : Long.parseLong(text);
    return Long.toString(end + (excluded ? step : 0));
  }

  /** Each coordinate is kept in 32 bits. */
  private static String point(JsonNode value, String text) {
    Matcher latFirst =
        LAT_LON.matcher(
            value.has("lat")
                ? value.path("lat").asText() + "," + value.path("lon").asText()
                : text);
    Matcher lonFirst =
        LON_LAT.matcher(value.has("coordinates") ? value.get("coordinates").toString() : text);
    if (!latFirst.matches() && !lonFirst.matches()) {
      return text;
    }
    double lat = Double.parseDouble(latFirst.matches() ? latFirst.group(1) : lonFirst.group(2));
    double lon = Double.parseDouble(latFirst.matches() ? latFirst.group(2) : lonFirst.group(1));
    return (int) Math.floor(lat / Math.scalb(180.0, -32))
        + ","
        + (int) Math.floor(lon / Math.scalb(360.0, -32));
  }
}
