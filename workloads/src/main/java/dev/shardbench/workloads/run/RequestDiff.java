package dev.shardbench.workloads.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.answers.SyntheticSource;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Says how a variant's call and mappings differ from its baseline's. It quotes no value of a query.
 */
final class RequestDiff {
  /** {@code mappings} are by index. */
  record Side(Call call, Map<String, JsonNode> mappings) {}

  private final List<String> found = new ArrayList<>();

  private RequestDiff() {}

  static List<String> between(Side before, Side after) {
    RequestDiff changes = new RequestDiff();
    if (before.call().operation().equals(after.call().operation())
        && after.call().body().isObject()) {
      changes.compare(options(before.call()), options(after.call()), "", false);
      changes.compare(before.call().body(), after.call().body(), "", false);
    }
    for (Map.Entry<String, JsonNode> own : new TreeMap<>(after.mappings()).entrySet()) {
      if (after.call().reads(own.getKey())) {
        JsonNode earlier = before.mappings().getOrDefault(own.getKey(), own.getValue());
        changes.compare(earlier, own.getValue(), "mapping", true);
      }
    }
    return changes.found.stream().distinct().toList();
  }

  private static JsonNode options(Call call) {
    ObjectNode options = JsonNodeFactory.instance.objectNode();
    call.options().forEach(options::put);
    return options;
  }

  private void compare(JsonNode before, JsonNode after, String path, boolean mapping) {
    if (before.equals(after)) {
      return;
    }
    if (before.isMissingNode() || after.isMissingNode()) {
      JsonNode present = before.isMissingNode() ? after : before;
      found.add(
          describe(path, present)
              + (isQuotable(path, present, mapping) ? " " + present.asText() : "")
              + (before.isMissingNode() ? " added" : " removed"));
    } else if (before.isObject() && after.isObject()) {
      Set<String> keys = new LinkedHashSet<>();
      Stream.of(after, before).forEach(node -> node.fieldNames().forEachRemaining(keys::add));
      keys.remove(SyntheticSource.MARK);
      for (String key : keys) {
        String inner =
            mapping && key.equals("properties") ? path : path + (path.isEmpty() ? "" : ".") + key;
        compare(before.path(key), after.path(key), inner, mapping);
      }
    } else if (Stream.of(before, after)
        .flatMap(each -> SearchBody.oneOrMany(each).stream())
        .allMatch(JsonNode::isObject)) {
      compareItems(SearchBody.oneOrMany(before), SearchBody.oneOrMany(after), path, mapping);
    } else {
      boolean quoted = isQuotable(path, before, mapping) && isQuotable(path, after, mapping);
      found.add(path + (quoted ? " from " + before.asText() + " to " + after.asText() : ""));
    }
  }

  private void compareItems(
      List<JsonNode> before, List<JsonNode> after, String path, boolean mapping) {
    List<JsonNode> removed = before.stream().filter(item -> !after.contains(item)).toList();
    List<JsonNode> added = after.stream().filter(item -> !before.contains(item)).toList();
    for (int i = 0; i < Math.max(removed.size(), added.size()); i++) {
      compare(
          i < removed.size() ? removed.get(i) : MissingNode.getInstance(),
          i < added.size() ? added.get(i) : MissingNode.getInstance(),
          path,
          mapping);
    }
  }

  /** A mapping's values, and settings such as a search's size. */
  private static boolean isQuotable(String path, JsonNode value, boolean mapping) {
    return value.isValueNode()
        && (mapping
            || ((value.isNumber() || value.isBoolean())
                && path.matches("\\w+|.*\\.(size|shard_size)")));
  }

  /** Follows single keys, so that a clause is named with its field. */
  private static String describe(String path, JsonNode value) {
    return value.isObject() && value.size() == 1 && !value.has("field")
        ? describe(path + "." + value.fieldNames().next(), value.elements().next())
        : path;
  }
}
