package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.Schema;
import dev.shardbench.workloads.config.Secrets;
import dev.shardbench.workloads.config.YamlDocument;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.experiment.yaml.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the schema, the readers and the reference to the same keys. */
class SchemaTest {
  private static final JsonNode SCHEMA = yaml(Schema.json());
  private static final com.networknt.schema.Schema VALIDATOR =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(SCHEMA);

  private static final String SEARCH =
      """
      data: {d: {generate: {name: orders}}}
      variants: {v: {target: elasticsearch}, w: {target: elasticsearch}}
      requests: {r: {index: d, body: {}}}
      """;

  /** For each map with fixed keys, what a file needs for the readers to reach it. */
  private static final Map<String, String> PLACES = new LinkedHashMap<>();

  static {
    PLACES.put("", "{}");
    PLACES.put("/data/d", "{}");
    PLACES.put("/data/d/corpus", "data: {d: {corpus: {}}}");
    PLACES.put("/data/d/corpus/files/0", "data: {d: {corpus: {name: c, files: [{}]}}}");
    PLACES.put("/variants/v", "{}");
    PLACES.put("/variants/v/fast_paths", "variants: {v: {target: engine, fast_paths: {}}}");
    PLACES.put("/sources/s", "{variants: {v: {target: engine}}, sources: {s: {}}}");
    PLACES.put(
        "/models/m",
        "{variants: {v: {target: engine}}, sources: {s: {kind: duckdb, data: d}}, models: {m: {}}}");
    PLACES.put("/writes", "writes: {}");
    PLACES.put("/load", "load: {}");
    PLACES.put("/load/limit", "load: {rate: highest, limit: {}}");
    PLACES.put("/load/errors", "load: {errors: {}}");
    PLACES.put("/load/events/0", "load: {events: [{}]}");
    PLACES.put("/parameters/p", "parameters: {p: {}}");
    PLACES.put("/requests/r", "{}");
    PLACES.put("/requests/r/ingest", "requests: {r: {ingest: {}}}");
    PLACES.put("/requests/r/per_variant/v", "requests: {r: {per_variant: {v: {}}}}");
    PLACES.put("/requests/r/answers", "requests: {r: {index: d, body: {}, answers: {}}}");
    PLACES.put("/traffic", "traffic: {}");
    PLACES.put("/expect/0", "expect: [{}]");
    PLACES.put("/expect/0/time_ratio", "expect: [{request: r, variant: w, time_ratio: {}}]");
    PLACES.put("/expect/0/mean", "expect: [{request: r, variant: w, mean: {}}]");
    PLACES.put("/accept/0", "accept: [{}]");
    PLACES.put("/sweep", "sweep: {}");
  }

  private static JsonNode yaml(String text) {
    return new YamlDocument("e.yaml", Path.of(""), text).root().value();
  }

  private static List<String> errors(String experiment) {
    return VALIDATOR.validate(yaml(experiment)).stream().map(Object::toString).toList();
  }

