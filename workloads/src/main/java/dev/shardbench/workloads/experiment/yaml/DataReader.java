package dev.shardbench.workloads.experiment.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.DataException;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.experiment.DataEntry;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads an entry of {@code data}, the shared one or a variant's own. */
final class DataReader {
  /** What every target accepts as the name of an index. */
  private static final Pattern INDEX_NAME = Pattern.compile("[a-z0-9][a-z0-9_.-]{0,199}");

  private DataReader() {}

  static DataEntry read(ConfigNode entry) {
    entry.allowing(
        "file",
        "documents",
        "generate",
        "format",
        "columns",
        "null_text",
        "mappings",
        "limit",
        "copies",
        "id",
        "deleted");
    if (!INDEX_NAME.matcher(entry.key()).matches()) {
      throw entry.mistake(
          "'" + entry.key() + "' cannot name an index. Use lower-case letters, digits, -, _ and .");
    }
    return placed(
        entry,
        () ->
            new DataSpec(
                origin(entry),
                entry.get("mappings").orNull(DataReader::mappings),
                entry.get("limit").or(DataSpec.NO_LIMIT, limit -> limit.whole(1, Long.MAX_VALUE)),
                entry.get("copies").wholeOr(1, 1, DataSpec.MAX_COPIES),
                entry.get("id").orNull(ConfigNode::text),
                entry.get("deleted").or(0.0, ConfigNode::share)));
  }

  /** A parameter's file of rows. */
  static DataEntry rows(ConfigNode parameter) {
    return placed(parameter, () -> new DataSpec(file(parameter), null));
  }

  /**
   * Takes a bare mapping, the body of {@code PUT index}, or what {@code GET index/_mapping} prints.
   */
  static JsonNode mappings(ConfigNode entry) {
    ConfigNode whole = entry.inlineOrFile();
    List<ConfigNode> indices =
        whole.entries().stream()
            .filter(each -> !each.key().equals("properties") && each.get("mappings").isPresent())
            .toList();
    if (indices.stream().map(index -> index.get("mappings").value()).distinct().count() > 1) {
      throw whole.mistake("this holds the differing mappings of several indices. Keep one");
    }
    ConfigNode index = indices.isEmpty() ? whole : indices.get(0);
    index.refusing("belongs in the variant's 'settings', not in a mapping", "settings");
    return index.get("mappings").or(index, mappings -> mappings).object();
  }

  private static DataEntry placed(ConfigNode entry, Supplier<DataSpec> spec) {
    try {
      return new DataEntry(spec.get(), entry.place());
    } catch (DataException e) {
      throw entry.mistake(String.valueOf(e.getMessage()));
    }
  }

  private static Origin origin(ConfigNode data) {
    ConfigNode origin = data.exactlyOne("file", "documents", "generate");
    if (origin.key().equals("file")) {
      return file(data);
    }
    data.refusing("goes only with 'file'", "format", "columns", "null_text");
    if (origin.key().equals("documents")) {
      return new Origin.Inline(
          origin.someItems("a list of documents").stream()
              .<JsonNode>map(ConfigNode::object)
              .toList());
    }
    if (!origin.value().isObject()) {
      return new Origin.Generated(origin.text(), Map.of());
    }
    Map<String, JsonNode> settings = origin.flattened();
    settings.remove("name");
    return new Origin.Generated(origin.get("name").text(), settings);
  }

  private static Origin file(ConfigNode data) {
    return new Origin.File(
        data.get("file").path(),
        data.get("format").orNull(ConfigNode::text),
        data.get("columns").texts(),
        data.get("null_text").orNull(ConfigNode::text));
  }
}
