package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.workloads.config.ConfigNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request as one variant has it.
 *
 * @param lookUp gives the variant's own entry for a key, or else the request's
 * @param knownIndices what {@code index} may name; null if it names indices that exist already
 * @param optionCheck throws for a URL parameter that the variant's target does not take
 */
public record RequestKeys(
    Function<String, ConfigNode> lookUp,
    @Nullable List<String> knownIndices,
    Consumer<ConfigNode> optionCheck,
    boolean pinsNow) {
  private static final Set<String> UNMEASURABLE_PARAMS = Set.of("scroll", "filter_path", "format");

  public ConfigNode get(String key) {
    return lookUp.apply(key);
  }

  /** A call that names no index. */
  public Call call(Operation operation, JsonNode body) {
    return new Call(operation, List.of(), Map.of(), body, timeoutMillis());
  }

  /** A call to the request's {@code index}, with its URL parameters. */
  public Call indexCall(Operation operation, JsonNode body) {
    return new Call(operation, indices(), options(), body, timeoutMillis());
  }

  private long timeoutMillis() {
    return Math.max(1, get("timeout").or(Duration.ofSeconds(60), ConfigNode::duration).toMillis());
  }

  private List<String> indices() {
    Set<String> names = new LinkedHashSet<>();
    for (ConfigNode item : get("index").someItems("the name of an index")) {
      for (String name : item.text().split(", *", -1)) {
        if (knownIndices != null
            && knownIndices.stream().noneMatch(new NamePattern(name)::matches)) {
          item.known("index", name, knownIndices);
        }
        names.add(name);
      }
    }
    return List.copyOf(names);
  }

  private Map<String, String> options() {
    List<ConfigNode> entries = new ArrayList<>(get("params").entries());
    Stream.of(Call.ROUTING, "preference")
        .map(lookUp)
        .filter(ConfigNode::isPresent)
        .forEach(entries::add);
    Map<String, String> options = new TreeMap<>();
    for (ConfigNode entry : entries) {
      optionCheck.accept(entry);
      if (UNMEASURABLE_PARAMS.contains(entry.key())) {
        throw entry.mistake("a search with '" + entry.key() + "' cannot be checked and repeated");
      }
      options.put(entry.key(), String.join(",", entry.texts()));
    }
    return options;
  }
}
