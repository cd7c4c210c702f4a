package dev.shardbench.workloads.skew;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.reports.run.SkewForecast;
import dev.shardbench.workloads.cluster.TestCluster;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.elasticsearch.ClusterLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SkewTest {
  @TempDir Path folder;

  private Origin.File file(String name, String content) throws IOException {
    return new Origin.File(Files.writeString(folder.resolve(name), content.replace('\'', '"')));
  }

  private static SkewForecast byKey(Origin.File file) {
    return new Skew(List.of("k"), List.of(5), List.of(1), List.of(Formula.SCALED))
        .forecast(file, null);
  }

  private static List<Long> load(IndexPlan plan) {
    return ClusterLoader.load(TestCluster.get(), plan, "skew-", false).shards().stream()
        .map(ShardLayout::documents)
        .toList();
  }

  @Test
  void predictsWhatTheServerDoes() throws IOException {
    StringBuilder csv = new StringBuilder("tenant,n\n");
    for (int i = 1; i <= 500; i++) {
      csv.append("é-").append(500 / i).append(',').append(i).append('\n');
    }
    Origin.File file = file("a.csv", csv.toString());
    Dataset data = Dataset.prepare(new DataSpec(file, null), 1, folder);
    ObjectNode routed = data.mapping().deepCopy();
    routed.putObject("_routing").put("required", true);
    List<SkewForecast.Placement> placements =
        new Skew(List.of("tenant"), List.of(3), List.of(1, 2), List.of(Formula.values()))
            .forecast(file, null)
            .placements();
    assertThat(placements).hasSize(6);
    for (SkewForecast.Placement each : placements) {
      Map<String, JsonNode> settings = new HashMap<>();
      if (each.partitionSize() > 1) {
        settings.put("routing_partition_size", IntNode.valueOf(each.partitionSize()));
      }
      if (each.formula().equals("modulo")) {
        settings.put("number_of_routing_shards", IntNode.valueOf(3));
      }
      String name = "layout-" + placements.indexOf(each);
      Dataset mapped = each.field() == null ? data : data.withMapping(routed);
      assertThat(load(new IndexPlan(name, mapped, 3, null, 0, each.field(), settings, Map.of())))
          .as("%s", each)
          .isEqualTo(each.documents());
    }
  }

  @Test
  void anExportIsPlacedByItsOwnRouting() throws IOException {
    Origin.File file =
        file(
            "a.json",
            "{'_id':'1','_routing':'US','_source':{'k':'january'}}\n{'_id':'2','_routing':'US','_source':{'k':'february'}}");
    assertThat(byKey(file).placements())
        .extracting(SkewForecast.Placement::documents)
        .containsExactly(List.of(0L, 2L, 0L, 0L, 0L), List.of(0L, 0L, 0L, 1L, 1L));
    Dataset data = Dataset.prepare(new DataSpec(file, null), 1, folder);
    assertThat(load(new IndexPlan("export", data, 5, null, 0, null, Map.of(), Map.of())))
        .containsExactly(0L, 2L, 0L, 0L, 0L);
  }

  @Test
  void countsDocumentsWithNoKeyOrSeveral() throws IOException {
    SkewForecast forecast = byKey(file("a.json", "{}\n{'k':['a','b']}\n{'k':'US'}\n{'k':['US']}"));
    assertThat(forecast.keys())
        .containsExactly(
            new SkewForecast.Key("k", 1, true, 1, 1, 0, List.of(new SkewForecast.Count("US", 2))));
    // The id 1 hashes to the last shard.
    assertThat(forecast.placements().get(1).documents()).containsExactly(0L, 2L, 0L, 0L, 1L);
  }

  @Test
  void refusesAFieldThatIsNotThere() {
    assertThatThrownBy(() -> byKey(file("a.csv", "a,b\nx,y")))
        .hasMessageContaining("no column 'k' among [a, b]");
    assertThatThrownBy(() -> byKey(file("a.json", "{'a':1}")))
        .hasMessageContaining("no document has a value for the field 'k'");
  }

  @Test
  void aFullTallyKeepsTheHeavyKeysAndSaysThatItIsInexact() {
    KeyTally tally = new KeyTally(100);
    for (int i = 0; i < 1000; i++) {
      tally.add(List.of(i % 10 == 0 ? "heavy" : "key-" + i));
    }
    SkewForecast.Key key = tally.finish("k");
    assertThat(key.exact()).isFalse();
    assertThat(key.heaviest().get(0)).isEqualTo(new SkewForecast.Count("heavy", 100));
  }
}
