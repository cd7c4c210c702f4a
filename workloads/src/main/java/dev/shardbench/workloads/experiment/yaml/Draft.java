package dev.shardbench.workloads.experiment.yaml;


import static dev.shardbench.workloads.experiment.yaml.YamlText.block;
import static dev.shardbench.workloads.experiment.yaml.YamlText.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.YamlDocument;
import dev.shardbench.workloads.log.LoggedIndices;
import dev.shardbench.workloads.log.ShapeRequests;
import dev.shardbench.workloads.log.TrafficLog;
import dev.shardbench.workloads.operation.WrittenCall;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.PastedDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A first experiment on a user's own data, searches or both. With no data, it reads two clusters.
 */
public final class Draft {
  public static final String FILE = "experiment.yaml";

  /**
   * The user's files.
   *
   * @param index the name of the data's entry; null takes it from the file's
   * @param id the field that holds the id
   * @param mappings a mapping that inference completes, or a whole definition
   * @param candidate the same for the candidate
   * @param query one request or several
   * @param server the keys of both variants
   */
  public record Inputs(
      Origin.@Nullable File data,
      @Nullable String index,
      @Nullable String id,
      @Nullable Path mappings,
      @Nullable Path candidate,
      @Nullable Path query,
      @Nullable TrafficLog traffic,
      Map<String, String> server) {}

  private static final String START =
      """
      # Run this with:  shardbench run experiment.yaml
      title: Is the candidate faster than today's index?

      # If a request says now-7d and the data is older, say when "now" is:
      # now: 2024-12-31T00:00:00Z
      """;

  private static final String TWO_CLUSTERS =
      """
      # The first is the baseline. Put in the addresses of your clusters, which are only read.
      variants:
        today: {target: elasticsearch, url: "http://localhost:9200"}
        candidate: {target: elasticsearch, url: "http://localhost:9201"}
      """;

  @SuppressWarnings("InlineFormatString") // It would bury the method.
  private static final String CHANGE =
      """
          # Put your change in place of this one. Others to try:
          #   shards: 3
          #   route_by: FIELD
          #   mappings: {%s: {properties: {FIELD: {type: keyword}}}}
          settings: {codec: best_compression}
      """;

  private final Inputs inputs;
  private final Path folder;
  private final Map<String, String> files = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();
  private final List<String> aliases = new ArrayList<>();
  private boolean needsModules;

  /** Reads the whole of each file, for an experiment that is to be saved in the folder. */
  public Draft(Inputs inputs, Path folder) throws IOException {
    this.inputs = inputs;
    this.folder = folder;
    Origin.File data = inputs.data();
    String index = inputs.index();
    String loading = "";
    if (data != null) {
      String stem = data.paths().get(0).getFileName().toString().replaceFirst("\\..*", "");
      index = indexName(requireNonNullElse(index, stem));
      loading = data(data, index);
    }
    String requests = requests(index);
    String variants = data == null ? TWO_CLUSTERS : variants(requireNonNull(index));
    String description =
        notes.isEmpty() ? "" : "description: " + quote(String.join(" ", notes)) + "\n";
    Stream<String> parts = Stream.of(START, description, loading, variants, requests);
    files.put(FILE, parts.filter(part -> !part.isEmpty()).collect(Collectors.joining("\n")));
  }

  /** The text of each, by its path in the folder. The experiment comes last. */
  public Map<String, String> files() {
    return files;
  }

  /** On how much of the log the requests cover. */
  public List<String> notes() {
    return notes;
  }

