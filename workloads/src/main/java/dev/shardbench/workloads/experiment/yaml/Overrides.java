package dev.shardbench.workloads.experiment.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.config.ConfigNode;
import java.util.Map;

/** Sets a value in an experiment's tree by a dotted path, for {@code sweep} and {@code quick}. */
final class Overrides {
  private Overrides() {}

  /**
   * A {@code *} stands for every entry of a map. Only the path's last key may be new.
   *
   * @param blame where the path was written
   */
  static void set(JsonNode root, String path, JsonNode value, ConfigNode blame) {
    if (!trySet(root, path, value)) {
      throw blame.mistake("'" + path + "' leads to no setting in this file");
    }
  }

  private static boolean trySet(JsonNode node, String path, JsonNode value) {
    if (!(node instanceof ObjectNode object)) {
      return false;
    }
    if (object.has(path) || !path.contains(".")) {
      object.set(path, value.deepCopy());
      return true;
    }
    boolean done = false;
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      // A key may hold dots itself, so the keys that exist decide where the path splits.
      String prefix = path.startsWith("*.") ? "*." : entry.getKey() + ".";
      if (path.startsWith(prefix)) {
        done |= trySet(entry.getValue(), path.substring(prefix.length()), value);
      }
    }
    return done;
  }
}
