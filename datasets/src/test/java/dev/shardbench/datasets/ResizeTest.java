package dev.shardbench.datasets;

import static dev.shardbench.datasets.Fixtures.documents;
import static dev.shardbench.datasets.Fixtures.generated;
import static dev.shardbench.datasets.Fixtures.inline;
import static dev.shardbench.datasets.Fixtures.json;
import static dev.shardbench.datasets.Fixtures.sources;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingChange;
import dev.shardbench.datasets.read.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResizeTest {
  @TempDir Path folder;
  private final Random random = new Random(7);

  private Dataset prepare(Origin origin) {
    return prepare(origin, "{}", 1, null, 0);
  }

  private Dataset prepare(
      Origin origin, String fields, int copies, @Nullable String id, double deleted) {
    JsonNode mappings = json("{properties: " + fields + "}");
    return Dataset.prepare(
        new DataSpec(origin, mappings, DataSpec.NO_LIMIT, copies, id, deleted, false, List.of()),
        1,
        folder);
  }

  private static Origin made(int count, IntFunction<String> document) {
    return inline(IntStream.range(0, count).mapToObj(document).collect(joining(",")));
  }

  private Dataset resized(Dataset data, long live) {
    return data.resized(live, null, folder);
  }

  private static List<String> lines(Dataset data) {
    return documents(data).stream()
        .map(
            each ->
                each.id()
                    + " "
                    + each.deleted()
                    + " "
                    + each.place()
                    + " "
                    + new String(each.source(), UTF_8))
        .toList();
  }

  private static List<String> texts(Dataset data, String pointer) {
    return sources(data).stream().map(each -> each.at(pointer).asText()).toList();
  }

  @Test
  void eachSizeHoldsTheSmallerOnesInOrderWithTheSameShareDeleted() {
    Dataset sample = prepare(generated("logs", "{documents: 250}"), "{}", 2, null, 0.2);
    List<String> smaller = List.of();
    for (long live : new long[] {4, 100, 396, 400, 404, 1000, 3100}) {
      Dataset sized = resized(sample, live);
      List<String> lines = lines(sized);
      assertThat(lines.stream().filter(new HashSet<>(smaller)::contains))
          .containsExactlyElementsOf(smaller);
      assertThat(sized.live()).isEqualTo(live);
      assertThat(lines).hasSize((int) live * 5 / 4);
      assertThat(documents(sized).stream().filter(Document::deleted)).hasSize((int) live / 4);
      assertThat(documents(sized).stream().map(Document::id).collect(toSet())).hasSameSizeAs(lines);
      assertThat(resized(sample, live).fingerprint()).isEqualTo(sized.fingerprint());
      assertThat(sized.mapping()).isEqualTo(sample.mapping());
      assertThat(sized.multiValued()).containsExactly("tags");
      smaller = lines;
    }
  }

  @Test
  void aPartIsSpreadOverTheSample() {
    List<Document> part =
        documents(resized(prepare(generated("orders", "{documents: 4000}")), 1000));
    assertThat(part.stream().filter(each -> each.number() <= 2000).count()).isBetween(450L, 550L);
    assertThat(part.stream().filter(each -> each.number() % 2 == 0).count()).isBetween(450L, 550L);
  }

  @Test
  void alwaysIsInEverySizeOnceAndIsNotGrown() {
    Dataset sample = prepare(made(50, i -> "{id: " + i + ", kind: 'own'}"), "{}", 1, "id", 0);
    Dataset always =
        prepare(
            inline("{id: 7, kind: 'found'}, {id: 52, kind: 'found', more: [1, 2]}"),
            "{}",
            1,
            "id",
            0);
    assertThat(sample.resized(null, always, folder).live()).isEqualTo(51);
    for (long live : new long[] {2, 10, 51, 300}) {
      Dataset sized = sample.resized(live, always, folder);
      assertThat(texts(sized, "/kind")).hasSize((int) live).filteredOn("found"::equals).hasSize(2);
      assertThat(texts(sized, "/id"))
          .doesNotHaveDuplicates()
          .contains("7", "52")
          .isEqualTo(documents(sized).stream().map(Document::id).toList());
      assertThat(sized.multiValued()).containsExactly("more");
      assertThat(sized.mapping().at("/properties/more/type").asText()).isEqualTo("long");
    }
    assertThatThrownBy(() -> sample.resized(1L, always, folder))
        .hasMessage("inline documents: a size of 1 is too small for the 2 documents of 'always'");
  }

  @Test
  void withoutIdsAlwaysIsMatchedBySource() {
    Dataset all =
        prepare(inline("{a: 1}, {a: 2}"))
            .resized(null, prepare(inline("{a: 3}, {a: 2}, {a: 3}")), folder);
    assertThat(texts(all, "/a")).containsExactlyInAnyOrder("1", "2", "3", "3");
    assertThat(documents(all).stream().map(Document::id)).doesNotHaveDuplicates();
  }

  @Test
  void anIdOfAlwaysTakesThePlaceOfTheSamePosition() {
    Dataset always = prepare(inline("{_id: '2', a: 9}"), "{}", 3, null, 0);
    assertThat(texts(prepare(inline("{a: 1}, {a: 2}, {a: 3}")).resized(null, always, folder), "/a"))
        .containsExactly("1", "9", "3");
  }

  @Test
  void idsKeepTheirFormAndRoutingFollowsItsField() {
    IntFunction<String> document =
        i -> {
          String user = "'u" + random.nextInt(3000) + "'";
          return "{_id: '"
              + new UUID(random.nextLong(), random.nextLong())
              + "', _routing: "
              + user
              + ", by: {user: "
              + user
              + "}}";
        };
    Dataset grown = resized(prepare(made(500, document)), 5000);
    assertThat(documents(grown).stream().map(Document::id).collect(toSet()))
        .hasSize(5000)
        .allMatch(id -> UUID.fromString(id).toString().equals(id));
    assertThat(documents(grown).stream().map(Document::routing).toList())
        .isEqualTo(texts(grown, "/by/user"));
    assertThat(Set.copyOf(texts(grown, "/by/user"))).hasSizeBetween(1600, 3600);
  }

  @Test
  void eachFieldGetsAboutAsManyValuesAsTheRealDataHas() {
    for (Origin origin :
        List.of(
            generated("orders", "{documents: 20000, products: 50000}"),
            generated("logs", "{documents: 20000, users: 6000}"))) {
      Dataset real = prepare(origin);
      Map<String, Integer> grown = GrowthBenchmark.distinct(resized(resized(real, 2000), 20_000));
      GrowthBenchmark.distinct(real)
          .forEach(
              (field, count) ->
                  assertThat(grown.get(field)).as(field).isBetween(count * 2 / 3, count * 3 / 2));
    }
  }

  @Test
  void datesStayInOrderAndFrequentValuesKeepTheirShare() {
    Dataset sample = prepare(generated("logs", "{documents: 1000}"));
    Dataset grown = resized(sample, 10_000);
    List<String> times = texts(sample, "/time");
    assertThat(texts(grown, "/time").stream().map(Instant::parse).toList())
        .isSorted()
        .startsWith(Instant.parse(times.get(0)))
        .endsWith(Instant.parse(times.get(999)));
    long before = texts(sample, "/shop").stream().filter("shop-1"::equals).count();
    assertThat(texts(grown, "/shop").stream().filter("shop-1"::equals).count())
        .isBetween(before * 9, before * 11);
  }

  @Test
  void fieldsThatGoTogetherStayTogether() {
    IntFunction<String> document =
        i -> {
          long user = 1_000_000_000 + 7919L * random.nextInt(3000);
          return "{user: 'u"
              + user
              + "', mail: 'm"
              + Long.toHexString(user)
              + "@example.com', land: 'l"
              + user % 5
              + "'}";
        };
    Dataset grown = resized(prepare(made(1000, document)), 10_000);
    Map<String, Set<String>> byUser =
        sources(grown).stream()
            .collect(
                groupingBy(
                    each -> each.get("user").asText(),
                    mapping(each -> each.get("mail") + " " + each.get("land"), toSet())));
    assertThat(byUser).hasSizeBetween(2000, 4300);
    assertThat(byUser.values().stream().filter(each -> each.size() > 1)).hasSizeLessThan(30);
    assertThat(texts(grown, "/mail")).allMatch(mail -> mail.endsWith("@example.com"));
  }

  @Test
  void grownValuesSuitTheirTypes() throws IOException {
    IntFunction<String> line =
        i ->
            ("{ 'ip' : '10.0."
                    + random.nextInt(256)
                    + "."
                    + random.nextInt(256)
                    + "', 'at': [ "
                    + (100 + i * 0.25)
                    + " , "
                    + (i * 0.125)
                    + " ],"
                    + " 'small': "
                    + (i - 100)
                    + ", 'range': {'gte': "
                    + i
                    + ", 'lte': "
                    + i
                    + "}, 'day': "
                    + (20_240_101 + i % 28 + i / 28 * 100)
                    + ", 'note': 'é\\'"
                    + i
                    + "\\' \\u00e4 😀\\n"
                    + i
                    + "', 'mixed': "
                    + (i % 2 == 0 ? "'x" + i + "'" : i)
                    + "}")
                .replace('\'', '"');
    Path file =
        Files.write(
            folder.resolve("typed.ndjson"), IntStream.range(0, 200).mapToObj(line).toList());
    String fields =
        "{ip: {type: 'ip'}, at: {type: 'geo_point'}, small: {type: 'byte'}, range: {type: 'long_range'}, day: {type: 'date', format: 'basic_date'}}";
    Dataset sample =
        prepare(
            new Origin.File(List.of(file), null, List.of(), null, List.of()), fields, 1, null, 0);
    Dataset grown = resized(sample, 2000);
    for (JsonNode each : sources(grown)) {
      assertThat(each.get("ip").asText()).matches("10\\.0(\\.(1?\\d?\\d|2[0-4]\\d|25[0-5])){2}");
      assertThat(each.at("/at/1").asDouble()).isBetween(0.0, 25.0);
      assertThat(each.get("small").asInt()).isBetween(-100, 99);
      assertThat(each.at("/range/gte")).isEqualTo(each.at("/range/lte"));
      assertThat(each.get("day").asInt() % 100).isBetween(1, 28);
      assertThat(each.get("note").asText()).contains("\"", "😀\n");
    }
    assertThat(Set.copyOf(texts(grown, "/ip"))).hasSizeGreaterThan(1000);
    assertThat(grown.notes())
        .containsExactly("Grown documents have no new values in day, range.gte, range.lte.");
  }

  @Test
  void aTimeSeriesKeepsItsSeriesAndRepeatsNoTimeInOne() {
    IntFunction<String> document =
        i ->
            "{'@timestamp': '"
                + Instant.ofEpochSecond(1_700_000_000 + i / 20 * 10)
                + "', host: 'h"
                + i % 20
                + "'}";
    String fields = "{host: {type: 'keyword', time_series_dimension: true}}";
    Dataset grown = resized(prepare(made(40, document), fields, 1, null, 0), 2000);
    assertThat(Set.copyOf(sources(grown))).hasSize(2000);
    assertThat(Set.copyOf(texts(grown, "/host"))).hasSize(20);
    assertThat(texts(grown, "/@timestamp")).contains("2023-11-14T22:13:20.049Z");
  }

  @Test
  void halfOfASurrogatePairIsNoError() throws IOException {
    Path file = Files.writeString(folder.resolve("cut.ndjson"), "{\"a\":\"cut short \\ud83d\"}");
    Dataset sample = prepare(new Origin.File(List.of(file), null, List.of(), null, List.of()));
    assertThat(texts(resized(sample, 5), "/a")).hasSize(5).allMatch(text -> text.length() > 8);
  }

  @Test
  void aChangeOfMappingReadsOnlyTheSample() throws IOException {
    Dataset grown = resized(prepare(inline("{a: [1, 2]}")), 100);
    assertThat(Fixtures.JSON.readValue(Fixtures.JSON.writeValueAsString(grown), Dataset.class))
        .isEqualTo(grown);
    Files.delete(grown.path());
    Dataset changed = grown.with(new MappingChange(json("{dynamic: true}"), false), 1000);
    assertThat(changed.mapping().at("/properties/a/type").asText()).isEqualTo("long");
    assertThat(changed.multiValued()).containsExactly("a");
  }

  @Test
  void dataWithNoLiveDocumentCannotGrow() {
    assertThatThrownBy(() -> resized(prepare(inline("{a: 1}"), "{}", 1, null, 1), 5))
        .hasMessage("inline documents: it has no live documents to grow");
  }
}
