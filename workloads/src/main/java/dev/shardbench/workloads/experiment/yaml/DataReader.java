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
import java.util.regex.Matcher;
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

  private static final Pattern MULTIPLE = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?[xX×]");
  private static final long MAX_GROWN = 1_000_000_000;
  private static final long MAX_FULL_SIZE = 1_000_000_000_000_000L;

  DataEntry read(ConfigNode entry) {
    entry.allowing(
        "file",
        "corpus",
        "documents",
        "generate",
        "copy_of",
        "throttle",
        "format",
        "columns",
        "null_text",
        "mappings",
        "limit",
        "copies",
        "id",
        "ids",
        "drop",
        "deleted",
        "full_size",
        "grow",
        "always");
    if (!INDEX_NAME.matcher(entry.key()).matches()) {
      throw entry.mistake(
          "'" + entry.key() + "' cannot name an index. Use lower-case letters, digits, -, _ and .");
    }
    if (entry
        .exactlyOne("file", "documents", "generate", "copy_of", "corpus")
        .key()
        .equals("copy_of")) {
      entry.refusing(
          "does not go with 'copy_of', which measures the index at its own size",
          "full_size",
          "grow",
          "always");
      entry.refusing(
          "does not go with 'copy_of': the cluster copies the documents as they are",
          "copies",
          "id",
          "drop",
          "deleted");
    } else {
      entry.refusing("goes only with 'copy_of'", "throttle");
    }
    PastedDefinition definition = definition(entry.get("mappings"), entry.key());
    return placed(
        entry,
        () -> {
          DataSpec always =
              entry
                  .get("always")
                  .orNull(
                      file ->
                          spec(
                              new Origin.File(
                                  file.files().paths(),
                                  null,
                                  List.of(),
                                  null,
                                  sharers(entry, "always")),
                              entry,
                              definition,
                              DataSpec.NO_LIMIT));
          Origin origin =
              origin(entry, sharers(entry, entry.get("corpus").isPresent() ? "corpus" : "file"));
          long limit =
              entry.get("limit").or(DataSpec.NO_LIMIT, given -> given.whole(1, Long.MAX_VALUE));
          DataEntry.Count fullSize = entry.get("full_size").orNull(DataReader::fullSize);
          if (fullSize == null
              && origin instanceof Origin.Corpus corpus
              && !corpus.test()
              && limit < corpus.documents()) {
            fullSize = new DataEntry.Count((double) corpus.documents(), false);
          }
          return new DataEntry(
              spec(origin, entry, definition, limit),
              definition.options(),
              entry.place(),
              always,
              entry.get("grow").orNull(count -> count.whole(1, MAX_GROWN)),
              fullSize);
        });
  }

  private static DataEntry.Count fullSize(ConfigNode count) {
    Matcher multiple = MULTIPLE.matcher(count.value().asText());
    if (multiple.matches() && Double.parseDouble(multiple.group(1)) > 0) {
      return new DataEntry.Count(Double.parseDouble(multiple.group(1)), true);
    }
    if (count.value().isTextual()) {
      throw count.expected("a number of documents such as 48000000, or a multiple such as 10x");
    }
    return new DataEntry.Count((double) count.whole(1, MAX_FULL_SIZE), false);
  }

  private static DataSpec spec(
      Origin origin, ConfigNode entry, PastedDefinition definition, long limit) {
    return new DataSpec(
        origin,
        definition.mappings(),
        limit,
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
    return placed(
        parameter,
        () ->
            new DataEntry(
                rowsIn(origin(parameter, List.of())), IndexOptions.NONE, parameter.place()));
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

  private static DataEntry placed(ConfigNode entry, Supplier<DataEntry> read) {
    try {
      return read.get();
    } catch (DataException e) {
      throw entry.mistake(String.valueOf(e.getMessage()));
    }
  }

  /** The entry's own name and those of the others with its file; none if there are no others. */
  private List<String> sharers(ConfigNode entry, String key) {
    Stream<ConfigNode> sharing =
        others.stream().filter(other -> files(other.get(key)).equals(files(entry.get(key))));
    List<String> names =
        Stream.concat(Stream.of(entry), sharing).map(ConfigNode::key).distinct().toList();
    return names.size() > 1 ? names : List.of();
  }

  private static List<?> files(ConfigNode named) {
    return named.value().isObject()
        ? List.of(named.value())
        : named.items().stream().map(item -> Path.of(item.value().asText()).normalize()).toList();
  }

  private static Origin origin(ConfigNode data, List<String> sharers) {
    ConfigNode origin = data.exactlyOne("file", "documents", "generate", "copy_of", "corpus");
    if (origin.key().equals("file")) {
      return new Origin.File(
          origin.files().paths(),
          data.get("format").orNull(ConfigNode::text),
          data.get("columns").texts(),
          data.get("null_text").orNull(ConfigNode::text),
          sharers);
    }
    data.refusing("goes only with 'file'", "format", "columns", "null_text");
    if (origin.key().equals("copy_of")) {
      return DataEntry.ON_CLUSTER;
    }
    if (origin.key().equals("corpus")) {
      return CorpusReader.read(origin, sharers);
    }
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
