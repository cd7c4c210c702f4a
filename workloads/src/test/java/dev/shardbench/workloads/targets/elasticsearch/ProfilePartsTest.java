package dev.shardbench.workloads.targets.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.workloads.targets.Driver;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfilePartsTest {
  private static final String FETCH =
      "{'type':'fetch','time_in_nanos':100,'breakdown':{'load_stored_fields':60},'children':[{'type':'FetchSourcePhase','time_in_nanos':30}]}";

  /** Elasticsearch's form, and that of OpenSearch 3.5. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        FETCH,
        "[{'type':'fetch_top_hits_aggregation[t]','time_in_nanos':900}," + FETCH + "]"
      })
  void theFetchPhaseIsCounted(String fetch) throws IOException {
    ObjectMapper json = new ObjectMapper();
    JsonNode profile =
        json.readTree(("{'shards':[{'id':'[n][a][0]','fetch':" + fetch + "}]}").replace('\'', '"'));

    assertThat(ProfileParts.of(profile, json.createObjectNode()))
        .isEqualTo(
            new Driver.Profile(
                Map.of(
                    "the fetch phase (reading stored fields)",
                    60L,
                    "the fetch phase (FetchSourcePhase)",
                    30L,
                    "the fetch phase",
                    10L),
                Map.of("shard 0 of a", 100L)));
  }
}
