package dev.shardbench.workloads.operation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.search.SearchBody;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request as one variant has it. Its keys win over a pasted first line.
 *
 * @param own the variant's entry under {@code per_variant}
 * @param written null without {@code body} and {@code path}
 * @param knownIndices what {@code index} may name; null if it names indices that exist already
 * @param refusal why the variant's target does not take a URL parameter
 * @param notes takes clauses for the report
 */
public record RequestKeys(
    ConfigNode request,
    ConfigNode own,
    @Nullable WrittenCall written,
    @Nullable List<String> knownIndices,
    Function<String, Optional<String>> refusal,
    boolean pinsNow,
    Consumer<String> notes) {
  private static final Set<String> UNMEASURABLE_PARAMS = Set.of("filter_path", "format");

  /** These only format a reply for display. */
  private static final Set<String> DISPLAY_PARAMS = Set.of("pretty", "human", "error_trace");

  public ConfigNode get(String key) {
    return request.get(key, own);
  }

  /** A key inside a map, which the variant's own map replaces only if it has that key. */
  ConfigNode get(String map, String key) {
    return request.get(map).get(key, own.get(map));
  }

  /** For an operation with an endpoint. */
  WrittenCall requireWritten() {
    return requireNonNull(written);
  }

  /** At the request's body or path. */
  ExperimentException mistake(String cause) {
    return requireWritten().mistake(cause);
  }

  /** Throws at the first of these keys that is present, since it does not go with {@code kind}. */
  void refuse(List<String> keys, String kind) {
    for (String key : keys) {
      if (get(key).isPresent()) {
        throw get(key).mistake("'" + key + "' does not go with '" + kind + "'");
      }
    }
  }

  /** A call that names no index. */
  Call call(Operation operation, JsonNode body) {
    return new Call(operation, List.of(), Map.of(), body, timeoutMillis());
  }

  /**
   * A call to the request's indices, with its URL parameters.
   *
   * @param move takes those of the first line's parameters that belong in the body
   */
  Call indexCall(Operation operation, BiConsumer<Map<String, String>, ObjectNode> move) {
    ObjectNode body = requireWritten().body();
    Map<String, String> options = options(pasted -> move.accept(pasted, body));
    return indexCall(operation, indices(List.of()), options, body);
  }

  Call indexCall(
      Operation operation, List<String> indices, Map<String, String> options, JsonNode body) {
    if (pinsNow && SearchOperation.hasNowInText(body)) {
      throw mistake("'now' cannot be pinned inside a query_string. Use a range query");
    }
    if (!operation.equals(SearchOperation.INSTANCE) && !new SearchBody(body).joins().isEmpty()) {
      throw mistake("a join can only be in a plain search, of one page");
    }
    return new Call(operation, indices, options, body, timeoutMillis());
  }

  private long timeoutMillis() {
    return Math.max(1, get("timeout").or(Duration.ofSeconds(60), ConfigNode::duration).toMillis());
  }

  /** Those of {@code index}, or else those that the body names, or else the first line's. */
  List<String> indices(List<String> inBody) {
    List<String> pasted = inBody.isEmpty() ? requireWritten().endpoint().indices() : inBody;
    ConfigNode index = get("index");
    if (!index.isPresent() && requireWritten().hasFirstLine()) {
      return known(pasted.isEmpty() ? List.of("*") : pasted, this::mistake);
    }
    List<String> names =
        index.someItems("the name of an index").stream()
            .flatMap(item -> known(List.of(item.text().split(", *", -1)), item::mistake).stream())
            .distinct()
            .toList();
    if (!pasted.isEmpty() && !pasted.equals(names)) {
      notes.accept("its 'index' replaces the pasted " + String.join(",", pasted));
    }
    return names;
  }

  private List<String> known(List<String> names, Function<String, ExperimentException> mistake) {
    for (String name : names) {
      if (knownIndices != null && knownIndices.stream().noneMatch(new NamePattern(name)::matches)) {
        throw mistake.apply(ConfigNode.unknown("index", name, knownIndices));
      }
    }
    return names;
  }

  /** {@code change} gets those of the first line that no key replaces. */
  Map<String, String> options(Consumer<Map<String, String>> change) {
    List<ConfigNode> entries = new ArrayList<>(get("params").entries());
    Stream.of(Call.ROUTING, "preference")
        .map(this::get)
        .filter(ConfigNode::isPresent)
        .forEach(entries::add);
    Map<String, String> pasted = new LinkedHashMap<>(requireWritten().endpoint().options());
    Map<String, String> options = new TreeMap<>();
    for (ConfigNode entry : entries) {
      check(entry.key(), entry::mistake);
      String value = String.join(",", entry.texts());
      options.put(entry.key(), value);
      if (!value.equals(requireNonNullElse(pasted.remove(entry.key()), value))) {
        notes.accept("its '" + entry.key() + "' replaces the pasted one");
      }
    }
    for (String key : DISPLAY_PARAMS) {
      if (pasted.remove(key) != null) {
        notes.accept("the pasted '" + key + "' is not sent");
      }
    }
    change.accept(pasted);
    pasted.keySet().forEach(key -> check(key, this::mistake));
    options.putAll(pasted);
    return options;
  }

  private void check(String option, Function<String, ExperimentException> mistake) {
    String cause =
        UNMEASURABLE_PARAMS.contains(option)
            ? "a call with '" + option + "' cannot be checked and repeated"
            : refusal.apply(option).orElse(null);
    if (cause != null) {
      throw mistake.apply(cause);
    }
  }
}
