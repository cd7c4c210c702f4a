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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Exports in parts and archives, and with more than their documents. ' stands for " and ~ for a
 * line break.
 */
class PartsAndMetadataTest {
  private static final String TWO_INDICES =
      "{'index':{'_index':'firm','_id':'1'}}~{'f':1}~{'index':{'_index':'staff-2024.01.02','_id':'1'}}~{'s':1}~{'index':{'_index':'other','_id':'2'}}~{'o':1}";

  @TempDir Path folder;

  private Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content.replace('\'', '"').replace('~', '\n'));
  }

  private Dataset read(Path... files) {
    return read(List.of(files), List.of(), false, List.of());
  }

  private Dataset read(List<Path> files, List<String> entries, boolean autoIds, List<String> drop) {
    Origin origin = new Origin.File(files, null, List.of(), null, entries);
    return Dataset.prepare(
        new DataSpec(origin, null, DataSpec.NO_LIMIT, 1, null, 0, autoIds, drop),
        1,
        folder.resolve("scratch"));
  }

  @Test
  void kibanasColumnsAreMetadataOrLeftOutWithANote() throws IOException {
    Dataset data =
        read(
            write(
                "a.csv",
                "_ID,_Index,_SCORE,_routing,host,host.KEYWORD,n~a,logs,-,r,web,web,'1,204'~b,logs,-,-,-,-,'12,345,678'"));

    assertThat(documents(data))
        .extracting(Document::id, Document::routing)
        .containsExactly(tuple("a", "r"), tuple("b", null));
    assertThat(sources(data)).containsExactly(json("{host:'web',n:1204}"), json("{n:12345678}"));
    assertThat(data.notes())
        .anyMatch(note -> note.contains("_score, host.keyword"))
        .anyMatch(note -> note.contains("hyphen"));
  }

  @Test
  void mongosTypesBecomePlainValues() throws IOException {
    Dataset data =
        read(
            write(
                "a.json",
                "{'_id':{'$oid':'5f1'},'at':{'$date':{'$numberLong':'86400000'}},'in':[{'n':{'$numberLong':'9007199254740993'},'x':{'$numberDecimal':'1.10'}}],'p':'$5','y':0.10}"));

    assertThat(documents(data).get(0).id()).isEqualTo("5f1");
    assertThat(new String(documents(data).get(0).source(), UTF_8).replace('"', '\''))
        .isEqualTo(
            "{'at':'1970-01-02T00:00:00Z','in':[{'n':9007199254740993,'x':1.10}],'p':'$5','y':0.10}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'_type':'t','_id':'a','fields':{'_routing':'r','_id':'no'},'_source':{'k':1}}",
        "{'_type':'t','_id':'a','_parent':'r','_source':{'_id':'a','k':1}}",
        "{'index':{'_type':'t','_id':'a','_parent':'r','_ttl':5}}~{'k':1}"
      })
  void anOldDumpKeepsItsRouting(String content) throws IOException {
    Dataset data = read(write("a.json", content));

    assertThat(documents(data))
        .extracting(Document::id, Document::routing)
        .containsExactly(tuple("a", "r"));
    assertThat(sources(data)).containsExactly(json("{k:1}"));
  }

  @Test
  void entriesThatShareAFileTakeTheirOwnIndex() throws IOException {
    List<Path> file = List.of(write("a.bulk", TWO_INDICES));

    Dataset staff = read(file, List.of("staff", "firm"), false, List.of());

    assertThat(sources(staff)).containsExactly(json("{s:1}"));
    assertThat(staff.notes()).containsExactly("No entry takes the file's documents of other.");
    assertThatThrownBy(() -> read(file, List.of("stuff", "firm"), false, List.of()))
        .hasMessageContainingAll("'stuff'", "firm, other, staff-2024");
    Dataset alone = read(file, List.of(), true, List.of());
    assertThat(alone.documents()).isEqualTo(3);
    assertThat(alone.notes()).singleElement().asString().contains("several indices");
    assertThat(
            read(
                    List.of(write("b.json", "{'_index':'a','_source':{}}")),
                    List.of("b", "a"),
                    false,
                    List.of())
                .documents())
        .isEqualTo(1);
  }

  @Test
  void aRepeatedIdIsNoted() throws IOException {
    assertThat(read(write("a.json", "{'_id':1}~{'_id':1}~{'_id':2}")).notes())
        .singleElement()
        .asString()
        .startsWith("In 1 of its records");
  }

  @Test
  void theColumnsOfAllPartsGetOneTypeAndPlacesNameThePart() throws IOException {
    Path first = write("a-1.csv", "zip,n~123,1");
    Dataset data = read(first, write("a-2.csv", "n;zip~~2;007"));

    assertThat(sources(data)).containsExactly(json("{zip:'123',n:1}"), json("{zip:'007',n:2}"));
    assertThat(documents(data))
        .extracting(Document::place)
        .containsExactly("a-1.csv, line 2", "a-2.csv, line 3");
    assertThatThrownBy(() -> read(write("a-0.csv", "zip,n~1,N/A"), first))
        .hasMessageContaining("a-0.csv, line 2: 'N/A'");
    assertThatThrownBy(() -> read(first, write("b.json", "{}")))
        .hasMessageContaining("different formats");
  }

  @Test
  void anArchiveStandsForItsDataFilesAndLeavesNothingBehind() throws IOException {
    Map<String, String> files =
        Map.of(
            "../p-10.json",
            "{\"n\":10}",
            "../p-2.json",
            "{\"n\":2}",
            "README",
            "hello",
            "__MACOSX/._p.json",
            "x");
    Path zip = folder.resolve("a.zip");
    Path tar = folder.resolve("a.tar.zst");
    try (ZipOutputStream zipped = new ZipOutputStream(Files.newOutputStream(zip));
        TarArchiveOutputStream tarred =
            new TarArchiveOutputStream(
                new ZstdCompressorOutputStream(Files.newOutputStream(tar)))) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        byte[] content = file.getValue().getBytes(UTF_8);
        zipped.putNextEntry(new ZipEntry(file.getKey()));
        zipped.write(content);
        TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
        entry.setSize(content.length);
        tarred.putArchiveEntry(entry);
        tarred.write(content);
        tarred.closeArchiveEntry();
      }
    }
    for (Path archive : List.of(zip, tar)) {
      Dataset data = read(archive);
      assertThat(sources(data)).containsExactly(json("{n:2}"), json("{n:10}"));
      assertThat(data.notes()).singleElement().asString().contains("README");
      Path cut =
          Files.write(
              folder.resolve("cut-" + archive.getFileName()),
              Arrays.copyOf(Files.readAllBytes(archive), 90));
      assertThatThrownBy(() -> read(cut)).isInstanceOf(DataException.class);
    }
    assertThat(folder.resolve("scratch").toFile().list())
        .hasSize(2)
        .allMatch(name -> name.endsWith(".replay"));
  }

  @Test
  void droppedFieldsAreNeitherReadNorMapped() throws IOException {
    Dataset json =
        read(
            List.of(write("a.json", "{'a':[{'b':1,'c':2}],'day':'03/04/2021'}")),
            List.of(),
            false,
            List.of("a.b", "day", "typo"));
    List<Path> csv = List.of(write("a.csv", "k,The Day~a,03/04/2021"));

    assertThat(sources(json)).containsExactly(json("{a:[{c:2}]}"));
    assertThat(json.notes()).singleElement().asString().contains("'typo'");
    assertThat(sources(read(csv, List.of(), false, List.of("the_day"))))
        .containsExactly(json("{k:'a'}"));
    assertThatThrownBy(() -> read(csv, List.of(), false, List.of("typo")))
        .hasMessageContaining("no column 'typo'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      k,n,m~a,1,5~b,2,6~c,4,7~,7,18      | line 5: the numbers of this last row
      k;n~a;1,25~b;2,5~Summe;3,75~;      | line 4: the numbers of this last row
      k,k.keyword~a,b                    | line 2: the column 'k.keyword' differs
      """)
  void aRowThatIsNoDocumentIsRefused(String content, String message) {
    assertThatThrownBy(() -> read(write("a.csv", content))).hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"id,k~1,a~2,b~3,c", "k,n,m~a,1,1~b,2,1~c,3,1~d,6,1", "k,n~a,0~b,0~c,0~d,0"})
  void aSumByChanceIsADocument(String content) throws IOException {
    assertThat(read(write("a.csv", content)).documents())
        .isEqualTo(content.split("~", -1).length - 1);
  }

  @Test
  void samplesOfVectorsShareTheirClusters() {
    Function<Integer, List<JsonNode>> sample =
        number ->
            sources(
                Dataset.prepare(
                    new DataSpec(
                        Fixtures.generated(
                            "vectors", "{documents:40,clusters:3,sample:" + number + "}"),
                        null),
                    1,
                    folder));
    List<JsonNode> documents = sample.apply(1);
    for (JsonNode query : sample.apply(2)) {
      JsonNode nearest =
          Collections.min(
              documents,
              Comparator.comparingDouble(
                  each ->
                      IntStream.range(0, 96)
                          .mapToDouble(
                              i ->
                                  Math.pow(
                                      each.get("vector").get(i).asDouble()
                                          - query.get("vector").get(i).asDouble(),
                                      2))
                          .sum()));
      assertThat(nearest.get("cluster")).isEqualTo(query.get("cluster"));
      assertThat(nearest).isNotEqualTo(query);
    }
  }
}
