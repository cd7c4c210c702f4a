package dev.shardbench.datasets;

import static dev.shardbench.datasets.Fixtures.documents;
import static dev.shardbench.datasets.Fixtures.json;
import static dev.shardbench.datasets.Fixtures.sources;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.datasets.read.Document;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReaderTest {
  private static final String MAPPING =
      "{properties:{zip:{type:'keyword'},city:{type:'keyword'},unit_price:{type:'double'},day:{type:'date'}}}";

  @TempDir Path folder;

  private Dataset read(String name, String content, String mapping) throws IOException {
    return read(Files.writeString(folder.resolve(name), content), mapping);
  }

  private Dataset read(Path file, String mapping) {
    return Dataset.prepare(new DataSpec(new Origin.File(file), json(mapping)), 1, folder);
  }

  private Path gzip(String name, String content, int times) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      for (int i = 0; i < times; i++) {
        out.write(content.getBytes(UTF_8));
      }
    }
    return folder.resolve(name);
  }

  @Test
  void readsNdjsonHoweverItWasSaved() throws IOException {
    Dataset clean = read("clean.ndjson", "{\"k\":\"é\"}\n{\"k\":2}\n", "{}");
    Dataset saved =
        read(gzip("saved.json.gz", "\uFEFF{\"k\":\"é\"} \r\n\r\n  \r\n{\"k\":2}", 1), "{}");
    assertThat(saved.fingerprint()).isEqualTo(clean.fingerprint());
    assertThat(documents(saved)).extracting(Document::place).containsExactly("line 1", "line 4");
  }

  @Test
  void countsBadDocumentsAndNamesTheFirst() {
    String good = "{\"k\":1}\n";
    assertThatThrownBy(
            () -> read("a.ndjson", good.repeat(16) + "{\"k\":\n" + good.repeat(983), "{}"))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("a.ndjson", "1 of 1,000 documents", "line 17", "not valid JSON");
    assertThatThrownBy(() -> read("b.ndjson", good + "{\"k\":1,\"k\":2}\n7\n{} {}", "{}"))
        .hasMessageContainingAll("3 of 4", "line 2", "Duplicate field 'k'");
  }

  @Test
  void refusesWhatIsNotText() throws IOException {
    assertThatThrownBy(() -> read("c.json.gz", "{}", "{}")).hasMessageContaining("GZIP");
    Path latin = Files.write(folder.resolve("d.csv"), new byte[] {'k', '\n', (byte) 0xE9, '\n'});
    assertThatThrownBy(() -> read(latin, "{}")).hasMessageContaining("not UTF-8");
  }

  @Test
  void refusesRecordsPastTheLimits() throws IOException {
    assertThat(read("a.json", "{\"a\":".repeat(50) + "1" + "}".repeat(50), "{}").documents())
        .isEqualTo(1);
    assertThatThrownBy(() -> read("b.json", "{}\n" + "{\"a\":".repeat(51), "{}"))
        .hasMessageContainingAll("line 2", "limit of 50");
    Path huge = gzip("c.json.gz", "x".repeat(1_000_000), 101);
    assertThatThrownBy(() -> read(huge, "{}")).hasMessageContainingAll("line 1", "100 MB");
    Path hugeCsv = Files.copy(huge, folder.resolve("c.csv.gz"));
    assertThatThrownBy(() -> read(hugeCsv, "{}")).hasMessageContainingAll("line 1", "100 MB");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zip,city,unit_price\n0123,\"Rome, \"\"RM\"\"\",1.5\n9,,2\n",
        "\uFEFFzip;city;unit_price\r\n0123;\"Rome, \"\"RM\"\"\";1.50\r\n\r\n;;\r\n9;;2",
        "zip\tcity\tunit_price\n0123\t\"Rome, \"\"RM\"\"\"\t1.5\n9\t\t2\n",
        "Sales,,,\n\nZIP,City,Unit Price,\n0123,\"Rome, \"\"RM\"\"\",1.5,\n9,,2,\n",
        "sep=|\nzip|city|unit_price\n0123|\"Rome, \"\"RM\"\"\"|1.5\nzip|city|unit_price\n9||2\n",
        "zip, city, unit_price\n0123, \"Rome, \"\"RM\"\"\", 1.5\n9, , 2\n"
      })
  void readsCsvHoweverItWasSaved(String content) throws IOException {
    assertThat(sources(read("a.csv", content, MAPPING)))
        .containsExactly(
            json("{zip:'0123',city:'Rome, \"RM\"',unit_price:1.5}"),
            json("{zip:'9',unit_price:2.0}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "unit_price;n;day\n1234,5;1200;4 Mar 2021\n-2;3;14-March-2021 10:00:00\n",
        "unit_price;n;day\n1.234,50;1.200;2021/03/04\n\u22122;3;2021-03-14 10:00:00\n",
        "unit_price,n,day\n\"1,234.5\",\"1,200\",\"Mar 4, 2021\"\n-2,3,\"Mar 14, 2021 @ 10:00:00\"\n"
      })
  void readsNumbersAndDatesInASpreadsheetsNotation(String content) throws IOException {
    for (String mapping : List.of("{}", MAPPING)) {
      assertThat(sources(read("a.csv", content, mapping)))
          .containsExactly(
              json("{unit_price:1234.5,n:1200,day:'2021-03-04'}"),
              json("{unit_price:-2.0,n:3,day:'2021-03-14T10:00:00'}"));
    }
  }

  @Test
  void aLocalDateInJsonNeedsAFormat() throws IOException {
    String content = "{\"day\":\"03/04/2021\"}";
    for (String mapping : List.of("{}", MAPPING)) {
      assertThatThrownBy(() -> read("a.json", content, mapping))
          .hasMessageContainingAll("line 1", "'03/04/2021' in the field 'day' is ambiguous");
    }
    assertThat(
            sources(
                read("a.json", content, "{properties:{day:{type:'date',format:'dd/MM/yyyy'}}}")))
        .containsExactly(json(content));
  }

  @Test
  void readsOneColumnWhoseCellsHoldASeparator() throws IOException {
    assertThat(sources(read("a.csv", "city\na;b\nc\nd;e\nf\n", MAPPING)))
        .extracting(source -> source.path("city").asText())
        .containsExactly("a;b", "c", "d;e", "f");
  }

  @Test
  void typesUnmappedColumnsByAllTheirCells() throws IOException {
    Dataset dataset =
        read(
            "a.csv",
            "n,x,code,ok,at\n1,2,10,TRUE,2021-03-04 10:00:00\n2,2.5,007,false,2021/03/05\n",
            "{}");
    assertThat(sources(dataset))
        .containsExactly(
            json("{n:1,x:2.0,code:'10',ok:true,at:'2021-03-04T10:00:00'}"),
            json("{n:2,x:2.5,code:'007',ok:false,at:'2021-03-05'}"));
    assertThat(
            dataset
                .mapping()
                .path("properties")
                .valueStream()
                .map(field -> field.path("type").asText()))
        .containsExactly("long", "float", "text", "boolean", "date");
  }

  @Test
  void readsAHeaderlessFileWithItsTextForNull() throws IOException {
    Path file = Files.writeString(folder.resolve("a.dat"), "1,\\N\n\n2,\"two\nlines\"\n3,c\n");
    Origin origin = new Origin.File(List.of(file), "csv", List.of("id", "name"), "\\N", List.of());
    Dataset dataset = Dataset.prepare(new DataSpec(origin, null), 1, folder);
    assertThat(sources(dataset))
        .containsExactly(
            json("{id:1}"), json("{id:2,name:'two\\nlines'}"), json("{id:3,name:'c'}"));
    assertThat(documents(dataset))
        .extracting(Document::place)
        .containsExactly("line 1", "line 3", "line 5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          k,at~a,03/04/2021       | line 2: '03/04/2021' in the column 'at' is ambiguous as a date
          k;n~a;1,234             | line 2: '1,234' in the column 'n' is ambiguous as a number
          k,n~a,"1,5"             | line 2: '1,5' in the column 'n' is ambiguous as a number
          k;n~a;1,5~b;2.5         | line 2: '1,5' in the column 'n' is ambiguous as a number
          k;unit_price~a;1,234    | line 2: '1,234' in the column 'unit_price' is not a number
          k,day~a,03/04/2021      | line 2: '03/04/2021' in the column 'day' is ambiguous as a date
          k,n~a,1~b,N/A           | line 3: 'N/A' in the column 'n' may stand for no value
          k,n~1,1~2,1~3,1~Total,3 | line 5: 'Total' in the column 'k' is text among
          k,unit_price~a,1~b,x    | line 3: 'x' in the column 'unit_price' is not a number
          k,n~a,1~b~c,3           | line 3: expected 2 cells
          k,n~a,1~b,"2~c,3        | line 3: not valid CSV
          k,day~a,45294           | line 2: '45294' in the column 'day' is not a date
          k,k~a,b                 | line 1: two columns are named 'k'
          1,a~2,b                 | line 1: '1' looks like data
          a,b;c~d,e;f             | could be the separator
          """)
  void namesWhatIsAmbiguousInACsv(String content, String message) {
    assertThatThrownBy(() -> read("a.csv", content.replace('~', '\n'), MAPPING))
        .isInstanceOf(DataException.class)
        .hasMessageContaining(message);
  }
}