  public static String indexName(String given) {
    String name =
        given.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "-").replaceAll("^[-_]+|-$", "");
    return name.isEmpty() || name.length() > 100 ? "documents" : name;
  }

  private String data(Origin.File file, String index) throws IOException {
    Path mappings = inputs.mappings();
    PastedDefinition given = mappings == null ? null : definition("--mappings", mappings, index);
    JsonNode known = given == null ? null : given.mappings();
    DataSpec spec =
        new DataSpec(file, known, DataSpec.NO_LIMIT, 1, inputs.id(), 0, false, List.of());
    JsonNode mapping = Dataset.mappingOf(spec);
    ObjectNode entry = JsonNodeFactory.instance.objectNode();
    entry.put("file", relative(file.paths().get(0))).put("format", file.format());
    if (!file.columns().isEmpty()) {
      file.columns().forEach(entry.putArray("columns")::add);
    }
    entry.put("null_text", file.nullText()).put("id", inputs.id()).removeIf(JsonNode::isNull);
    String text = "data:\n  " + quote(index) + ":\n" + block(entry, "    ") + "\n";
    if (mappings != null && given != null && !given.options().equals(IndexOptions.NONE)) {
      String comment = "    # Its settings and aliases apply to every variant.\n";
      return text + comment + "    mappings: " + quote(relative(mappings)) + "\n";
    }
    String comment =
        "    # Inferred from the file, as Elasticsearch would. Correct it to match your index.\n";
    return text + comment + "    mappings:\n" + block(mapping, "      ") + "\n";
  }

  private PastedDefinition definition(String option, Path file, String index) {
    PastedDefinition definition = PastedDefinition.read(fileEntry(option, file), index);
    needsModules |=
        Modules.neededBy(
            requireNonNullElse(definition.mappings(), MissingNode.getInstance()),
            definition.options().settings());
    aliases.addAll(definition.options().aliases().keySet());
    return definition;
  }

  private String variants(String index) throws IOException {
    Path candidate = inputs.candidate();
    String change = String.format(Locale.ROOT, CHANGE, quote(index));
    if (candidate != null) {
      PastedDefinition unused = definition("--candidate", candidate, index);
      change = "    mappings: {" + quote(index) + ": " + quote(relative(candidate)) + "}\n";
    }
    Map<String, String> keys = new LinkedHashMap<>(inputs.server());
    if (needsModules) {
      keys.put("distribution", "full");
    }
    List<String> lines =
        keys.entrySet().stream().map(key -> key.getKey() + ": " + quote(key.getValue())).toList();
    String today = "  today: {" + String.join(", ", lines) + "}\n";
    String changed = "  candidate:\n    " + String.join("\n    ", lines) + "\n" + change;
    return "# The first is the baseline. Shardbench starts the server.\nvariants:\n"
        + today
        + changed;
  }

  private String requests(@Nullable String index) throws IOException {
    ObjectNode requests = JsonNodeFactory.instance.objectNode();
    ObjectNode parameters = requests.objectNode();
    TrafficLog log = inputs.traffic();
    if (log != null) {
      List<String> entries = inputs.data() == null ? List.of() : List.of(requireNonNull(index));
      List<String> names = Stream.concat(entries.stream(), aliases.stream()).toList();
      String given = inputs.index();
      Map<String, String> renames =
          given == null || entries.isEmpty() ? Map.of() : Map.of(given, entries.get(0));
      LoggedIndices indices =
          new LoggedIndices(entries, names, renames, entries.isEmpty() ? index : null);
      ShapeRequests shapes = ShapeRequests.of(log, indices, ShapeRequests.DEFAULT_TOP);
      notes.addAll(shapes.notes());
      for (ShapeRequests.Entry shape : shapes.entries()) {
        requests.set(shape.name(), shape.request());
        needsModules |=
            Modules.neededBy(shape.request().path("path").asText(), shape.request().path("body"));
        if (!shape.rows().isEmpty()) {
          String file = "values/" + shape.name() + ".ndjson";
          files.put(
              file, shape.rows().stream().map(row -> row + "\n").collect(Collectors.joining()));
          parameters.putObject(shape.name()).put("file", file);
        }
      }
    }
    Path query = inputs.query();
    if (query != null) {
      for (WrittenCall call :
          WrittenCall.all(fileEntry("--query", query).document().root()::get, any -> {})) {
        for (ConfigNode body : call.bodies()) {
          needsModules |= Modules.neededBy(call.endpoint().name(), body.object());
        }
      }
      ObjectNode search = requests.putObject("search").put("index", index);
      search.put("body", relative(query)).removeIf(JsonNode::isNull);
    } else if (log == null) {
      ObjectNode search = requests.putObject("search").put("index", index);
      search.putObject("body").putObject("query").putObject("match_all");
    }
    StringBuilder text = new StringBuilder();
    if (!parameters.isEmpty()) {
      text.append("# Each row holds the values of one search in the log.\nparameters:\n");
      text.append(block(parameters, "  ")).append("\n\n");
    }
    text.append(
        "# A body is a search as you would send it, or a file that holds one.\nrequests:\n");
    requests.forEachEntry(
        (name, request) -> text.append("  " + quote(name) + ":\n" + block(request, "    ") + "\n"));
    return text.toString();
  }

  /** As the {@code body} of a request would name it. */
  private static ConfigNode fileEntry(String option, Path path) {
    if (!Files.isRegularFile(path)) {
      throw new ExperimentException(option + " " + path + ": no such file");
    }
    String text = "body: " + quote(path.toString());
    return new YamlDocument(option, Path.of(""), text).root().get("body");
  }

  private String relative(Path file) throws IOException {
    Path parent = requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
    return Files.createDirectories(folder.toAbsolutePath())
        .toRealPath()
        .relativize(parent.resolve(file.getFileName()))
        .toString();
  }
}
