package dev.shardbench.engine.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** Finds a text field's values in a stored document, which is the only place that has them. */
public final class SourceValues {
  private SourceValues() {}

  /** The values at a dotted path, which may pass through arrays and through keys that hold dots. */
  public static List<String> textsAt(JsonNode document, String path) {
    List<String> texts = new ArrayList<>();
    collect(document, path, texts);
    return texts;
  }

  private static void collect(JsonNode node, String path, List<String> texts) {
    if (node.isArray()) {
      node.forEach(element -> collect(element, path, texts));
    } else if (node.isObject()) {
      collect(node.path(path), "", texts);
      for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
        collect(node.path(path.substring(0, dot)), path.substring(dot + 1), texts);
      }
    } else if (path.isEmpty() && node.isValueNode() && !node.isNull()) {
      texts.add(node.asText());
    }
  }
}
