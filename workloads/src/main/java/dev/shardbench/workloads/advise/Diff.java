package dev.shardbench.workloads.advise;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.advise.rules.Setup;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shows what a change does to the searches and the definitions. */
final class Diff {
  private static final int MAX_LINE = 400;

  private final List<String> lines = new ArrayList<>();

  private Diff() {}

  /** Of a request with rows, it shows the first that differs. */
  static List<String> between(Setup before, Setup after) {
    Diff diff = new Diff();
    for (String index : after.indices().keySet()) {
      diff.section("index " + index, before.definition(index), after.definition(index));
    }
    after
        .requests()
        .forEach(
            (name, asked) -> {
              List<JsonNode> old = requireNonNull(before.requests().get(name)).bodies();
              IntStream.range(0, old.size())
                  .filter(row -> !old.get(row).equals(asked.bodies().get(row)))
                  .findFirst()
                  .ifPresent(
                      row ->
                          diff.section("request " + name, old.get(row), asked.bodies().get(row)));
            });
    return diff.lines;
  }

  private void section(String heading, JsonNode before, JsonNode after) {
    if (!before.equals(after)) {
      lines.add("@@ " + heading);
      compare("", before, after);
    }
  }

  private void compare(String path, JsonNode before, JsonNode after) {
    if (before.equals(after)) {
      return;
    }
    if (before.isObject() && after.isObject()) {
      Stream.of(before, after)
          .flatMap(JsonNode::propertyStream)
          .map(Map.Entry::getKey)
          .distinct()
          .forEach(
              key ->
                  compare(
                      path.isEmpty() ? key : path + "." + key, before.path(key), after.path(key)));
      return;
    }
    List<JsonNode> removed = onlyIn(before, after);
    List<JsonNode> added = onlyIn(after, before);
    if (before.isArray() && removed.size() == 1 && added.size() == 1) {
      compare(path + "[]", removed.get(0), added.get(0));
    } else {
      add("- " + path, removed);
      add("+ " + path, added);
    }
  }

  private static List<JsonNode> onlyIn(JsonNode one, JsonNode other) {
    return SearchBody.oneOrMany(one).stream()
        .filter(item -> !SearchBody.oneOrMany(other).contains(item))
        .toList();
  }

  private void add(String start, List<JsonNode> items) {
    if (!items.isEmpty()) {
      String line =
          start + ": " + items.stream().map(JsonNode::toString).collect(Collectors.joining(", "));
      lines.add(line.length() <= MAX_LINE ? line : line.substring(0, MAX_LINE) + "…");
    }
  }
}
