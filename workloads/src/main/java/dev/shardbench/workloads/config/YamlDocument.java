package dev.shardbench.workloads.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.reports.run.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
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
public final class YamlDocument {
  private static final int MAX_CHARACTERS = 16 << 20;
  private static final int MAX_VALUES = 2_000_000;
  private static final int MAX_DEPTH = 200;

  /** A number as JSON spells it. Others, such as {@code 01234} and {@code 0x1F}, stay text. */
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?((0|[1-9]\\d*)(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,4})?");

  private static final Pattern JSON_START = Pattern.compile("[\\uFEFF\\s]*\\{\\s*\"");

  /**
   * The parser's messages go on to quote the text, which may be a password. These starts do not.
   */
  private static final Pattern QUOTABLE_PROBLEM =
      Pattern.compile(
          "(mapping (keys|values)|sequence entries) are not allowed here|could not find expected ':'"
              + "|found unexpected (end of stream|document separator)|found unknown escape character"
              + "|found character '\\\\t\\(TAB\\)'|found undefined (alias|tag handle)|but found another document"
              + "|expected (<block end>|',' or '[}\\]]'|the node content|'<document start>')");

  private static final String UNEXPECTED = "a character that cannot stand here";

  private final String file;
  private final Path folder;
  private final int firstLine;
  private final FileLocator files;
  private final Map<JsonPointer, Integer> lines = new HashMap<>();
  private final Set<JsonPointer> paths = new HashSet<>();
  private final JsonNode tree;
  private int lastLine = 1;

  public YamlDocument(String file, Path folder, String written) {
    this(file, folder, written, FileLocator.AS_NAMED);
  }

  public YamlDocument(String file, Path folder, String written, FileLocator files) {
    this(file, folder, written, files, 1);
  }

