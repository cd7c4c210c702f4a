package dev.shardbench.engine.join;

import static dev.shardbench.engine.join.JoinFixture.expected;
import static dev.shardbench.engine.join.JoinFixture.fields;
import static dev.shardbench.engine.join.JoinFixture.ids;
import static dev.shardbench.engine.join.JoinFixture.json;
import static dev.shardbench.engine.join.JoinFixture.load;
import static dev.shardbench.engine.join.JoinFixture.search;
import static dev.shardbench.engine.join.JoinFixture.total;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.json.LimitExceededException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users in groups, with roles, with policies: the example of flat against object projection. */
class PermissionsTest {
  private static final String FLAT =
      """
      {fields: ['group_name', 'role_name', 'policy_name', 'policy_description'],
       query: {join: {indices: ['group'], on: ['next', 'name'], request: {
         project: [{field: {name: 'name', alias: 'group_name'}}, {field: {name: 'role_name'}},
                   {field: {name: 'policy_name'}}, {field: {name: 'policy_description'}}],
         query: {join: {indices: ['role'], on: ['next', 'name'], request: {
           project: [{field: {name: 'name', alias: 'role_name'}},
                     {field: {name: 'policy_name'}}, {field: {name: 'policy_description'}}],
           query: {join: {indices: ['policy'], on: ['next', 'name'], request: {
             project: [{field: {name: 'name', alias: 'policy_name'}},
                       {field: {name: 'description', alias: 'policy_description'}}]}}}}}}}}}}
      """;
  private static final String OBJECT =
      """
      {fields: ['group'],
       query: {join: {indices: ['group'], on: ['next', 'name'], request: {
         runtime_mappings: {group: {type: 'federate_object', fields: ['name', 'role']}},
         project: [{field: {name: 'group'}}],
         query: {join: {indices: ['role'], on: ['next', 'name'], request: {
           runtime_mappings: {role: {type: 'federate_object', fields: ['name', 'policy']}},
           project: [{field: {name: 'role'}}],
           query: {join: {indices: ['policy'], on: ['next', 'name'], request: {
             runtime_mappings: {policy: {type: 'federate_object', fields: ['name', 'description']}},
             project: [{field: {name: 'policy'}}]}}}}}}}}}}
      """;
  private static final String TYPES = "{name: 'keyword', next: 'keyword', description: 'keyword'}";

  @TempDir Path folder;

  private void loadExample(int shards) throws IOException {
    load(folder, "user", shards, TYPES, "{name: 'alice', next: 'admin'}", "{next: 'visitors'}");
    load(folder, "group", shards, TYPES, "{name: 'admin', next: ['internal', 'client']}");
    load(
        folder,
        "role",
        shards,
        TYPES,
        "{name: 'internal', next: 'staff'}",
        "{name: 'client', next: ['sales', 'clients']}");
    load(
        folder,
        "policy",
        shards,
        TYPES,
        "{name: 'staff', description: 'S'}",
        "{name: 'sales', description: 'A'}",
        "{name: 'clients', description: 'C'}");
  }

