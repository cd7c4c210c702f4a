package dev.shardbench.workloads.answers;

import static dev.shardbench.workloads.answers.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inference must give the mapping that a real server arrives at from the same documents. */
class MappingInferenceTest {
  private static final List<JsonNode> DOCUMENTS =
      List.of(
          json(
              "{text:'a',whole:1,real:1.5,yes:true,none:null,empty:[],object:{},list:[[null,2]],_doc_count:2,"
                  + "'a.b.c':1,a:{d:[{e:'x'},{f:0.5}]},inner:{known:'k',other:1},numeral:'12',decimal:'1.5',year:'2021'}"),
          json("{none:'now',whole:2.5,object:{n:1}}"),
          json(
              "{d1:'2021-03-04',d2:'2021-03',d3:'2021-03-04T10',d4:'2021-03-04T10:11:12.123456+01:00',d5:'2021/03/04',"
                  + "d6:'2021/03/04 10:11:12',d7:'2021-03-04 10:11:12',d8:'2021-02-30',d9:'2021-3-4',d10:'03/04/2021',"
                  + "d11:'2021-03-04T10:11Z',d12:'2021-03-04T25:00',d13:'2021-03-04T10:11:12-0500',d14:'2021-03-04T',"
                  + "d15:'2021/3/4',d16:'',d17:'2021-03-04T10:11:12,5',d18:'2021-03-04Z',d19:'2021-03-04T10+01',d20:'1234-5678'}"));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{date_detection:false,numeric_detection:true}",
        "{dynamic_date_formats:['dd/MM/yyyy']}",
        "{dynamic:'runtime'}",
        "{dynamic:'false',properties:{inner:{dynamic:'true',properties:{known:{type:'keyword'}}},'a.b.c':{type:'short'}}}",
        "{properties:{inner:{type:'object',enabled:false},a:{type:'nested'}}}",
        "{dynamic_templates:[{deep:{path_match:'a.*',unmatch:'f',match_mapping_type:['long','double'],mapping:{type:'{dynamic_type}',index:false}}},"
            + "{words:{match_mapping_type:'string',mapping:{type:'keyword'}}}]}"
      })
  void matchesTheServer(String given) {
    JsonNode ours =
        Dataset.prepare(new DataSpec(new Origin.Inline(DOCUMENTS), json(given)), 1, folder)
            .mapping();
    assertThat(mappingAfter(ours, List.of()).toPrettyString())
        .isEqualTo(mappingAfter(json(given), DOCUMENTS).toPrettyString());
  }

  @Test
  void namedDateFormatsDetectWhatTheServerDoes() {
    ObjectNode document = JsonNodeFactory.instance.objectNode();
    String samples =
        """
      2024-03-04 2024-03 2024-064 2024-W10 2024-W10-1 2024W101 20240304 2024-03-04T10 2024-03-04T10:11 2024-03-04T10:11:12
      2024-03-04T10:11:12.123 2024-03-04T10:11:12Z 2024-03-04T10:11:12.123+01:00 20240304T101112Z 20240304T101112.123Z
      2024-064T10:11:12Z 2024-064T10:11:12.123Z 2024064T101112Z 2024-W10-1T10:11:12Z 2024-W10-1T10:11:12.123Z 2024W101T101112Z
      10:11 10:11:12 10:11:12.123 10:11:12Z 10:11:12.123Z T10:11:12Z T10:11:12.123Z 101112Z T101112Z 25:11 word
      """;
    Stream.of(samples.strip().split("\\s+", -1))
        .forEach(text -> document.put(text.replace('.', '_'), text));
    String names =
        """
      strict_date date strict_date_time date_time strict_date_time_no_millis date_time_no_millis strict_year_month year_month_day
      strict_date_hour date_hour_minute strict_date_hour_minute_second strict_date_hour_minute_second_millis date_hour_minute_second_fraction
      strict_ordinal_date strict_ordinal_date_time_no_millis basic_ordinal_date_time_no_millis strict_week_date strict_week_date_time
      week_date_time_no_millis strict_basic_week_date basic_week_date_time_no_millis strict_weekyear_week weekyear_week_day
      basic_date basic_date_time basic_date_time_no_millis basic_time_no_millis basic_t_time_no_millis strict_hour_minute hour_minute_second
      strict_hour_minute_second_millis strict_time time_no_millis strict_t_time t_time_no_millis strict_year
      """;
    SoftAssertions.assertSoftly(
        softly -> {
          for (String name : names.strip().split("\\s+", -1)) {
            JsonNode given = json("{dynamic_date_formats:['" + name + "']}");
            JsonNode ours =
                Dataset.prepare(
                        new DataSpec(new Origin.Inline(List.of(document)), given), 1, folder)
                    .mapping();
            softly
                .assertThat(dates(ours))
                .as(name)
                .isEqualTo(dates(mappingAfter(given, List.of(document)).at("/inference/mappings")));
          }
        });
  }

  private static List<String> dates(JsonNode mapping) {
    return MappingView.of(mapping).fields().stream()
        .filter(field -> field.type().equals("date"))
        .map(MappingView.Field::name)
        .sorted()
        .toList();
  }

  private static JsonNode mappingAfter(JsonNode mapping, List<JsonNode> documents) {
    ClusterClient client = TestCluster.get().client();
    client.send("PUT", "/inference", json("{mappings:" + mapping + "}"));
    try {
      documents.forEach(document -> client.send("POST", "/inference/_doc", document));
      JsonNode result = client.get("/inference/_mapping");
      // The server adds an empty locale to formats that it detected; they hold no words.
      result.findParents("locale").forEach(field -> ((ObjectNode) field).remove("locale"));
      return result;
    } finally {
      TestCluster.delete("inference");
    }
  }
}
