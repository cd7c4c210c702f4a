package dev.shardbench.workloads.experiment.yaml;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.YamlDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A first experiment on a user's own file.
 *
 * @param id the field that holds the id
 * @param mappings a file whose mapping inference completes
 * @param query a file with a search body
 */
public record Draft(
    Origin.File file, @Nullable String id, @Nullable Path mappings, @Nullable Path query) {
  private static final String LABEL = "experiment.yaml";

  /** Text that YAML cannot take for anything else. */
  private static final Pattern PLAIN =
      Pattern.compile("(?i)(?!(null|true|false)$)(\\.\\./)*[a-z_][\\w./-]*");

  @SuppressWarnings("InlineFormatString") // A whole file, which would bury the method.
  private static final String TEMPLATE =
      """
      # Run this with:  shardbench run experiment.yaml
      title: Is the candidate faster than today's index?

      # If a request says now-7d and the data is older, say when "now" is:
      # now: 2024-12-31T00:00:00Z

      data:
        %1$s:
      %2$s
          # Inferred from the file, as Elasticsearch would. Correct it to match your index.
          mappings:
      %3$s

      # The first is the baseline. Shardbench starts the server.
      variants:
        today: {target: elasticsearch}
        candidate:
          target: elasticsearch
          # Put your change in place of this one. Others to try:
          #   shards: 3
          #   route_by: FIELD
          #   mappings: {%1$s: {properties: {FIELD: {type: keyword}}}}
          settings: {codec: best_compression}

      # A body is a search as you would send it, or a file that holds one.
      requests:
        search:
          index: %1$s
          body: %4$s
      """;

  /** Reads the whole file, and gives an experiment that is to be saved in the folder. */
  public ExperimentFile in(Path folder) throws IOException {
    if (query != null) {
      fileEntry("--query", query).inlineOrFile().object();
    }
    JsonNode given =
        mappings == null ? null : DataReader.mappings(fileEntry("--mappings", mappings));
    JsonNode mapping = Dataset.mappingOf(new DataSpec(file, given, DataSpec.NO_LIMIT, 1, id, 0));
    Files.createDirectories(folder.toAbsolutePath());
    String text =
        String.format(
            Locale.ROOT,
            TEMPLATE,
            quote(indexName()),
            block(entry(folder), "    "),
            block(mapping, "      "),
            query == null ? "{query: {match_all: {}}}" : quote(relative(folder, query)));
    return new ExperimentFile("experiment", LABEL, folder, text);
  }

  private static ConfigNode fileEntry(String option, Path path) {
    if (!Files.isRegularFile(path)) {
      throw new ExperimentException(option + " " + path + ": no such file");
    }
    return new YamlDocument(option, Path.of(""), quote(path.toString())).root();
  }

  private String indexName() {
    String stem =
        file.path().getFileName().toString().toLowerCase(Locale.ROOT).replaceFirst("\\..*", "");
    String name = stem.replaceAll("[^a-z0-9_]+", "-").replaceAll("^[-_]+|-$", "");
    return name.isEmpty() || name.length() > 100 ? "documents" : name;
  }

  private JsonNode entry(Path folder) throws IOException {
    ObjectNode entry = JsonNodeFactory.instance.objectNode();
    entry.put("file", relative(folder, file.path())).put("format", file.format());
    if (!file.columns().isEmpty()) {
      file.columns().forEach(entry.putArray("columns")::add);
    }
    entry.put("null_text", file.nullText()).put("id", id);
    return entry.removeIf(JsonNode::isNull);
  }

  private static String relative(Path folder, Path file) throws IOException {
    Path parent = requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
    return folder.toRealPath().relativize(parent.resolve(file.getFileName())).toString();
  }

  /** A map with a line for each entry, and so for each field. */
  private static String block(JsonNode map, String indent) {
    List<String> lines = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : map.properties()) {
      JsonNode value = entry.getValue();
      boolean holdsFields =
          value.isObject() && (entry.getKey().equals("properties") || value.has("properties"));
      String text = holdsFields ? "\n" + block(value, indent + "  ") : " " + flow(value);
      lines.add(indent + quote(entry.getKey()) + ":" + text);
    }
    return lines.isEmpty() ? indent + "{}" : String.join("\n", lines);
  }

  private static String flow(JsonNode value) {
    if (value.isObject()) {
      return value
          .propertyStream()
          .map(entry -> quote(entry.getKey()) + ": " + flow(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value.isArray()) {
      return value.valueStream().map(Draft::flow).collect(Collectors.joining(", ", "[", "]"));
    }
    return value.isTextual() ? quote(value.asText()) : value.toString();
  }

  private static String quote(String text) {
    return PLAIN.matcher(text).matches() ? text : TextNode.valueOf(text).toString();
  }
}
