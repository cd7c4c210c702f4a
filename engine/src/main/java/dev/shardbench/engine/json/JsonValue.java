package dev.shardbench.engine.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A JSON value and its path, such as {@code query.bool.must[0]}. Each accessor refuses a value of
 * another kind. As in Elasticsearch, numbers and booleans may be written as strings.
 */
public record JsonValue(JsonNode node, String path) {
  private static final int MAX_DEPTH = 400;
  private static final ObjectReader READER =
      new ObjectMapper(
              JsonFactory.builder()
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  .build())
          .readerFor(JsonNode.class);

  /** Parses one JSON value, whose paths start with {@code root}. No input is an empty object. */
  public static JsonValue parse(byte[] json, String root) {
    try (JsonParser parser = READER.createParser(json)) {
      return new JsonValue(read(parser, root), root);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode read(JsonParser parser, String root) throws IOException {
    try {
      if (parser.nextToken() == null) {
        return READER.createObjectNode();
      }
      JsonNode node = READER.readValue(parser);
      if (parser.nextToken() != null) {
        throw new InvalidInputException(root, "more text follows the JSON value");
      }
      return node;
    } catch (StreamConstraintsException e) {
      throw new LimitExceededException(root, e.getOriginalMessage().replaceAll(", from `.*`", ""));
    } catch (JsonProcessingException e) {
      String inside = parser.getParsingContext().pathAsPointer().toString().replace('/', '.');
      String path = (root + inside).replaceFirst("^\\.", "");
      throw new InvalidInputException(path, "malformed JSON: " + e.getOriginalMessage());
    }
  }

  public JsonObject object() {
    if (!node.isObject()) {
      throw expected("an object");
    }
    return new JsonObject(this);
  }

  /** This object, refusing any key but the given ones. */
  public JsonObject object(String... allowedKeys) {
    return object().allowOnly(allowedKeys);
  }

  public List<JsonValue> list() {
    if (!node.isArray()) {
      throw expected("an array");
    }
    List<JsonValue> elements = new ArrayList<>(node.size());
    for (int i = 0; i < node.size(); i++) {
      elements.add(new JsonValue(node.get(i), path + "[" + i + "]"));
    }
    return elements;
  }

  /** The elements of an array, or else this value alone. */
  public List<JsonValue> oneOrMany() {
    return node.isArray() ? list() : List.of(this);
  }

  public Scalar scalar() {
    return new Scalar(text(), node.isNumber(), path);
  }

  /** The text of a string, number or boolean. */
  public String text() {
    if (!node.isValueNode() || node.isNull()) {
      throw expected("a string, number or boolean");
    }
    return node.asText();
  }

  /** Converts the text, and adds the path to any error from the converter. */
  public <T> T as(Function<String, T> converter) {
    return scalar().as(converter);
  }

  public boolean bool() {
    return switch (node.asText()) {
      case "true" -> true;
      case "false" -> false;
      default -> throw expected("true or false");
    };
  }

  /** True for {@code word}, false for {@code other}, ignoring case. Refuses anything else. */
  public boolean equalsOption(String word, String other) {
    if (!text().equalsIgnoreCase(word) && !text().equalsIgnoreCase(other)) {
      throw expected("[" + other + "] or [" + word + "]");
    }
    return text().equalsIgnoreCase(word);
  }

  public double number() {
    try {
      double value = node.isNumber() ? node.doubleValue() : Double.parseDouble(node.asText());
      if (Double.isFinite(value)) {
        return value;
      }
    } catch (NumberFormatException e) {
      throw expected("a number");
    }
    throw expected("a finite number");
  }

  public long wholeNumber() {
    if (node.isInt() || node.isLong()) {
      return node.longValue();
    }
    try {
      return new BigDecimal(node.asText()).longValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      throw expected("a whole number");
    }
  }

  public int integerAtLeast(int minimum) {
    long value = wholeNumber();
    if (value < minimum || value > Integer.MAX_VALUE) {
      throw expected("a whole number from " + minimum + " to " + Integer.MAX_VALUE);
    }
    return (int) value;
  }

  public InvalidInputException invalid(String problem) {
    return new InvalidInputException(path, problem);
  }

  public InvalidInputException expected(String what) {
    String found = node.isObject() ? "an object" : node.isArray() ? "an array" : node.toString();
    return invalid("expected " + what + ", but found " + found);
  }
}
