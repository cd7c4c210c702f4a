package dev.shardbench.workloads.database;

import static dev.shardbench.workloads.answers.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbQueriesTest {
  @TempDir Path folder;
  private DuckDbQueries queries;

  @BeforeEach
  void load() throws IOException {
    DuckDbFile file = new DuckDbFile(folder.resolve("shop.duckdb"));
    Dataset visits =
        dataset(
            "[{'id':1,'tags':['a','b'],'at':'2024-01-01'},{'id':2,'price':0.5},{'id':3}]", "{}");
    assertThat(file.load("visits", visits, List.of("id", "tags")).rows()).isEqualTo(3);
    queries = DuckDbQueries.open(file.file(), 1);
  }

  @AfterEach
  void close() {
    queries.close();
  }

  @Test
  void bindsValuesAndListsAndWritesRows() throws IOException {
    String sql =
        "SELECT _id, id, tags, \"at\", price FROM visits WHERE list_contains(?, id) AND _id <> ? ORDER BY id";
    assertThat(run(sql, "[[1,2,3],'3']"))
        .isEqualTo(
            "{'columns':['_id','id','tags','at','price'],'rows':[['1',1,['a','b'],1704067200000,null],['2',2,null,null,0.5]]}");
    assertThat(run(sql, "[[3],'; DROP TABLE visits']")).endsWith("[['3',3,null,null,null]]}");
    assertThat(queries.version()).matches("DuckDB v?\\d.*");
  }

  @Test
  void anEnumAnswersAsTextDoes() throws IOException {
    DuckDbFile file = new DuckDbFile(folder.resolve("enums.duckdb"), List.of("kind"));
    String mapping = "{'properties':{'kind':{'type':'keyword'}}}";
    file.load("logs", dataset("[{'kind':'z'},{'kind':'a'},{},{'kind':'m'}]", mapping), List.of());
    queries.close();
    queries = DuckDbQueries.open(file.file(), 1);

    assertThat(
            run(
                "SELECT kind, typeof(kind)[:4] FROM logs WHERE kind <> ? AND kind <> 'x' ORDER BY 1",
                "['m']"))
        .endsWith("[['a','ENUM'],['z','ENUM']]}");
  }

  @Test
  void writesTimesInUtcAndWideNumbersAsNumbers() throws IOException {
    assertThat(
            run(
                "SELECT DATE '1970-01-02', TIMESTAMPTZ '1970-01-01 00:00:01', [TIMESTAMP '1970-01-01 00:00:02'], sum(id), 1.50 FROM visits",
                "[]"))
        .endsWith("[[86400000,1000,[2000],6,1.50]]}");
  }

  @Test
  void neitherWritesNorReachesOtherFiles() throws IOException {
    Path other = Files.writeString(folder.resolve("other.csv"), "a\n1\n");
    assertThatThrownBy(() -> run("DELETE FROM visits RETURNING id", "[]"))
        .isInstanceOf(SourceException.class)
        .hasMessageContaining("read-only");
    assertThatThrownBy(() -> run("FROM read_csv('" + other + "')", "[]"))
        .hasMessageContaining("disabled");
    assertThatThrownBy(() -> run("SET threads = 4; SELECT 1", "[]")).hasMessageContaining("locked");
    assertThat(run("SELECT current_setting('threads'), count(*) FROM visits", "[]"))
        .endsWith("[[1,3]]}");
  }

  @Test
  void aValueOfAnotherTypeIsRefusedWithItsPlace() throws IOException {
    Dataset bad = dataset("[{'id':1},{'id':'one'}]", "{'properties':{'id':{'type':'long'}}}");
    assertThatThrownBy(
            () -> new DuckDbFile(folder.resolve("bad.duckdb")).load("bad", bad, List.of()))
        .isInstanceOf(ServerException.class)
        .hasMessageContaining("document 2, field 'id': [one] is not a value of type integer");
  }

  private String run(String sql, String values) throws IOException {
    byte[] reply = queries.run(sql, json(values).valueStream().toList(), Duration.ofMinutes(1));
    return new String(reply, UTF_8).replace('"', '\'');
  }

  private Dataset dataset(String documents, String mapping) throws IOException {
    return Dataset.prepare(
        new DataSpec(new Origin.Inline(json(documents).valueStream().toList()), json(mapping)),
        1,
        folder);
  }
}
