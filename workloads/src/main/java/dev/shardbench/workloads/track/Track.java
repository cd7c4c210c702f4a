package dev.shardbench.workloads.track;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.cluster.Product;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.YamlDocument;
import dev.shardbench.workloads.targets.elasticsearch.ServerVersion;
import dev.shardbench.workloads.track.jinja.Renderer;
import dev.shardbench.workloads.track.jinja.TemplateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A Rally track or an OpenSearch Benchmark workload, rendered. */
public final class Track {
  /** OpenSearch Benchmark's name for the server's version. Here it names the server for both. */
  public static final String VERSION = "distribution_version";

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final Path file;
  private final TemplateFiles files;
  private final Renderer renderer;
  private final ServerVersion server;
  private final JsonNode root;

  /** The path is its folder, or its main file. */
  public Track(Path path, Map<String, JsonNode> given, Instant now) throws IOException {
    file =
        Stream.of(path, path.resolve("track.json"), path.resolve("workload.json"))
            .filter(Files::isRegularFile)
            .findFirst()
            .orElseThrow(
                () ->
                    new ExperimentException(
                        "--track " + path + ": there is no track.json or workload.json"));
    boolean isWorkload = file.endsWith("workload.json");
    String version =
        given.containsKey(VERSION)
            ? given.get(VERSION).asText()
            : isWorkload ? Product.OPENSEARCH.newestVersion() : ServerVersion.USUAL.version();
    server =
        ServerVersion.USUAL
            .other(version)
            .orElseThrow(
                () ->
                    new ExperimentException(
                        VERSION
                            + " takes a whole version, such as "
                            + Product.OPENSEARCH.newestVersion()));
    Map<String, JsonNode> parameters = new HashMap<>(given);
    ObjectNode own = JSON.createObjectNode().put("now", now.getEpochSecond());
    if (isWorkload) {
      own.put(VERSION, server.version());
    } else {
      own.put("build_flavor", "default").put("serverless_operator", false);
    }
    own.forEachEntry(parameters::put);
    files = new TemplateFiles(folder());
    renderer = new Renderer(files, parameters);
    root = render(String.valueOf(file.getFileName()));
    if (!root.isObject()) {
      throw mistake("it must give a JSON object");
    }
  }

  /** As {@code --track-params} has them: {@code a:1,b:text}, a JSON object, or a file with one. */
  public static Map<String, JsonNode> parameters(String written) {
    Map<String, JsonNode> parameters = new LinkedHashMap<>();
    if (written.strip().startsWith("{") || (written.endsWith(".json") && !written.contains(":"))) {
      JsonNode all =
          parse(
              written.endsWith(".json") ? YamlDocument.readText(Path.of(written)) : written,
              "--track-params");
      all.forEachEntry(parameters::put);
      return parameters;
    }
    for (String pair : written.isBlank() ? new String[0] : written.split(",", -1)) {
      String[] halves = pair.split(":", 2);
      if (halves.length < 2 || halves[0].isBlank()) {
        throw new ExperimentException(
            "--track-params takes NAME:VALUE,NAME:VALUE or a JSON object, not '" + pair + "'");
      }
      String value = halves[1].strip();
      parameters.put(
          halves[0].strip(),
          value.matches("(?i)true|false|-?(0|[1-9]\\d{0,17})(\\.\\d+)?")
              ? parse(value.toLowerCase(Locale.ROOT), "--track-params")
              : value.equalsIgnoreCase("none")
                  ? NullNode.instance
                  : TextNode.valueOf(value.replaceAll("^'(.*)'$", "$1")));
    }
    return parameters;
  }

  public Path folder() {
    return file.toAbsolutePath().resolveSibling("").equals(Path.of("").toAbsolutePath())
        ? Path.of(".")
        : file.resolveSibling("");
  }

  public String name() {
    return String.valueOf(folder().toAbsolutePath().normalize().getFileName());
  }

  /** What it is rendered for. */
  public ServerVersion server() {
    return server;
  }

  public JsonNode root() {
    return root;
  }

  /** Of the files that have been rendered so far. */
  public boolean mentions(String name) {
    return files.mentions(name);
  }

  /** One of its files, by its name from the track's folder. */
  public JsonNode render(String name) {
    return parse(renderer.render(name), folder().resolve(name).normalize() + ", as rendered");
  }

  /** The one of this name, or the default. Its {@code schedule} lists the tasks. */
  public JsonNode challenge(@Nullable String name) {
    List<JsonNode> all =
        Stream.of("challenges", "test_procedures", "challenge", "test_procedure")
            .flatMap(
                key ->
                    root.path(key).isObject()
                        ? Stream.of(root.get(key))
                        : root.path(key).valueStream())
            .toList();
    if (all.isEmpty() && root.has("schedule")) {
      all =
          List.of(
              JSON.createObjectNode()
                  .put("name", "default")
                  .<JsonNode>set("schedule", root.get("schedule")));
    }
    List<String> names = all.stream().map(each -> each.path("name").asText()).toList();
    return all.stream()
        .filter(
            each ->
                name == null
                    ? names.size() == 1 || each.path("default").asBoolean()
                    : each.path("name").asText().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                mistake(
                    names.isEmpty()
                        ? "it has no schedule"
                        : name == null
                            ? "it has no default challenge. Give --challenge one of "
                                + String.join(", ", names)
                            : ConfigNode.unknown("challenge", name, names)));
  }

  public ExperimentException mistake(String cause) {
    return new ExperimentException(file.normalize() + ": " + cause);
  }

  private static JsonNode parse(String text, String place) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      int at =
          e.getLocation() == null
              ? 0
              : (int) Math.max(0, Math.min(text.length(), e.getLocation().getCharOffset()));
      String before =
          StringUtils.right(
              StringUtils.normalizeSpace(StringUtils.right(text.substring(0, at), 1000)), 80);
      throw new ExperimentException(
          place
              + ": not valid JSON after '"
              + before
              + "': "
              + e.getOriginalMessage().replaceAll("\\s*\\((for|start marker).*", ""));
    }
  }
}
