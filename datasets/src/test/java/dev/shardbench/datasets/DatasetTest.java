package dev.shardbench.datasets;

import static dev.shardbench.datasets.Fixtures.documents;
import static dev.shardbench.datasets.Fixtures.generated;
import static dev.shardbench.datasets.Fixtures.inline;
import static dev.shardbench.datasets.Fixtures.json;
import static dev.shardbench.datasets.Fixtures.sources;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.read.Document;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetTest {
  @TempDir Path folder;

  private Dataset prepare(DataSpec spec) {
    return Dataset.prepare(spec, 1, folder);
  }

  private Dataset prepare(String documents, String mapping) {
    return prepare(new DataSpec(inline(documents), json(mapping)));
  }

  @Test
  void numbersDocumentsOnThroughCopiesOfTheLimitedData() {
    Dataset dataset =
        prepare(new DataSpec(inline("{n:1},{n:2},{n:3}"), null, 2, 3, null, 0, false, List.of()));
    assertThat(documents(dataset))
        .extracting(Document::id)
        .containsExactly("1", "2", "3", "4", "5", "6");
    assertThat(sources(dataset))
        .extracting(source -> source.path("n").asInt())
        .containsExactly(1, 2, 1, 2, 1, 2);
    assertThat(documents(dataset).get(3).place()).isEqualTo("document 2");
  }

  @Test
  void replaysRecordsOfEverySizeAcrossItsBuffer() {
    SplittableRandom random = new SplittableRandom(5);
    List<JsonNode> written =
        IntStream.range(0, 3000)
            .mapToObj(
                i ->
                    json(
                        "{text:'" + "x".repeat(random.nextInt(i % 500 == 0 ? 200_000 : 90)) + "'}"))
            .toList();
    List<JsonNode> read =
        sources(
            prepare(
                new DataSpec(
                    new Origin.Inline(written),
                    null,
                    DataSpec.NO_LIMIT,
                    2,
                    null,
                    0,
                    false,
                    List.of())));
    assertThat(read.subList(0, 3000)).isEqualTo(written);
    assertThat(read.subList(3000, 6000)).isEqualTo(written);
  }

  @Test
  void deletesTheSameExactShareAfterTravellingAsJson() throws IOException {
    DataSpec spec =
        new DataSpec(
            inline("{n:1},{n:2}"), null, DataSpec.NO_LIMIT, 500, null, 0.25, false, List.of());
    Dataset dataset = prepare(spec);
    Dataset travelled =
        Fixtures.JSON.readValue(Fixtures.JSON.writeValueAsBytes(dataset), Dataset.class);
    assertThat(travelled).isEqualTo(dataset);
    assertThat(deletedIds(travelled)).hasSize(250).isEqualTo(deletedIds(dataset));
    Dataset otherSeed = Dataset.prepare(spec, 2, folder);
    assertThat(deletedIds(otherSeed)).hasSize(250).isNotEqualTo(deletedIds(dataset));
    assertThat(otherSeed.fingerprint()).isNotEqualTo(dataset.fingerprint());
  }

  private static List<String> deletedIds(Dataset dataset) {
    return documents(dataset).stream().filter(Document::deleted).map(Document::id).toList();
  }

  private static DataSpec withId(String documents, double deleted) {
    return new DataSpec(
        inline(documents), null, DataSpec.NO_LIMIT, 1, "a.k", deleted, false, List.of());
  }

  @Test
  void takesIdsFromAFieldAndNoticesRepeats() {
    Dataset unique = prepare(withId("{a:{k:'é'}},{'a.k':7}", 0));
    assertThat(documents(unique)).extracting(Document::id).containsExactly("é", "7");
    assertThat(unique.uniqueIds()).isTrue();
    assertThat(prepare(withId("{a:{k:7}},{a:{k:'7'}}", 0)).uniqueIds()).isFalse();
    assertThatThrownBy(() -> prepare(withId("{a:{k:7}},{a:{k:7}}", 0.5)))
        .hasMessageContaining("deleted needs unique ids");
    assertThatThrownBy(() -> prepare(withId("{a:{k:1}},{b:1},{a:{k:[1,2]}}", 0)))
        .hasMessageContainingAll("2 of 3 documents", "document 2", "'a.k' has no value");
  }

  @Test
  void readsAFieldThroughObjectsArraysAndMultiFields() {
    Dataset dataset =
        prepare(
            "{ab:0, a:[{b:'x', c:{b:'no'}},{b:['y',null]}], 'a.b':'z', k:'one'}, {k:''}",
            "{properties:{k:{type:'text',fields:{raw:{type:'keyword'}}}}}");
    Document first = documents(dataset).get(0);
    assertThat(dataset.field("a.b.keyword").values(first))
        .extracting(JsonNode::asText)
        .containsExactly("x", "y", "z");
    assertThat(dataset.field("k.raw").key(first)).isEqualTo("one");
    assertThat(dataset.field("k").key(documents(dataset).get(1))).isNull();
    assertThatThrownBy(() -> dataset.field("a.b").key(first))
        .hasMessageContainingAll("document 1", "3 values");
    assertThatThrownBy(() -> dataset.field("kk"))
        .hasMessageContaining("no document has a value for the field 'kk'");
    assertThat(dataset.multiValued()).containsExactly("a.b");
  }

  @Test
  void drawsValuesByFrequency() {
    Dataset dataset = prepare("{k:1},{k:[2,2]},{},{k:2},{k:3}", "{}");
    List<JsonNode> drawn = dataset.draw("k", 10_000, 3);
    assertThat(Collections.frequency(drawn, json("1"))).isBetween(1850, 2150);
    assertThat(Collections.frequency(drawn, json("2"))).isBetween(5800, 6200);
    assertThat(Collections.frequency(drawn, json("3"))).isBetween(1850, 2150);
    assertThat(dataset.draw("k", 10_000, 3)).isEqualTo(drawn);
  }

  @Test
  void honoursDynamicAtEveryLevelAndPassesUnknownTypesThrough() {
    String mapping =
        "{dynamic:false,properties:{spot:{type:'geo_point',x:1},open:{dynamic:true%s}}}";
    assertThat(
            prepare("{skipped:1,spot:{lat:1,lon:2},open:{n:1}}", mapping.replace("%s", ""))
                .mapping())
        .isEqualTo(json(mapping.replace("%s", ",properties:{n:{type:'long'}}")));
    assertThatThrownBy(
            () -> prepare("{n:1},{shut:{n:1}}", "{properties:{shut:{dynamic:'strict'}}}"))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("1 of 2", "document 2", "'shut.n'", "strict");
  }

  @Test
  void laysTheUsersMappingOverTheGenerators() {
    Origin weather = generated("weather", "{documents:5}");
    JsonNode merged =
        prepare(new DataSpec(weather, json("{properties:{value:{type:'long'}}}"))).mapping();
    assertThat(merged.at("/properties/value/type").asText()).isEqualTo("long");
    assertThat(merged.at("/properties/country/type").asText()).isEqualTo("keyword");
    assertThat(prepare(new DataSpec(weather, json("{dynamic:false}"))).mapping())
        .isEqualTo(json("{dynamic:false}"));
  }

  @Test
  void refusesBadEntriesAndLeavesNoFile() {
    assertThatThrownBy(() -> new DataSpec(inline(""), null, 1, 2, "k", 0, false, List.of()))
        .hasMessageContaining("copies cannot go with id");
    assertThatThrownBy(() -> new DataSpec(inline(""), null, 1, 1, null, 1.5, false, List.of()))
        .hasMessageContaining("0 to 1");
    assertThatThrownBy(() -> new Origin.File(folder.resolve("gone.csv")))
        .hasMessageContaining("gone.csv: no such file");
    assertThatThrownBy(() -> prepare("{k:1}", "{k:{type:'long'}}"))
        .hasMessageContaining("top-level 'properties'");
    assertThatThrownBy(() -> prepare("{k:1}", "{properties:{k:'long'}}"))
        .hasMessageContaining("'k' must be a map");
    assertThatThrownBy(() -> prepare("{_version:1}", "{}"))
        .hasMessageContaining("'_version' is metadata");
    assertThat(folder).isEmptyDirectory();
  }
}
