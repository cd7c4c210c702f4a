package dev.shardbench.workloads.experiment.yaml;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.datasets.DataException;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Origin;
import dev.shardbench.datasets.read.FileParts;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.PastedDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads an entry of {@code data}, the shared one or a variant's own.
 *
 * @param others the entries beside it, which may name the same file
 */
record DataReader(List<ConfigNode> others, Consumer<String> notes) {
  /** What every target accepts as the name of an index. */
  private static final Pattern INDEX_NAME = Pattern.compile("[a-z0-9][a-z0-9_.-]{0,199}");

  DataEntry read(ConfigNode entry) {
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
        "ids",
        "drop",
        "deleted");
    if (!INDEX_NAME.matcher(entry.key()).matches()) {
      throw entry.mistake(
          "'" + entry.key() + "' cannot name an index. Use lower-case letters, digits, -, _ and .");
    }
    PastedDefinition definition = definition(entry.get("mappings"), entry.key());
    return placed(entry, definition.options(), () -> spec(entry, definition));
  }

  private DataSpec spec(ConfigNode entry, PastedDefinition definition) {
    return new DataSpec(
        origin(entry, sharers(entry)),
        definition.mappings(),
        entry.get("limit").or(DataSpec.NO_LIMIT, limit -> limit.whole(1, Long.MAX_VALUE)),
        entry.get("copies").wholeOr(1, 1, DataSpec.MAX_COPIES),
        entry.get("id").orNull(ConfigNode::text),
        entry.get("deleted").or(0.0, ConfigNode::share),
        entry.get("ids").orNull(ids -> ids.oneOf("ids", List.of("auto"))) != null,
        entry.get("drop").texts());
  }

  PastedDefinition definition(ConfigNode entry, String index) {
    PastedDefinition definition = PastedDefinition.read(entry, index);
    definition.note("the definition of " + index).ifPresent(notes);
    return definition;
  }

  /** A parameter's rows. A row of JSON is passed on as it is, so nothing is inferred from it. */
  static DataEntry rows(ConfigNode parameter) {
    return placed(parameter, IndexOptions.NONE, () -> rowsIn(origin(parameter, List.of())));
  }

  private static DataSpec rowsIn(Origin origin) {
    if (origin instanceof Origin.File file) {
      String byName = FileParts.formatByName(file.paths().get(0).toString()).orElse("");
      if (requireNonNullElse(file.format(), byName).endsWith("json")) {
        return new DataSpec(origin, JsonNodeFactory.instance.objectNode().put("dynamic", false));
      }
    }
    return new DataSpec(origin, null);
  }

  private static DataEntry placed(ConfigNode entry, IndexOptions options, Supplier<DataSpec> spec) {
    try {
      return new DataEntry(spec.get(), options, entry.place());
    } catch (DataException e) {
      throw entry.mistake(String.valueOf(e.getMessage()));
    }
  }

  /** The entry's own name and those of the others with its file; none if there are no others. */
  private List<String> sharers(ConfigNode entry) {
    Stream<ConfigNode> sharing = others.stream().filter(other -> files(other).equals(files(entry)));
    List<String> names =
        Stream.concat(Stream.of(entry), sharing).map(ConfigNode::key).distinct().toList();
    return names.size() > 1 ? names : List.of();
  }

  private static List<Path> files(ConfigNode entry) {
    return entry.get("file").items().stream()
        .map(item -> Path.of(item.value().asText()).normalize())
        .toList();
  }

  private static Origin origin(ConfigNode data, List<String> sharers) {
    ConfigNode origin = data.exactlyOne("file", "documents", "generate");
    if (origin.key().equals("file")) {
      return new Origin.File(
          origin.files().paths(),
          data.get("format").orNull(ConfigNode::text),
          data.get("columns").texts(),
          data.get("null_text").orNull(ConfigNode::text),
          sharers);
    }
    data.refusing("goes only with 'file'", "format", "columns", "null_text");
    if (origin.key().equals("documents")) {
      List<ConfigNode> documents = origin.someItems("a list of documents");
      return new Origin.Inline(documents.stream().<JsonNode>map(ConfigNode::object).toList());
    }
    if (!origin.value().isObject()) {
      return new Origin.Generated(origin.text(), Map.of());
    }
    Map<String, JsonNode> settings = origin.flattened();
    settings.remove("name");
    return new Origin.Generated(origin.get("name").text(), settings);
  }
}