  /** Every table has {@code fanOut} rows, and each row names all the rows of the next. */
  private void loadComplete(int fanOut) throws IOException {
    List<String> names = IntStream.range(0, fanOut).mapToObj(i -> "'n" + i + "'").toList();
    List<String> rows =
        names.stream()
            .map(n -> "{name: " + n + ", description: 'd', next: " + names + "}")
            .toList();
    for (String table : List.of("user", "group", "role", "policy")) {
      load(folder, table, 1, TYPES, null, rows);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void flatRepeatsWhatObjectsHoldOnce(int shards) throws IOException {
    loadExample(shards);
    try (Engine engine = Engine.open(folder, EngineSettings.defaults())) {
      SearchResult flat = search(engine, "user", FLAT);
      assertThat(ids(flat)).containsExactly("1");
      JsonNode columns = json(flat.json()).at("/hits/hits/0/fields");
      assertThat(columns).hasSize(4).allSatisfy(column -> assertThat(column).hasSize(125));
      assertThat(columns.get("role_name")).filteredOn(json("'internal'")::equals).hasSize(25);
      assertThat(columns.get("policy_name")).filteredOn(json("'sales'")::equals).hasSize(50);
      assertThat(flat.trace().counters())
          .containsEntry("tuples_made", 3L + 5 + 125)
          .containsEntry("values_returned", 500L)
          .containsEntry("distinct_values_returned", 9L)
          .containsEntry(
              "projected_bytes", columns.valueStream().mapToLong(c -> c.toString().length()).sum());

      SearchResult object = search(engine, "user", OBJECT);
      assertThat(fields(object))
          .isEqualTo(
              expected(
                  """
                  {'1': {group: [{name: 'admin', role: [
                    {name: 'internal', policy: {name: 'staff', description: 'S'}},
                    {name: 'client', policy: [{name: 'sales', description: 'A'},
                                              {name: 'clients', description: 'C'}]}]}]}}
                  """));
      assertThat(object.trace().counters())
          .containsEntry("objects_made", 6L)
          .containsEntry("tuples_made", 0L)
          .containsEntry("values_returned", 9L)
          .containsEntry("distinct_values_returned", 9L)
          .containsEntry("shards_searched", 4L * shards);
      assertThat(object.trace().phaseNanos()).containsKeys("fetching", "projecting");
    }
  }

  @Test
  void theBudgetIsExactAndSparesObjects() throws IOException {
    loadExample(1);
    try (Engine enough = Engine.open(folder, EngineSettings.defaults().withFlatBudget(500));
        Engine tooSmall = Engine.open(folder, EngineSettings.defaults().withFlatBudget(499));
        Engine none = Engine.open(folder, EngineSettings.defaults().withFlatBudget(0))) {
      assertThat(total(search(enough, "user", FLAT))).isEqualTo(1);
      assertThatThrownBy(() -> search(tooSmall, "user", FLAT))
          .isInstanceOf(LimitExceededException.class)
          .hasMessageContainingAll("500 values", "499", "federate_object");
      assertThat(total(search(none, "user", OBJECT))).isEqualTo(1);
    }
  }

  @Test
  void objectsAreSharedAndMadeOnlyForTheHitsReturned() throws IOException {
    loadComplete(4);
    try (Engine engine = Engine.open(folder, EngineSettings.defaults())) {
      assertThat(search(engine, "user", OBJECT).trace().counters())
          .containsEntry("objects_made", 3 * 4L)
          .containsEntry("values_returned", 4 * (4 + 16 + 2 * 64L));
      String noHits = OBJECT.replaceFirst("\\{", "{size: 0, ");
      assertThat(search(engine, "user", noHits).trace().counter("objects_made")).isZero();
    }
  }

  @Test
  void aSizeBeyondALongDoesNotWrapRound() throws IOException {
    loadComplete(128);
    try (Engine engine = Engine.open(folder, EngineSettings.defaults())) {
      assertThatThrownBy(() -> search(engine, "user", FLAT))
          .hasMessageContaining("at least 9,223,372,036,854,775,807 values");
    }
  }

  @Test
  void billionsOfFlatValuesAreRefusedInASmallHeap() throws Exception {
    loadComplete(10);
    Path output = folder.resolve("output.txt");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName(),
                folder.toString(),
                output.toString())
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
      assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
          .doesNotContain("Exception", "Error");
    } finally {
      process.destroyForcibly();
    }

    assertThat(output).content().contains("400,000,000,000 values", "federate_object");
  }

  /** Writes the refusal. */
  static final class SmallHeap {
    private SmallHeap() {}

    public static void main(String[] arguments) throws IOException {
      try (Engine engine =
          Engine.open(Path.of(arguments[0]), EngineSettings.defaults().withThreads(1))) {
        String body = json(FLAT).toString();

        try {
          engine.search("user", body);
        } catch (LimitExceededException e) {

          Files.writeString(Path.of(arguments[1]), e.getMessage());
        }
      }
    }
  }
}
