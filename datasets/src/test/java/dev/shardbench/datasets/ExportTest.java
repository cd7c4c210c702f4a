package dev.shardbench.datasets;

import static dev.shardbench.datasets.Fixtures.documents;
import static dev.shardbench.datasets.Fixtures.json;
import static dev.shardbench.datasets.Fixtures.sources;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.read.Document;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as other programs export them. In the samples, ' stands for " and ~ for a line break. */
class ExportTest {
  @TempDir Path folder;

  private Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content.replace('\'', '"').replace('~', '\n'));
  }

  private Dataset read(Path file) {
    return Dataset.prepare(new DataSpec(new Origin.File(file), null), 1, folder);
  }

  private Path parquet(String name, String select) throws SQLException {
    Path file = folder.resolve(name);
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("COPY (" + select + ") TO '" + file + "' (FORMAT parquet)");
    }
    return file;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'k':'é','n':0.10},{'k':'007'}]",
        "\uFEFF[\r\n  {\r\n    'k': 'é',\r\n    'n': 0.10\r\n  },\r\n  {'k': '007'}\r\n]\r\n",
        "{~ 'k': 'é',~ 'n': 0.10~}~{~ 'k': '007'~}",
        "{'index':{}}~{'k':'é','n':0.10}~{'create':{'_index':'a'}}~{'k':'007'}~",
        "{'_source':{'k':'é','n':0.10}}~{'_score':1,'_source':{'k':'007'},'sort':[1]}"
      })
  void everyLayoutGivesTheSameDocuments(String content) throws IOException {
    assertThat(read(write("a.json", content)).fingerprint())
        .isEqualTo(read(write("b.ndjson", "{'k':'é','n':0.10}~{'k':'007'}")).fingerprint());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'index':{'_id':'a','routing':'r'}}~{'k':1}~{'index':{'_id':7}}~{'k':2}~",
        "{'_id':'a','_routing':'r','_source':{'k':1}}~{'_source':{'k':2},'_id':'7'}",
        "[{'_id':'a','_routing':'r','_source':{'k':1}},{'_id':'7','_source':{'k':2}}]",
        "{~'took':1,'_shards':{'total':1},'hits':{'total':{'value':2},'hits':[~{'_id':'a',"
            + "'_routing':'r','_source':{'k':1}},~{'_id':'7','_source':{'k':2}}]},'aggregations':{}}",
        "{'_scroll_id':'s','hits':{'hits':[{'_id':'a','_routing':'r','_source':{'k':1}}]}}~"
            + "{'hits':{'hits':[{'_id':'7','_source':{'k':2}}]}}~{'hits':{'hits':[]}}"
      })
  void keepsIdsAndRouting(String content) throws IOException {
    Path file = write("a.json", content);
    Dataset dataset = read(file);
    assertThat(documents(dataset))
        .extracting(Document::id, Document::routing)
        .containsExactly(tuple("a", "r"), tuple("7", null));
    assertThat(sources(dataset)).containsExactly(json("{k:1}"), json("{k:2}"));
    Origin origin = new Origin.File(file);
    assertThat(
            sources(
                Dataset.prepare(
                    new DataSpec(origin, null, 1, 1, null, 0, false, List.of()), 1, folder)))
        .containsExactly(json("{k:1}"));
    assertThat(
            documents(
                Dataset.prepare(
                    new DataSpec(origin, null, 9, 2, null, 0, false, List.of()), 1, folder)))
        .extracting(Document::id, Document::routing)
        .containsExactly(
            tuple("a", "r"), tuple("7", null), tuple("_copy-2-a", "r"), tuple("_copy-2-7", null));
  }

  @Test
  void aPositionNeverCollidesWithAGivenId() throws IOException {
    Dataset dataset = read(write("a.json", "{'index':{}}~{}~{'index':{'_id':'1'}}~{}"));
    assertThat(documents(dataset)).extracting(Document::id).doesNotHaveDuplicates().contains("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'index':{'name':'a'}}", "{'took':3,'hits':{'day':4}}", "{'hits':2}"})
  void aDocumentThatResemblesAnEnvelopeStaysWhole(String content) throws IOException {
    assertThat(sources(read(write("a.json", content)))).containsExactly(json(content));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [{'k':1},7]                          | document 2: a document must be a JSON object
          [~{'k':1},~{'k':}]                   | line 3: not valid JSON
          [~{'k':1},~{'k':2}                   | line 3: not valid JSON
          {'index':{}}~{}~{'index':{}}         | line 3: no document follows
          {'index':{}}~{'index':{}}~{}         | line 1: no document follows
          {'index':{}}~{}~{'k':1}              | line 3: expected a bulk action
          {'index':{}}~{}~{'delete':{'_id':1}} | line 3: the bulk action 'delete'
          {'_source':{}}~{'_id':2}             | line 2: expected a hit
          []                                   | holds no documents
          {'_index':'a','_id':1,'_source':{}}~{'_index':'b','_id':1,'_source':{}} | several indices
          """)
  void namesTheFaultAndItsPlace(String content, String message) {
    assertThatThrownBy(() -> read(write("a.json", content)))
        .isInstanceOf(DataException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[@]", "{'index':{}}~@", "{'_source':@}", "{'hits':{'hits':[{'_source':@}]}}"})
  void anEnvelopeDoesNotCountTowardsTheDepth(String layout) throws IOException {
    String deepest = "{'a':".repeat(50) + "1" + "}".repeat(50);
    assertThat(read(write("a.json", layout.replace("@", deepest))).documents()).isEqualTo(1);
    for (String deeper : List.of("{'a':" + deepest + "}", "{'a':".repeat(100_000))) {
      assertThatThrownBy(() -> read(write("b.json", layout.replace("@", deeper))))
          .hasMessageContaining("deeper than the limit of 50");
    }
  }

  @Test
  void refusesAnOversizedElement() throws IOException {
    Path file = folder.resolve("a.json.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write("[{},{\"k\":\"".getBytes(UTF_8));
      for (int i = 0; i < 101; i++) {
        out.write("€".repeat(333_334).getBytes(UTF_8));
      }
    }
    assertThatThrownBy(() -> read(file)).hasMessageContainingAll("document 2", "100 MB");
  }

  @Test
  void readsEveryStreamOfABzip2FileAndCommasInATsv() throws IOException {
    Path file = folder.resolve("a.tsv.bz2");
    for (String part : List.of("city, state\tzip\nRome, RM\t001\n", "Bari, BA\t002\n")) {
      try (OutputStream out =
          new BZip2CompressorOutputStream(
              Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND))) {
        out.write(part.getBytes(UTF_8));
      }
    }
    assertThat(sources(read(file)))
        .containsExactly(
            json("{'city, state':'Rome, RM',zip:'001'}"),
            json("{'city, state':'Bari, BA',zip:'002'}"));
  }

  @Test
  void readsParquetWithItsTypes() throws SQLException, IOException {
    Path file =
        parquet(
            "a[1].parquet",
            """
            SELECT '007' AS zip, 9007199254740993 AS text, 1.5::DECIMAL(9, 2) AS price, 2::DOUBLE AS x,
              'NaN'::DOUBLE AS gap, DATE '2021-03-04' AS "the day", TIMESTAMP '2021-03-04 10:00:00.5' AS at,
              TIMESTAMPTZ '2021-03-04 10:00:00+02' AS zoned, ['a', 'b'] AS tags,
              {'seen': TIMESTAMP '2021-03-04 10:00:00'} AS "user"
            """);
    JsonNode expected =
        json(
            """
            {zip:'007',text:9007199254740993,price:1.5,x:2.0,gap:null,'the day':'2021-03-04',
             at:'2021-03-04T10:00:00.5Z',zoned:'2021-03-04T08:00:00Z',tags:['a','b'],
             user:{seen:'2021-03-04T10:00:00Z'}}
            """);
    Dataset dataset = read(file);
    assertThat(sources(dataset)).containsExactly(expected);
    assertThat(dataset.mapping().at("/properties/at/type").asText()).isEqualTo("date");
    Path zipped = folder.resolve("a.parquet.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      Files.copy(file, out);
    }
    assertThat(sources(read(zipped))).containsExactly(expected);
  }

  @Test
  void refusesBadParquet() throws SQLException {
    assertThatThrownBy(() -> read(write("a.parquet", "k,n~a,1~b,2~c,3")))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("not valid Parquet");
    Path deep =
        parquet("b.parquet", "SELECT " + "{'a':".repeat(50) + "1" + "}".repeat(50) + " AS a");
    assertThatThrownBy(() -> read(deep)).hasMessageContainingAll("row 1", "limit of 50");
    Path large = parquet("c.parquet", "SELECT repeat('x', 100000001) AS k");
    assertThatThrownBy(() -> read(large)).hasMessageContainingAll("row 1", "100 MB");
  }

  @Test
  void bothShapesOfBasketsHoldTheSameLines() {
    Function<String, Dataset> baskets =
        shape ->
            Dataset.prepare(
                new DataSpec(
                    Fixtures.generated("baskets", "{orders:50,shape:'" + shape + "'}"), null),
                1,
                folder);
    Dataset nested = baskets.apply("nested");
    assertThat(sources(baskets.apply("flat")).stream().map(line -> line.path("lines")))
        .hasSizeGreaterThan(50)
        .containsExactlyElementsOf(
            sources(nested).stream().flatMap(order -> order.path("lines").valueStream()).toList());
    assertThat(nested.mapping().at("/properties/lines/type").asText()).isEqualTo("nested");
    assertThat(nested.mapping().at("/properties/lines/properties/product/type").asText())
        .isEqualTo("keyword");
  }
}