  /** For a part of a file, which begins on its {@code firstLine}. */
  YamlDocument(String file, Path folder, String written, FileLocator files, int firstLine) {
    this.firstLine = firstLine;
    this.files = files;
    this.file = file;
    this.folder = folder;
    // JSON may be indented with tabs, which YAML forbids. Its strings cannot hold a raw one.
    String text = JSON_START.matcher(written).lookingAt() ? written.replace('\t', ' ') : written;
    try {
      checkSize(text);
      Node root =
          new Compose(settings(text))
              .composeString(text)
              .orElseThrow(() -> new ExperimentException(file + ": the file is empty"));
      tree = convert(root, JsonPointer.empty(), 0);
    } catch (MarkedYamlEngineException e) {
      int pasted = text.indexOf(":\u00A0");
      throw pasted >= 0
          ? mistake(
              (int) text.substring(0, pasted + 1).lines().count(),
              "a no-break space follows a key. Type an ordinary space there")
          : mistake(line(e.getProblemMark()), notYaml(e.getProblem()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw mistake(
          lastLine, "not valid YAML or JSON: " + UNEXPECTED + ", on this line or a later one");
    }
  }

  /** The parser fails on an emoji that straddles two buffers, so one buffer holds all the text. */
  private static LoadSettings settings(String text) {
    return LoadSettings.builder()
        .setSchema(new CoreSchema())
        .setCodePointLimit(MAX_CHARACTERS)
        .setMaxAliasesForCollections(MAX_VALUES)
        .setBufferSize(text.length() + 1)
        .build();
  }

  public static String readText(Path file) {
    try {
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new ExperimentException(file + ": not UTF-8 text. Save it as UTF-8");
    } catch (IOException e) {
      throw new ExperimentException("Cannot read " + file + ": " + AtomicFile.cause(e));
    }
  }

  /** One that ships inside the program. */
  public static YamlDocument ofResource(String name) {
    return new YamlDocument(name, Path.of(""), readResource(name));
  }

  public static String readResource(String name) {
    try (InputStream content = YamlDocument.class.getResourceAsStream(name)) {
      return new String(requireNonNull(content, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path folder() {
    return folder;
  }

  /** Takes an entry's text for a path from the document's folder. */
  Path pathAt(JsonPointer entry, String text) {
    paths.add(entry);
    return folder.resolve(text);
  }

  /** The entries that have been read as paths. */
  public Set<JsonPointer> paths() {
    return Set.copyOf(paths);
  }

  FileLocator files() {
    return files;
  }

  public ConfigNode root() {
    return new ConfigNode(this, JsonPointer.empty(), tree);
  }

  /** The file and line of an entry, or of the nearest enclosing one that was written. */
  String place(JsonPointer pointer) {
    JsonPointer known = pointer;
    while (known != null && !lines.containsKey(known)) {
      known = known.head();
    }
    return place(lines.getOrDefault(known, 1));
  }

  private String place(int line) {
    return file + ", line " + (firstLine - 1 + line);
  }

  private static String notYaml(String problem) {
    Matcher quotable = QUOTABLE_PROBLEM.matcher(problem);
    return "not valid YAML or JSON: "
        + (quotable.lookingAt() ? quotable.group() : UNEXPECTED)
        + ". Put text with special characters in single quotes";
  }

  private record Size(long values, long characters) {
    Size plus(Size other) {
      return new Size(values + other.values, characters + other.characters);
    }

    Size minus(Size other) {
      return new Size(values - other.values, characters - other.characters);
    }
  }

  /** A collection that has not ended, and the size of all before it. */
  private record OpenCollection(Optional<Anchor> anchor, Size before) {}

  static void checkLength(String file, String text) {
    if (text.length() > MAX_CHARACTERS) {
      throw new ExperimentException(file + ": longer than " + MAX_CHARACTERS + " characters");
    }
  }

  /** Runs before the tree is built, which recurses and expands every alias. */
  private void checkSize(String text) {
    checkLength(file, text);
    Map<Anchor, Size> anchors = new HashMap<>();
    Deque<OpenCollection> open = new ArrayDeque<>();
    Size total = new Size(0, 0);
    for (Event event : new Parse(settings(text)).parseString(text)) {
      lastLine = line(event.getStartMark());
      if (event instanceof AliasEvent alias) {
        Size size = anchors.get(alias.getAlias());
        if (size == null) {
          throw mistake(
              lastLine,
              "not valid YAML: * starts an alias, and no anchor of that name ends before it. Put text that starts with * in single quotes");
        }
        total = total.plus(size);
      } else if (event instanceof ScalarEvent scalar) {
        Size size = new Size(1, scalar.getValue().length());
        scalar.getAnchor().ifPresent(anchor -> anchors.put(anchor, size));
        total = total.plus(size);
      } else if (event instanceof CollectionStartEvent start) {
        start.getAnchor().ifPresent(anchors::remove);
        open.push(new OpenCollection(start.getAnchor(), total));
        total = total.plus(new Size(1, 0));
      } else if (event instanceof CollectionEndEvent) {
        OpenCollection ended = open.pop();
        Size size = total.minus(ended.before());
        // An anchor of the same name inside it is the later one, and stays.
        ended.anchor().ifPresent(anchor -> anchors.putIfAbsent(anchor, size));
      }
      if (open.size() > MAX_DEPTH) {
        throw mistake(lastLine, "nested deeper than " + MAX_DEPTH);
      }
      if (total.values() > MAX_VALUES || total.characters() > MAX_CHARACTERS) {
        String limits = MAX_VALUES + " keys and values, and " + MAX_CHARACTERS + " characters";
        throw mistake(
            lastLine, "too large once its aliases are expanded. The limits are " + limits);
      }
    }
  }

  private JsonNode convert(Node node, JsonPointer pointer, int depth) {
    int line = line(node.getStartMark());
    lines.putIfAbsent(pointer, line);
    if (depth > MAX_DEPTH) {
      throw mistake(line, "too deep once its aliases are expanded");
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
          // A password with commas or braces reads as several keys.
          boolean secret =
              Secrets.isWithin(pointer)
                  || object.propertyStream().anyMatch(each -> Secrets.isKey(each.getKey()));
          String name = secret ? "" : " '" + Secrets.hiddenIn(key.getValue()) + "'";
          throw mistake(
              keyLine, "duplicate key" + name + ", first on line " + (firstLine - 1 + earlier));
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
    return new ExperimentException(place(line) + ": " + cause);
  }
}
