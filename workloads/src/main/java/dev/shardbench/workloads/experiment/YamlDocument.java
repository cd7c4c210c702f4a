package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** YAML 1.2 or JSON as a JSON tree that remembers the line of every entry. */
final class YamlDocument {
  private static final int MOST_CHARACTERS = 16 << 20;
  private static final int MOST_VALUES = 2_000_000;
  private static final int DEEPEST = 200;

  /** A number as JSON spells it. Others, such as {@code 01234} and {@code 0x1F}, stay text. */
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?((0|[1-9]\\d*)(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,4})?");

  private static final Pattern JSON_START = Pattern.compile("[\\uFEFF\\s]*\\{\\s*\"");

  private static final LoadSettings SETTINGS =
      LoadSettings.builder()
          .setSchema(new CoreSchema())
          .setCodePointLimit(MOST_CHARACTERS)
          .setMaxAliasesForCollections(10_000)
          .build();

  private final String file;
  private final Path folder;
  private final UnaryOperator<Path> files;
  private final Map<JsonPointer, Integer> lines = new HashMap<>();
  private final JsonNode tree;

  YamlDocument(String file, Path folder, String written) {
    this(file, folder, written, UnaryOperator.identity());
  }

  YamlDocument(String file, Path folder, String written, UnaryOperator<Path> files) {
    this.files = files;
    this.file = file;
    this.folder = folder;
    // JSON may be indented with tabs, which YAML forbids. Its strings cannot hold a raw one.
    String text = JSON_START.matcher(written).lookingAt() ? written.replace('\t', ' ') : written;
    try {
      checkDepth(text);
      Node root =
          new Compose(SETTINGS)
              .composeString(text)
              .orElseThrow(() -> new ExperimentException(file + ": the file is empty"));
      tree = convert(root, JsonPointer.empty(), 0);
    } catch (MarkedYamlEngineException e) {
      int pasted = text.indexOf(":\u00A0");
      throw pasted >= 0
          ? mistake(
              (int) text.substring(0, pasted + 1).lines().count(),
              "a no-break space follows a key. Type an ordinary space there")
          : mistake(line(e.getProblemMark()), "not valid YAML or JSON: " + e.getProblem());
    } catch (YamlEngineException e) {
      throw new ExperimentException(file + ": not valid YAML or JSON: " + e.getMessage());
    }
  }

  Path folder() {
    return folder;
  }

  UnaryOperator<Path> files() {
    return files;
  }

  JsonNode tree() {
    return tree;
  }

  /** The file and line of an entry, or of the nearest enclosing one that was written. */
  String place(JsonPointer pointer) {
    JsonPointer known = pointer;
    while (known != null && !lines.containsKey(known)) {
      known = known.head();
    }
    return file + ", line " + lines.getOrDefault(known, 1);
  }

  /** Runs before the tree is built, which recurses. */
  private void checkDepth(String text) {
    int depth = 0;
    for (Event event : new Parse(SETTINGS).parseString(text)) {
      if (event instanceof CollectionEndEvent) {
        depth--;
      } else if (event instanceof CollectionStartEvent && ++depth > DEEPEST) {
        throw mistake(line(event.getStartMark()), "nested deeper than " + DEEPEST);
      }
    }
  }

  private JsonNode convert(Node node, JsonPointer pointer, int depth) {
    int line = line(node.getStartMark());
    lines.putIfAbsent(pointer, line);
    if (depth > DEEPEST || lines.size() > MOST_VALUES) {
      throw mistake(line, "too large or too deep once its aliases are expanded");
    }
    if (node instanceof SequenceNode sequence) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      for (Node item : sequence.getValue()) {
        array.add(convert(item, pointer.appendIndex(array.size()), depth + 1));
      }
      return array;
    }
    if (node instanceof MappingNode mapping) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      for (NodeTuple entry : mapping.getValue()) {
        int keyLine = line(entry.getKeyNode().getStartMark());
        if (!(entry.getKeyNode() instanceof ScalarNode key)) {
          throw mistake(keyLine, "a key must be text. Put a \"{{parameter}}\" in quotes");
        }
        JsonPointer child = pointer.appendProperty(key.getValue());
        Integer earlier = lines.put(child, keyLine);
        if (earlier != null) {
          throw mistake(
              keyLine, "duplicate key '" + key.getValue() + "', first on line " + earlier);
        }
        object.set(key.getValue(), convert(entry.getValueNode(), child, depth + 1));
      }
      return object;
    }
    return scalar((ScalarNode) node);
  }

  private static JsonNode scalar(ScalarNode node) {
    String text = node.getValue();
    Tag tag = node.getTag();
    if (tag.equals(Tag.NULL)) {
      return NullNode.instance;
    }
    if (tag.equals(Tag.BOOL)) {
      return BooleanNode.valueOf(Boolean.parseBoolean(text));
    }
    if (!(tag.equals(Tag.INT) || tag.equals(Tag.FLOAT)) || !NUMBER.matcher(text).matches()) {
      return TextNode.valueOf(text);
    }
    if (tag.equals(Tag.FLOAT)) {
      return DecimalNode.valueOf(new BigDecimal(text));
    }
    BigInteger whole = new BigInteger(text);
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (whole.bitLength() < Integer.SIZE) {
      return nodes.numberNode(whole.intValue());
    }
    return whole.bitLength() < Long.SIZE
        ? nodes.numberNode(whole.longValue())
        : nodes.numberNode(whole);
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }

  private ExperimentException mistake(int line, String cause) {
    return new ExperimentException(file + ", line " + line + ": " + cause);
  }
}
