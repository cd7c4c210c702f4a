package dev.shardbench.workloads.track;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A track's indices and data streams, with their definitions and their documents. */
public final class TrackIndices {
  private static final Pattern TEMPLATE_PATH =
      Pattern.compile("/?(_index_template|_component_template|_template)/([^/?]+).*");

  /**
   * A file of a corpus.
   *
   * @param target empty where the file's own action lines name the indices
   */
  public record DocumentFile(String corpus, String url, String target, JsonNode entry) {}

  private final Track track;
  private final List<Task> tasks;
  private final Map<String, JsonNode> bodies = new LinkedHashMap<>();
  private final Map<String, JsonNode> legacy = new LinkedHashMap<>();
  private final Map<String, JsonNode> composable = new LinkedHashMap<>();
  private final Map<String, JsonNode> components = new LinkedHashMap<>();
  private final List<DocumentFile> files = new ArrayList<>();
  private final Set<String> missingComponents = new TreeSet<>();

  public TrackIndices(Track track, List<Task> tasks) {
    this.track = track;
    this.tasks = tasks;
    JsonNode root = track.root();
    for (JsonNode index :
        Stream.concat(root.path("indices").valueStream(), root.path("data-streams").valueStream())
            .toList()) {
      bodies.put(
          index.path("name").asText(),
          !index.path("body").asText("").isEmpty()
              ? track.render(index.get("body").asText())
              : object());
    }
    Map.of(
            "templates",
            legacy,
            "composable-templates",
            composable,
            "component-templates",
            components)
        .forEach(
            (key, kind) ->
                root.path(key)
                    .forEach(each -> kind.put(each.path("name").asText(), template(each))));
    tasks.forEach(this::addDefinition);
    for (JsonNode corpus : root.path("corpora")) {
      for (JsonNode entry : corpus.path("documents")) {
        ObjectNode all = corpus.<ObjectNode>deepCopy().setAll((ObjectNode) entry);
        String only = bodies.size() == 1 ? bodies.keySet().iterator().next() : "";
        String target =
            all.path("target-index").asText(all.path("target-data-stream").asText(only));
        boolean namesItsOwn =
            all.path("includes-action-and-meta-data").asBoolean() && bodies.size() > 1;
        files.add(
            new DocumentFile(
                corpus.path("name").asText(),
                all.path("base-url").asText(),
                namesItsOwn ? "" : target,
                entry));
      }
    }
  }

  private JsonNode template(JsonNode entry) {
    JsonNode whole = track.render(entry.path("template").asText());
    return entry.has("template-path")
        ? whole.at("/" + entry.get("template-path").asText().replace('.', '/'))
        : whole;
  }

  /** Whether the task creates an index or a template, which is read here and never run. */
  public static boolean defines(Task task) {
    return task.type().matches("create-(index|data-stream|\\w+-template)")
        || putTemplate(task).isPresent();
  }

  private static Optional<MatchResult> putTemplate(Task task) {
    return task.type().equals("raw-request")
            && task.operation().path("method").asText().matches("PUT|POST")
        ? TEMPLATE_PATH.matcher(task.operation().path("path").asText()).results().findFirst()
        : Optional.empty();
  }

  private void addDefinition(Task task) {
    JsonNode body = task.operation().path("body");
    String kind = putTemplate(task).map(path -> path.group(1)).orElse(task.type());
    String name =
        putTemplate(task)
            .map(path -> path.group(2))
            .orElse(task.operation().path("template").asText());
    if (body.isObject()) {
      switch (kind) {
        case "_template", "create-index-template" -> legacy.put(name, body);
        case "_index_template", "create-composable-template" -> composable.put(name, body);
        case "_component_template", "create-component-template" -> components.put(name, body);
        case "create-index" ->
            task.names("index").forEach(index -> bodies.putIfAbsent(index, body));
        default -> {}
      }
    }
  }

  /** The files that a bulk task sends. */
  public List<DocumentFile> sentBy(Task bulk) {
    List<String> corpora = bulk.names("corpora");
    List<String> targets =
        Stream.concat(bulk.names("indices").stream(), bulk.names("data-streams").stream()).toList();
    return files.stream()
        .filter(file -> corpora.isEmpty() || corpora.contains(file.corpus()))
        .filter(
            file -> targets.isEmpty() || file.target().isEmpty() || targets.contains(file.target()))
        .toList();
  }

  /** By index, the files that the bulk tasks send it, or with no such task all of its files. */
  public Map<String, List<DocumentFile>> documents() {
    List<Task> bulks = tasks.stream().filter(task -> task.type().equals("bulk")).toList();
    Map<String, List<DocumentFile>> documents = new LinkedHashMap<>();
    for (DocumentFile file :
        bulks.isEmpty()
            ? files
            : bulks.stream().flatMap(bulk -> sentBy(bulk).stream()).distinct().toList()) {
      for (String index : file.target().isEmpty() ? bodies.keySet() : Set.of(file.target())) {
        documents.computeIfAbsent(index, any -> new ArrayList<>()).add(file);
      }
    }
    return documents;
  }

  public Set<String> declared() {
    return bodies.keySet();
  }

  /** Those that a template names, and that only a server has. */
  public Set<String> missingComponents() {
    return missingComponents;
  }

  /** What makes up the index's definition, each laid over those before it. */
  public List<JsonNode> definition(String index) {
    List<JsonNode> layers = new ArrayList<>();
    Optional<JsonNode> best =
        matching(composable, index, "priority").reduce((lower, higher) -> higher);
    if (best.isEmpty()) {
      matching(legacy, index, "order").forEach(layers::add);
    } else {
      for (JsonNode name : best.get().path("composed_of")) {
        Optional.ofNullable(components.get(name.asText()))
            .ifPresentOrElse(layers::add, () -> missingComponents.add(name.asText()));
      }
      layers.add(best.get().<ObjectNode>deepCopy().without("composed_of"));
    }
    layers.add(bodies.getOrDefault(index, object()));
    tasks.stream()
        .filter(
            task ->
                task.type().equals("create-index")
                    && (task.names("index").isEmpty() || task.names("index").contains(index)))
        .findFirst()
        .map(task -> task.operation().path("settings"))
        .filter(settings -> !settings.isEmpty())
        .ifPresent(settings -> layers.add(object().set("settings", settings)));
    layers.removeIf(JsonNode::isEmpty);
    return layers;
  }

  private static Stream<JsonNode> matching(
      Map<String, JsonNode> templates, String index, String rank) {
    return templates.values().stream()
        .filter(
            each ->
                SearchBody.oneOrMany(each.path("index_patterns")).stream()
                    .anyMatch(pattern -> new NamePattern(pattern.asText()).matches(index)))
        .sorted(Comparator.comparingLong(each -> each.path(rank).asLong()));
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
