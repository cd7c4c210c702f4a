package dev.shardbench.workloads.config;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.spelling.Nearest;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place in an experiment file, which may be empty, with typed ways to read it. Each of them
 * throws an {@link ExperimentException} that gives the line.
 */
public record ConfigNode(YamlDocument document, JsonPointer pointer, JsonNode value) {
  private static final Pattern DURATION = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(us|ms|s|m|h)");
  private static final Map<String, Double> NANOS =
      Map.of("us", 1e3, "ms", 1e6, "s", 1e9, "m", 60e9, "h", 3600e9);
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,9}) ?([kmg]?)b?");

  public ConfigNode get(String key) {
    return new ConfigNode(document, pointer.appendProperty(key), value.path(key));
  }

  /** The key's entry in {@code overriding} if it is there, even as null, and else in this map. */
  public ConfigNode get(String key, ConfigNode overriding) {
    return overriding.value.has(key) ? overriding.get(key) : get(key);
  }

  public boolean isPresent() {
    return !value.isMissingNode() && !value.isNull();
  }

  public <T> T or(T otherwise, Function<ConfigNode, T> reader) {
    return isPresent() ? reader.apply(this) : otherwise;
  }

  public <T> @Nullable T orNull(Function<ConfigNode, T> reader) {
    return isPresent() ? reader.apply(this) : null;
  }

  /** The last key on the way here. */
  public String key() {
    return pointer.matches() ? "" : pointer.last().getMatchingProperty();
  }

  /** Refuses any key but these. */
  public ConfigNode allowing(Collection<String> keys) {
    Mistakes mistakes = new Mistakes();
    boolean afterSecret = false;
    boolean afterUnknown = false;
    for (ConfigNode entry : entries()) {
      if (keys.contains(entry.key())) {
        afterSecret = Secrets.isKey(entry.key()) || (afterSecret && !entry.isPresent());
        continue;
      }
      // In braces, a comma ends a value, and what follows it is taken for a key.
      if (afterSecret) {
        throw entry.mistake(
            "unknown key after a password or key. If that holds a comma, put it in quotes");
      }
      // The unknown key before may be a misspelt 'password'.
      if (entry.isPresent() || !afterUnknown) {
        mistakes.attempt(() -> entry.known("key", entry.key(), keys));
      }
      afterUnknown = true;
    }
    mistakes.report();
    return this;
  }

  public ConfigNode allowing(String... keys) {
    return allowing(List.of(keys));
  }

  public void refusing(String why, String... keys) {
    for (String key : keys) {
      if (get(key).isPresent()) {
        throw get(key).mistake("'" + key + "' " + why);
      }
    }
  }

  public ConfigNode exactlyOne(String... keys) {
    List<ConfigNode> present =
        Stream.of(keys).map(this::get).filter(ConfigNode::isPresent).toList();
    if (present.size() != 1) {
      throw mistake("give exactly one of " + String.join(", ", keys));
    }
    return present.get(0);
  }

  public List<String> keys() {
    return entries().stream().map(ConfigNode::key).toList();
  }

  /** The entries of a map; none if it is absent. */
  public List<ConfigNode> entries() {
    return isPresent()
        ? object().properties().stream().map(property -> get(property.getKey())).toList()
        : List.of();
  }

  /** The items of a list. A single value counts as a list of one, and absence as none. */
  public List<ConfigNode> items() {
    if (!value.isArray()) {
      return isPresent() ? List.of(this) : List.of();
    }
    return IntStream.range(0, value.size())
        .mapToObj(index -> new ConfigNode(document, pointer.appendIndex(index), value.get(index)))
        .toList();
  }

  public List<ConfigNode> someItems(String what) {
    if (items().isEmpty()) {
      throw expected(what);
    }
    return items();
  }

  public List<ConfigNode> someEntries(String what) {
    if (entries().isEmpty()) {
      throw expected(what);
    }
    return entries();
  }

  public ObjectNode object() {
    if (value instanceof ObjectNode object) {
      return object;
    }
    throw expected("a map of keys and values");
  }

  /** A map's values by dotted key, as servers take their settings. */
  public Map<String, JsonNode> flattened() {
    Map<String, JsonNode> flat = new LinkedHashMap<>();
    for (ConfigNode entry : entries()) {
      if (entry.value.isObject()) {
        entry.flattened().forEach((key, inner) -> flat.put(entry.key() + "." + key, inner));
      } else {
        flat.put(entry.key(), entry.value);
      }
    }
    return flat;
  }

  public String text() {
    if (!isPresent() || value.isContainerNode()) {
      throw expected("text");
    }
    return value.asText();
  }

  /** The files that this entry names. */
  public NamedFiles files() {
    return new NamedFiles(this);
  }

  public List<String> texts() {
    return items().stream().map(ConfigNode::text).toList();
  }

  /** Text that is one of {@code names}, which are the known things of that {@code kind}. */
  public String oneOf(String kind, Collection<String> names) {
    return known(kind, text(), names);
  }

  public String known(String kind, String name, Collection<String> names) {
    if (names.contains(name)) {
      return name;
    }
    throw mistake(unknown(kind, name, names));
  }

  /** Says that the name is none of these, and which is nearest. */
  public static String unknown(String kind, String name, Collection<String> names) {
    String hint =
        Nearest.to(name, names)
            .map(nearest -> "Did you mean '" + nearest + "'?")
            .orElse("The file declares none.");
    return "unknown " + kind + " '" + Secrets.hiddenIn(name) + "'. " + hint;
  }

  public <E extends Enum<E>> E constant(Class<E> type) {
    return constant(key(), type);
  }

  public <E extends Enum<E>> E constant(String kind, Class<E> type) {
    Map<String, E> constants = new LinkedHashMap<>();
    EnumSet.allOf(type).forEach(each -> constants.put(each.name().toLowerCase(Locale.ROOT), each));
    return requireNonNull(constants.get(oneOf(kind, constants.keySet())));
  }

  public boolean flag() {
    if (!value.isBoolean()) {
      throw expected("true or false");
    }
    return value.booleanValue();
  }

  public long whole(long least, long most) {
    if (!value.canConvertToExactIntegral()
        || !value.canConvertToLong()
        || value.longValue() < least
        || value.longValue() > most) {
      throw expected(
          "a whole number from " + least + (most == Long.MAX_VALUE ? " up" : " to " + most));
    }
    return value.longValue();
  }

  public int wholeOr(int otherwise, int least, int most) {
    return isPresent() ? (int) whole(least, most) : otherwise;
  }

  public double number() {
    if (!value.isNumber() || value.doubleValue() < 0) {
      throw expected("a number, 0 or more");
    }
    return value.doubleValue();
  }

  public double positive() {
    if (number() == 0) {
      throw expected("a number above 0");
    }
    return number();
  }

  public double share() {
    if (!value.isNumber() || value.doubleValue() < 0 || value.doubleValue() > 1) {
      throw expected("a share from 0 to 1, such as 0.05");
    }
    return value.doubleValue();
  }

  public double margin() {
    if (share() == 1) {
      throw expected("a share below 1");
    }
    return share();
  }

  public Duration duration() {
    return parseDuration(text())
        .orElseThrow(() -> expected("a time with its unit, such as 500ms, 60s or 2m"));
  }

  /** Such as 500ms or 2m. */
  public static Optional<Duration> parseDuration(String text) {
    Matcher parts = DURATION.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    double unit = requireNonNull(NANOS.get(parts.group(2)));
    return Optional.of(Duration.ofNanos(Math.round(Double.parseDouble(parts.group(1)) * unit)));
  }

  public long bytes() {
    Matcher parts = SIZE.matcher(text());
    if (!parts.matches()) {
      throw expected("a size such as 512m or 2g");
    }
    String unit = parts.group(2).toLowerCase(Locale.ROOT);
    return Long.parseLong(parts.group(1)) << (unit.isEmpty() ? 0 : 10 + 10 * "kmg".indexOf(unit));
  }

  /** The size of a JVM's heap. */
  public long heap() {
    if (bytes() < 64 << 20) {
      throw expected("a size of 64m or more");
    }
    return bytes();
  }

  /** The file and line, for messages about mistakes that are found later. */
  public String place() {
    return document.place(pointer);
  }

  public ExperimentException mistake(String cause) {
    return new ExperimentException(place() + ": " + cause);
  }

  public ExperimentException expected(String what) {
    String subject = pointer.matches() ? "the file" : "'" + Secrets.hiddenIn(dottedPath()) + "'";
    if (!isPresent()) {
      return mistake(subject + " is missing. It takes " + what);
    }
    if (Secrets.isWithin(pointer)) {
      return mistake(subject + " takes " + what + ". Put it in quotes");
    }
    String found = Secrets.hiddenIn(value.toString());
    if (value.isContainerNode() && !value.isEmpty()) {
      found = value.isObject() ? "a map" : "a list";
    }
    return mistake(subject + " takes " + what + ", not " + found);
  }

  private String dottedPath() {
    return pointer.toString().substring(1).replace('/', '.');
  }
}
