package dev.shardbench.workloads.answers;

import static dev.shardbench.workloads.answers.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.operation.Endpoint;
import dev.shardbench.workloads.operation.Operation;
import java.util.ArrayList;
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
    return UnmappedFields.in(json(body), List.of("flights-*"), MAPPINGS).stream()
        .map(UnmappedFields.Unmapped::message)
        .findFirst();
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
          {_shards:{total:1,successful:1},_clusters:{total:2,successful:1,skipped:1}} | 1 of 2 clusters were skipped, failed or answered in part
          {_shards:{total:1,successful:1},_clusters:{total:3,failed:1,partial:1}} | 2 of 3 clusters were skipped, failed or answered in part
          {_shards:{total:1,successful:1},_clusters:{total:2,successful:2,skipped:0}} |
          {} | the response does not say whether its shards succeeded
          """)
  void countsOnlyWholeResponses(String response, String failure) {

    assertThat(
            Completeness.failure(json(response).toString().getBytes(UTF_8)).map(Problem::message))
        .isEqualTo(Optional.ofNullable(failure));
  }

  @ParameterizedTest
  @CsvSource({"true,", "false, the list of terms is not complete: raise the body's 'timeout'"})
  void aListOfTermsCountsOnlyIfItIsComplete(boolean complete, String failure) {
    String reply =
        "{_shards:{total:1,successful:1,failed:0},terms:['kibana'],complete:" + complete + "}";
    Operation termsEnum = Endpoint.parse("POST", "tags/_terms_enum").operation().orElseThrow();

    assertThat(termsEnum.failure(json(reply).toString().getBytes(UTF_8)).map(Problem::message))
        .isEqualTo(Optional.ofNullable(failure));
  }

  @Test
  void aResponseThatIsCutShortAnywhereFails() {
    String whole =
        json("{timed_out:false,_shards:{total:1,successful:1},hits:{hits:[{_id:'1'}]}}").toString();
    for (int length = 0; length < whole.length(); length++) {
      assertThat(Completeness.failure(whole.substring(0, length).getBytes(UTF_8)))
          .as("%d bytes", length)
          .isPresent();
    }
    assertThat(Completeness.failure(whole.getBytes(UTF_8))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {hits:{total:{value:0}},aggregations:{a:{buckets:[{doc_count:0}]}}} | true
          {hits:{total:{value:0}},aggregations:{all:{doc_count:3}}}           | false
          {hits:{total:{value:1},hits:[]}}                                    | false
          {hits:{total:{value:0}},suggest:{fix:[{text:'a',options:[]}]}}      | false
          {data:[]}                                                           | true
          {columns:['n'],rows:[[1]]}                                          | false
          """)
  void knowsAnEmptyAnswer(String response, boolean empty) {
    assertThat(TestAnswers.answer(json("{}"), json(response), null).isEmpty()).isEqualTo(empty);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "aggs:{a:{avg:{field:'land'}}}",
        "sort:['land']",
        "post_filter:{term:{land:'DE'}}"
      })
  void onlyFieldsCanReadAProjectedName(String use) {
    String body =
        "{fields:['land'],query:{join:{indices:'carriers',on:['Carrier','name'],request:{project:[{field:{name:'country',alias:'land'}}]}}},"
            + use
            + "}";

    assertThat(unmapped(body).orElseThrow()).contains("'land', which a join projects");
    assertThat(unmapped(body.replace("land", "Carrier"))).isEmpty();
  }

  @Test
  void asksAgainOnlyForWhatIsMissingAndNeverForMoreOnOthersData() {
    String text =
        "{track_total_hits:false,aggs:{a:{terms:{order:{_key:'asc'}},aggs:{b:{terms:{shard_size:5}}}}}}";
    JsonNode body = json(text);
    JsonNode inexact =
        json("{hits:{},aggregations:{a:{buckets:[{b:{doc_count_error_upper_bound:2}}]}}}");
    JsonNode exact =
        json(
            "{hits:{total:{value:3,relation:'eq'}},aggregations:{a:{doc_count_error_upper_bound:0}}}");

    List<JsonNode> sent = followUps(body, inexact, true);
    assertThat(sent).hasSize(2).first().isEqualTo(json("{track_total_hits:true}"));
    assertThat(sent.get(1).findValuesAsText("shard_size")).containsExactly("65536");
    assertThat(followUps(body, inexact, false)).containsExactly(sent.get(0));
    assertThat(followUps(body, exact, true)).isEmpty();
    assertThat(followUps(json("{aggs:{a:{max:{field:'n'}}}}"), inexact, true))
        .containsExactly(sent.get(0));
    assertThat(
            SelectAnswer.referenceRequest(
                json("{root:'V',selection:{p:true},sortBy:'at',limit:1}"), false))
        .contains(json("{root:'V',selection:{p:true,at:true},sortBy:'at',limit:1}"));
    assertThat(body).isEqualTo(json(text));
  }

  private static List<JsonNode> followUps(JsonNode body, JsonNode response, boolean ownData) {
    List<JsonNode> sent = new ArrayList<>();
    SearchAnswer.complete(
        body,
        response,
        ownData,
        (followUp, purpose) -> {
          sent.add(followUp);
          return Optional.empty();
        },
        note -> {});
    return sent;
  }
}
