package dev.shardbench.workloads.answers;

import static dev.shardbench.workloads.answers.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswersTest {
  private static final Map<String, JsonNode> MAPPINGS =
      Map.of(
          "flights-2018",
          json(
              "{runtime:{late:{type:'long'}},properties:{Carrier:{type:'keyword'},labels:{type:'flattened'},"
                  + "place:{properties:{city:{type:'text',fields:{keyword:{type:'keyword'}}}}}}}"),
          "carriers",
          json("{properties:{name:{type:'keyword'},country:{type:'keyword'}}}"));

  private static Optional<String> unmapped(String body) {
    return Answers.unmappedField(json(body), List.of("flights-*"), MAPPINGS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {query:{bool:{must_not:{terms:{boost:2,Carier:['a']}}}}}                  | Carier          | Carrier
          {post_filter:{term:{'Carrier.keyword':'a'}}}                              | Carrier.keyword | Carrier
          {sort:[{'place.cty':'asc'}]}                                              | place.cty       | place.city
          {aggs:{a:{global:{},aggs:{b:{max:{field:'lat'}}}}}}                       | lat             | late
          {aggs:{a:{filters:{filters:{x:{exists:{field:'carrier'}}}}}}}             | carrier         | Carrier
          {query:{join:{indices:['carriers'],on:['Carrier','nam']}}}                | nam             | name
          {query:{join:{indices:['carriers'],request:{query:{term:{county:'a'}}}}}} | county          | country
          {query:{join:{indices:['carriers'],request:{project:[{field:{name:'names'}}]}}}} | names    | name
          """)
  void namesAnUnmappedFieldAndTheNearest(String body, String field, String nearest) {
    assertThat(unmapped(body).orElseThrow())
        .contains("field '" + field + "'", "nearest is '" + nearest + "'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{query:{bool:{filter:[{exists:{field:'place'}},{term:{'labels.any':1}},{terms:{_id:[1]}},{novel:{nothing:1}}]}}}",
        "{fields:['nothing'],sort:['_doc','place.city.keyword',{nothing:{unmapped_type:'long'}}]}",
        "{runtime_mappings:{own:{type:'long'}},aggs:{a:{sum:{field:'own'}},b:{sum:{field:'late'}},c:{sum:{script:'1'}}}}",
        "{query:{join:{indices:['carriers'],on:['Carrier','_id'],request:{project:[{field:{name:'o'}}],"
            + "runtime_mappings:{o:{type:'federate_object',fields:['name','up']}},"
            + "query:{join:{indices:['carriers'],on:['name','name'],request:{project:[{field:{name:'country',alias:'up'}}]}}}}}}}"
      })
  void acceptsWhatIsMappedDeclaredOrUnknown(String body) {
    assertThat(unmapped(body)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {took:1,timed_out:false,_shards:{total:2,successful:2,skipped:1,failed:0},hits:{}} |
          {timed_out:true,_shards:{total:1,successful:1}} | the search timed out, so its answer is partial
          {timed_out:false,_shards:{total:5,successful:4,failed:0}} | 1 of 5 shards failed
          {hits:{},_shards:{total:2,successful:1,failed:1,failures:[{reason:{reason:'gone'}}]}} | 1 of 2 shards failed: gone
          {error:{root_cause:[{reason:'no index'}]}} | the server answered with an error: no index
          {} | the response does not say whether its shards succeeded
          """)
  void countsOnlyWholeResponses(String response, String failure) {

    assertThat(Answers.failure(json(response))).isEqualTo(Optional.ofNullable(failure));
    assertThat(Answers.failure(json(response).toString().getBytes(UTF_8)))
        .isEqualTo(Optional.ofNullable(failure));
  }

  @Test
  void knowsAnEmptyAnswer() {
    assertThat(Answers.failure(json("{data:[]}"))).isEmpty();
    assertThat(
            Answers.isEmpty(
                json("{hits:{total:{value:0}},aggregations:{a:{buckets:[{doc_count:0}]}}}")))
        .isTrue();
    assertThat(Answers.isEmpty(json("{hits:{total:{value:0}},aggregations:{all:{doc_count:3}}}")))
        .isFalse();
    assertThat(Answers.isEmpty(json("{hits:{total:{value:1},hits:[]}}"))).isFalse();
    assertThat(Answers.isEmpty(json("{data:[]}"))).isTrue();
    assertThat(Answers.isEmpty(json("{columns:['n'],rows:[[1]]}"))).isFalse();
  }

  @Test
  void derivesUntimedRequestsWithoutTouchingTheTimedOne() {
    String text =
        "{track_total_hits:false,aggs:{a:{terms:{order:{_key:'asc'}},aggs:{b:{terms:{shard_size:5}}}}}}";
    JsonNode body = json(text);
    assertThat(Answers.untimedRequest(body).path("track_total_hits").asBoolean()).isTrue();
    assertThat(Answers.referenceRequest(body).orElseThrow().findValuesAsText("shard_size"))
        .containsExactly("1000000000");
    assertThat(Answers.referenceRequest(json("{aggs:{a:{max:{field:'n'}}}}"))).isEmpty();
    assertThat(body).isEqualTo(json(text));
  }
}
