package dev.shardbench.workloads.draft;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.DataException;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.answers.MissingFields;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.PastedDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A draft's entry of {@code data}. */
final class DraftData {
  private final DraftSource source;
  private final String name;
  private final @Nullable PastedDefinition definition;
  private final JsonNode mapping;
  private final boolean autoIds;
  private final MissingFields missing;

  /** Reads all documents as a run would. A null {@code index} takes the file's name. */
  DraftData(DraftSource source, @Nullable String index) {
    this.source = source;
    String stem = source.file().paths().get(0).getFileName().toString().replaceFirst("\\..*", "");
    name = indexName(requireNonNullElse(index, stem));
    Path mappings = source.mappings();
    definition =
        mappings == null
            ? null
            : PastedDefinition.read(Draft.fileEntry("--mappings", mappings), name);
    try (Scratch scratch = Scratch.create("data")) {
      Dataset data = prepare(scratch.path());
      mapping = data.mapping();
      autoIds = data.autoIds() || (source.sampled() && !data.uniqueIds());
      missing = new MissingFields(data);
    }
  }

  static String indexName(String given) {
    String name =
        given.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "-").replaceAll("^[-_]+|-$", "");
    return name.isEmpty() || name.length() > 100 ? "documents" : name;
  }

  /** With the file's ids, unless they are the only reason that it is refused. */
  private Dataset prepare(Path folder) {
    try {
      return prepare(false, folder);
    } catch (DataException refused) {
      if (source.id() != null) {
        throw refused;
      }
      return prepare(true, folder);
    }
  }

  private Dataset prepare(boolean withoutIds, Path folder) {
    JsonNode known = definition == null ? null : definition.mappings();
    return Dataset.prepare(
        new DataSpec(
            source.file(), known, DataSpec.NO_LIMIT, 1, source.id(), 0, withoutIds, List.of()),
        0,
        folder);
  }

  String name() {
    return name;
  }

  /** With the inferred fields. */
  JsonNode mapping() {
    return mapping;
  }

  IndexOptions options() {
    return definition == null ? IndexOptions.NONE : definition.options();
  }

  /** On the ids, and on each of these searched fields that it lacks. */
  List<String> notes(Collection<String> searched) {
    List<String> notes = new ArrayList<>();
    if (autoIds) {
      notes.add(
          "Some documents share an _id. 'ids: auto' keeps them all, under new ids, so a look-up by id finds nothing.");
    }
    Map<String, String> causes = new TreeMap<>();
    searched.forEach(field -> causes.putAll(missing.causes(field)));
    String subject = source.sampled() ? "The sample" : "The data";
    causes.forEach(
        (field, cause) ->
            notes.add(subject + " lacks the searched field '" + field + "': " + cause + "."));
    return notes;
  }

  String text(DraftFolder folder) throws IOException {
    Origin.File file = source.file();
    ObjectNode entry = JsonNodeFactory.instance.objectNode();
    entry.put("file", folder.pathOf(file.paths().get(0))).put("format", file.format());
    if (!file.columns().isEmpty()) {
      file.columns().forEach(entry.putArray("columns")::add);
    }
    entry
        .put("null_text", file.nullText())
        .put("id", source.id())
        .put("ids", autoIds ? "auto" : null);
    entry.removeIf(JsonNode::isNull);
    String text = "data:\n  " + YamlText.quote(name) + ":\n" + YamlText.block(entry, "    ") + "\n";
    Path mappings = source.mappings();
    if (mappings != null && (source.sampled() || !options().equals(IndexOptions.NONE))) {
      String comment = "    # Its settings and aliases apply to every variant.\n";
      return text + comment + "    mappings: " + YamlText.quote(folder.pathOf(mappings)) + "\n";
    }
    String comment =
        "    # Inferred from the file, as Elasticsearch would. Correct it to match your index.\n";
    return text + comment + "    mappings:\n" + YamlText.block(mapping, "      ") + "\n";
  }
}