  private static List<String> texts(Path folder, String ending) throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(ending)).toList()) {
        texts.add(Files.readString(file));
      }
    }
    return texts;
  }

  private static Set<String> matches(String pattern, Collection<String> texts) {
    Set<String> found = new TreeSet<>();
    Pattern compiled = Pattern.compile(pattern);
    texts.forEach(
        text -> compiled.matcher(text).results().forEach(each -> found.add(each.group(1))));
    return found;
  }

  private static Set<String> keys() {
    Set<String> keys = new TreeSet<>();
    addKeys(SCHEMA, keys);
    return keys;
  }

  private static void addKeys(JsonNode schema, Set<String> keys) {
    schema
        .path("properties")
        .forEachEntry(
            (key, own) -> {
              assertThat(own.path("description").asText()).as(key).endsWith(".");
              keys.add(key);
              addKeys(own, keys);
            });
    Stream.of("items", "additionalProperties")
        .filter(schema::has)
        .forEach(inner -> addKeys(schema.get(inner), keys));
  }

  @Test
  void itAcceptsEverySuiteAndEveryExampleOfTheManual() throws IOException {
    Set<String> examples = matches("(?ms)^```yaml\n(.*?)^```", texts(Manual.FOLDER, ".md"));
    // A workflow is no experiment, and the others are parts of an entry.
    examples.removeIf(
        text -> text.contains("runs-on:") || text.startsWith(" ") || text.startsWith("answers:"));
    assertThat(examples).hasSizeGreaterThan(20);
    examples.add(Suite.starter().text());
    Suite.all()
        .forEach(suite -> Suite.builtIn(suite.name()).forEach(each -> examples.add(each.text())));
    assertThat(examples).allSatisfy(text -> assertThat(errors(text)).as(text).isEmpty());
  }

  @Test
  void itRejectsAMisspeltKeyAndAWrongValue() {
    assertThat(errors(SEARCH)).isEmpty();
    assertThat(errors(SEARCH.replace("body", "bodi"))).singleElement().asString().contains("bodi");
    assertThat(errors(SEARCH + "budget: 10 minutes")).singleElement().asString().contains("budget");
  }

  /** Every word in the readers' source is tried as a key. */
  @Test
  void theReadersTakeItsKeysAndNoOthers() throws IOException {
    Set<String> words =
        matches("\"([a-z][a-zA-Z0-9_]*)\"", texts(Path.of("../workloads/src/main/java"), ".java"));
    words.addAll(keys());
    // A reader does not repeat what follows one of these.
    words.removeIf(Secrets::isKey);
    PLACES.forEach(
        (place, changes) -> {
          ObjectNode file = ((ObjectNode) yaml(SEARCH)).setAll((ObjectNode) yaml(changes));
          JsonNode schema = SCHEMA;
          for (String step : place.isEmpty() ? new String[0] : place.substring(1).split("/", -1)) {
            String inner = step.equals("0") ? "items" : "additionalProperties";
            schema =
                schema.path("properties").has(step)
                    ? schema.at("/properties/" + step)
                    : schema.get(inner);
          }
          ObjectNode map = (ObjectNode) file.at(place);
          List<String> own =
              schema
                  .get("properties")
                  .propertyStream()
                  .map(Map.Entry::getKey)
                  .filter(words::contains)
                  .toList();
          own.forEach(key -> map.putIfAbsent(key, map.nullNode()));
          words.forEach(word -> map.putIfAbsent(word, map.numberNode(1)));
          Set<String> taken = new TreeSet<>(words);
          try {
            var unused =
                new ExperimentFile("e", "e.yaml", Path.of(""), file.toString()).parse(false);
          } catch (ExperimentException e) {
            assertThat(e).as(place).hasMessageContaining("unknown key '");
            taken.removeAll(matches("unknown key '(\\w+)'", List.of(e.getMessage())));
          }
          assertThat(taken).as(place).containsExactlyInAnyOrderElementsOf(own);
        });
  }

  @Test
  void theReferenceHasItsKeysAndNoOthers() throws IOException {
    List<String> pages = texts(Manual.FOLDER.resolve("reference"), ".md");
    Set<String> code = matches("(?s)(```.*?```|`[^`]+`)", pages);
    assertThat(matches("(\\w+)", code)).containsAll(keys());

    Set<String> tables = new TreeSet<>();
    for (String page :
        List.of("experiment-file", "data", "clusters", "writes", "load", "traffic")) {
      String text = Files.readString(Manual.FOLDER.resolve("reference/" + page + ".md"));
      tables.addAll(matches("(?m)^(\\| Key (?:of a source )?\\|.*\n(?:\\|.*\n)++)", List.of(text)));
    }
    assertThat(matches("`(\\w+)`", matches("(?m)^\\|([^|]+)", tables)))
        .hasSizeGreaterThan(80)
        .isSubsetOf(keys());
  }

  @Test
  void initWritesItBesideTheExperiment(@TempDir Path folder) throws IOException {
    Outcome.of("init", "--out", folder).hasStatus(0);
    Outcome.of("init", "routing", "--out", folder).hasStatus(0);

    assertThat(folder.resolve("routing-orders.yaml"))
        .content()
        .startsWith("# yaml-language-server: $schema=shardbench.schema.json\n");
    assertThat(Outcome.json(folder.resolve("shardbench.schema.json")))
        .isEqualTo(new ObjectMapper().readTree(Outcome.of("schema").hasStatus(0).out()));
  }
}
