package dev.shardbench.workloads.answers;

import static dev.shardbench.reports.run.AnswerCheck.Status.DIFFERENT;
import static dev.shardbench.reports.run.AnswerCheck.Status.EQUAL;
import static dev.shardbench.reports.run.AnswerCheck.Status.NOT_CHECKED;
import static dev.shardbench.workloads.answers.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  private static final Map<String, JsonNode> MAPPINGS =
      Map.of("items", json("{properties:{price:{type:'float'}}}"));
  private static final String FLAT =
      "{fields:['x','y'],query:{join:{indices:['child'],on:['k','k'],request:{project:[{field:{name:'a',alias:'x'}},{field:{name:'y'}}]}}}}";
  private static final String OBJECT =
      "{fields:['o'],query:{join:{indices:['child'],on:['k','k'],request:{project:[{field:{name:'o'}}],"
          + "runtime_mappings:{o:{type:'federate_object',fields:['a','y']}}}}}}";

  private static Answer answer(String request, String response) {
    return TestAnswers.answer(json(request), json(response), null);
  }

  private static Answer sql(String columns, String rows) {
    return answer("{}", "{columns:[" + columns + "],rows:[" + rows + "]}");
  }

  private static String hits(int total, String hits) {
    return "{hits:{total:{value:" + total + ",relation:'eq'},hits:[" + hits + "]}}";
  }

  private static Answer projected(String request, String fields) {
    return answer(request, hits(1, "{_id:'1',fields:" + fields + "}"));
  }

  private static AnswerCheck check(Answer baseline, Answer variant) {
    return TestAnswers.compare(baseline, variant, MAPPINGS.values(), AnswerRules.NONE);
  }

  /** The status, which must not depend on which side is the baseline. */
  private static AnswerCheck.Status status(Answer first, Answer second) {
    AnswerCheck.Status status = check(first, second).status();
    assertThat(check(second, first).status()).isEqualTo(status);
    return status;
  }

  @Test
  void saysWhereAndWhatForWhichCall() {
    JsonNode request = json("{aggs:{a:{terms:{field:'k'}}}}");
    Answer baseline =
        TestAnswers.answer(
            request, json("{aggregations:{a:{buckets:[{key:'x',doc_count:2}]}}}"), null);
    Answer variant =
        TestAnswers.answer(
            request,
            json("{aggregations:{a:{buckets:[{key:'x',doc_count:3},{key:'y',doc_count:1}]}}}"),
            null);
    AnswerComparison comparison =
        new AnswerComparison(
            new AnswerComparison.Setting(List.of(), false, false, true), AnswerRules.NONE);
    comparison.add("c=DE", baseline, variant);

    assertThat(comparison.finish().differences())
        .containsExactly(
            new Difference(
                "c=DE: aggregations.a[\"x\"].doc_count", "aggregations.a[*].doc_count", "2", "3"),
            new Difference(
                "c=DE: aggregations.a[\"y\"]",
                "aggregations.a[*]",
                "absent",
                "a bucket of 1 document"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sum:{field:'n'}         | {value:0.30000000000000004} | {value:0.3}           | EQUAL
          sum:{field:'n'}         | {value:100.5}               | {value:100.50001}     | DIFFERENT
          sum:{field:'price'}     | {value:100.5}               | {value:100.50001}     | EQUAL
          sum:{field:'n'}         | {value:5000000001.0}        | {value:5000000002.0}  | DIFFERENT
          max:{field:'at'}        | {value:1700000000000}       | {value:1700000000001} | DIFFERENT
          max:{field:'price'}     | {value:0.10000000149011612} | {value:0.1}           | EQUAL
          max:{field:'n'}         | {value:0.10000000149011612} | {value:0.1}           | DIFFERENT
          avg:{field:'n'}         | {value:null}                | {value:0}             | DIFFERENT
          cardinality:{field:'k'} | {value:20}                  | {value:21}            | DIFFERENT
          cardinality:{field:'k'} | {value:100000}              | {value:101500}        | EQUAL
          cardinality:{field:'k'} | {value:100000}              | {value:110000}        | DIFFERENT
          cardinality:{precision_threshold:1} | {value:5}       | {value:3000}          | DIFFERENT
          percentiles:{} | {values:{'50.0':100,'95.0':900}} | {values:{'50.0':102,'95.0':930}} | EQUAL
          percentiles:{} | {values:{'50.0':100,'95.0':900}} | {values:{'50.0':120,'95.0':900}} | DIFFERENT
          percentiles:{} | {values:{'50.0':0.01,'95.0':9}}  | {values:{'50.0':-0.01,'95.0':9}} | EQUAL
          percentiles:{} | {values:[{key:95,value:9}]}      | {values:[{key:99,value:9}]}      | DIFFERENT
          percentiles:{hdr:{}} | {values:{'50.0':100}}      | {values:{'50.0':102}}            | DIFFERENT
          percentile_ranks:{}  | {values:{'7.0':1.5}}       | {values:{'7.0':2.5}}             | EQUAL
          percentile_ranks:{}  | {values:{'7.0':50}}        | {values:{'7.0':55}}              | NOT_CHECKED
          novel:{}                | {a:[1,{b:42}]}              | {a:[1,{b:'42'}]}      | EQUAL
          novel:{}                | {a:[1,{b:42}]}              | {a:[1,{b:'042'}]}     | DIFFERENT
          novel:{}                | {a:1}                       | {a:1,b:2}             | DIFFERENT
          terms:{field:'k'} | {buckets:[{key:9,doc_count:1},{key:10,doc_count:1}]} | {buckets:[{key:'10',doc_count:1},{key:'9',doc_count:1}]} | EQUAL
          terms:{field:'k'} | {buckets:[{key:9,doc_count:1},{key:10,doc_count:1}]} | {buckets:[{key:10,doc_count:1},{key:9,doc_count:1}]} | DIFFERENT
          terms:{field:'k'} | {buckets:[{key:9007199254740993,doc_count:1}]} | {buckets:[{key:9007199254740992,doc_count:1}]} | DIFFERENT
          terms:{size:1,order:{s:'desc'}},aggs:{s:{sum:{}}} | {buckets:[{key:'a',s:{value:0.30000000000000004}}]} | {buckets:[{key:'b',s:{value:0.3}}]} | EQUAL
          terms:{size:1,order:{s:'desc'}},aggs:{s:{sum:{}}} | {buckets:[{key:'a',s:{value:0.4}}]} | {buckets:[{key:'b',s:{value:0.3}}]} | DIFFERENT
          """)
  void comparesAggregations(
      String aggregation, String first, String second, AnswerCheck.Status expected) {
    String request = "{aggs:{a:{" + aggregation + "}}}";
    String start = "{hits:{total:5},aggregations:{a:";
    assertThat(
            status(answer(request, start + first + "}}"), answer(request, start + second + "}}")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}           | 2 | {_id:'1',_score:1,_index:'a'},{_id:'2',_score:1,_index:'a'} | {_id:'2',_score:2,_routing:'r'},{_id:'1',_score:2} | EQUAL
          {}           | 9 | {_id:'1',_score:2},{_id:'2',_score:1} | {_id:'1',_score:0},{_id:'2',_score:0} | EQUAL
          {}           | 2 | {_id:'1',_score:2},{_id:'2',_score:1} | {_id:'2',_score:2},{_id:'1',_score:1} | DIFFERENT
          {}           | 2 | {_id:'1',_score:2},{_id:'2',_score:1} | {_id:'2',_score:0},{_id:'1',_score:0} | DIFFERENT
          {}           | 2 | {_id:'1',_score:2.0000002},{_id:'2',_score:2} | {_id:'2',_score:2},{_id:'1',_score:2} | EQUAL
          {}           | 2 | {_id:'1'},{_id:'2'} | {_id:'1'},{_id:'3'} | DIFFERENT
          {}           | 9 | {_id:'1'},{_id:'2'} | {_id:'1'},{_id:'3'} | NOT_CHECKED
          {}           | 9 | {_id:'1'},{_id:'2'} | {_id:'1'}           | DIFFERENT
          {}           | 9 | {_id:'1',_source:{n:1}} | {_id:'1',_source:{n:2}} | DIFFERENT
          {sort:'n'}   | 9 | {_id:'1',sort:[1]},{_id:'2',sort:[2]} | {_id:'1',sort:[1]},{_id:'3',sort:[2]} | NOT_CHECKED
          {sort:'n'}   | 9 | {_id:'1',sort:[1]},{_id:'2',sort:[2]} | {_id:'3',sort:[1]},{_id:'2',sort:[2]} | DIFFERENT
          {sort:'n',from:1} | 9 | {_id:'1',sort:[1]},{_id:'2',sort:[2]} | {_id:'3',sort:[1]},{_id:'2',sort:[2]} | NOT_CHECKED
          {sort:'n'}   | 9 | {_id:'1',sort:[1]} | {_id:'2',sort:[2]} | DIFFERENT
          {sort:'n'}   | 2 | {_id:'1',sort:[1]},{_id:'2',sort:[2]} | {_id:'2',sort:[2]},{_id:'1',sort:[1]} | DIFFERENT
          {sort:['n','_doc']}   | 9 | {_id:'1',sort:[1,5]} | {_id:'1',sort:[1,0]} | EQUAL
          {sort:['_score','n']} | 9 | {_id:'1',sort:[1.5,5]} | {_id:'1',sort:[1.2,5]} | EQUAL
          {sort:['_score','n']} | 9 | {_id:'1',sort:[1.5,5]} | {_id:'1',sort:[1.5,6]} | DIFFERENT
          """)
  void comparesHitsWhereTheSortDecidesThem(
      String request, int total, String first, String second, AnswerCheck.Status expected) {
    assertThat(status(answer(request, hits(total, first)), answer(request, hits(total, second))))
        .isEqualTo(expected);
  }

  @Test
  void comparesTotalsAndAdmitsWhenThereIsNothingToCompare() {
    assertThat(status(answer("{}", hits(3, "")), answer("{}", hits(4, "")))).isEqualTo(DIFFERENT);
    assertThat(
            status(
                answer("{}", "{took:1,hits:{hits:[{_id:'1'}]}}"),
                answer("{}", "{took:2,hits:{hits:[{_id:'2'}]}}")))
        .isEqualTo(NOT_CHECKED);
  }

  @Test
  void comparesProjections() {
    Answer flat = projected(FLAT, "{x:['u','v','u'],y:[1,1,2]}");
    Answer object = projected(OBJECT, "{o:[{a:['u','v'],y:1},{a:'u',y:2}]}");
    assertThat(status(flat, object)).isEqualTo(EQUAL);
    assertThat(status(flat, projected(FLAT, "{x:['v','u','u'],y:[2,1,1]}"))).isEqualTo(EQUAL);
    assertThat(status(flat, projected(FLAT, "{x:['u','v'],y:[1,1,2]}"))).isEqualTo(DIFFERENT);
    assertThat(status(object, projected(OBJECT, "{o:[{y:2,a:'u'},{a:['v','u'],y:1}]}")))
        .isEqualTo(EQUAL);
    assertThat(status(object, projected(OBJECT, "{o:[{a:['u','v'],y:2},{a:'u',y:1}]}")))
        .isEqualTo(DIFFERENT);
    assertThat(check(flat, projected(OBJECT, "{o:[{a:'u',y:[1,2]}]}")).differences())
        .containsExactly(
            new Difference(
                "hits.hits[_id 1].fields, values of child(k) a",
                "hits.hits[*].fields, values of child(k) a",
                "2 distinct; only here: [\"v\"]",
                "1 distinct"));
  }

  @Test
  void comparesProjectionsWithSql() {
    Answer object = projected(OBJECT, "{o:[{a:['u','v'],y:1},{a:'u'}]}");
    Answer unnested = sql("'id','a','y'", "[1,'u',null],[1,'v',1],[1,'u',1]");
    assertThat(status(object, unnested)).isEqualTo(EQUAL);
    assertThat(status(object, sql("'id','a','y'", "[1,['u'],[]],[1,['v','u'],[1]]")))
        .isEqualTo(EQUAL);
    assertThat(status(object, sql("'id','a','y'", "[1,'v',null],[1,'u',1],[1,'u',1]")))
        .isEqualTo(DIFFERENT);
    assertThat(status(object, sql("'id','a','y'", "[2,'u',null],[2,'v',1],[2,'u',1]")))
        .isEqualTo(DIFFERENT);
    assertThat(status(projected(FLAT, "{x:['u','v','u'],y:[1,1]}"), unnested)).isEqualTo(EQUAL);
    assertThat(status(projected(FLAT, "{x:['u'],y:[1]}"), unnested)).isEqualTo(DIFFERENT);
    assertThat(check(object, sql("'id'", "[1]")).differences())
        .containsExactly(new Difference("columns", "[_id, o.a, o.y]", "[id]"));
  }

  @Test
  void comparesTotalsAndDatesWithSqlAndSqlWithSql() {
    assertThat(status(answer("{size:0}", hits(7, "")), sql("'n'", "[7]"))).isEqualTo(EQUAL);
    assertThat(status(answer("{size:0}", hits(7, "")), sql("'n'", "[8]"))).isEqualTo(DIFFERENT);
    Answer dated =
        answer("{_source:['at']}", hits(1, "{_id:'1',_source:{at:'1970-01-02T01:00:00+01:00'}}"));
    assertThat(status(dated, sql("'id','at'", "['1',86400000]"))).isEqualTo(EQUAL);
    assertThat(status(dated, sql("'id','at'", "['1',86400001]"))).isEqualTo(DIFFERENT);
    Answer table = sql("'k','s'", "['a',0.3],['a',0.3],['b',1]");
    assertThat(status(table, sql("'x','y'", "['b',1.0],['a',0.30000000000000004],['a',0.3]")))
        .isEqualTo(EQUAL);
    assertThat(status(table, sql("'k','s'", "['a',0.3],['b',1],['b',1]"))).isEqualTo(DIFFERENT);
    assertThat(status(answer("{aggs:{p:{percentiles:{}}}}", hits(1, "")), table))
        .isEqualTo(NOT_CHECKED);
  }

  @Test
  void ordersCrossSourceRowsOnlyWhereSortByDecides() {
    String query = "{root:'C',selection:{id:true},sortBy:'id',query:{v:{selection:{p:true}}}}";
    Answer baseline = answer(query, "{data:[{id:1,v:[{p:'a'},{p:'b'}]},{id:2,v:[]}]}");
    assertThat(status(baseline, answer(query, "{data:[{id:1,v:[{p:'b'},{p:'a'}]},{id:2,v:[]}]}")))
        .isEqualTo(EQUAL);
    assertThat(status(baseline, answer(query, "{data:[{id:2,v:[]},{id:1,v:[{p:'a'},{p:'b'}]}]}")))
        .isEqualTo(DIFFERENT);
    assertThat(
            check(baseline, answer(query, "{data:[{id:1,v:[{p:'a'},{p:'c'}]},{id:2,v:[]}]}"))
                .differences())
        .contains(new Difference("data[id=1].v", "data[*].v", "the row p=\"b\"", "absent"));
    assertThat(status(baseline, sql("'id','p'", "[1,'a'],[1,'b'],[2,null]"))).isEqualTo(EQUAL);
  }

  @Test
  void tellsATieFromAWrongRowByTheReference() {
    JsonNode query = json("{root:'V',selection:{p:true},sortBy:'at',limit:1}");
    assertThat(SelectAnswer.referenceRequest(query, true))
        .contains(json("{root:'V',selection:{p:true,at:true},sortBy:'at',limit:2}"));
    Function<String, Answer> answer =
        rows ->
            TestAnswers.answer(
                query,
                json("{data:[{p:" + json(rows).at("/0/p") + "}]}"),
                json("{data:" + rows + "}"));
    assertThat(
            status(
                answer.apply("[{p:'a',at:1},{p:'b',at:1}]"),
                answer.apply("[{p:'b',at:1},{p:'c',at:1}]")))
        .isEqualTo(NOT_CHECKED);
    assertThat(
            status(
                answer.apply("[{p:'a',at:1},{p:'b',at:1}]"),
                answer.apply("[{p:'b',at:1},{p:'a',at:1}]")))
        .isEqualTo(EQUAL);
    assertThat(
            status(
                answer.apply("[{p:'a',at:1},{p:'b',at:1}]"),
                answer.apply("[{p:'a',at:1},{p:'c',at:1}]")))
        .isEqualTo(EQUAL);
    assertThat(
            status(
                answer.apply("[{p:'a',at:1},{p:'b',at:2}]"),
                answer.apply("[{p:'c',at:1},{p:'b',at:2}]")))
        .isEqualTo(DIFFERENT);
  }

  private static JsonNode terms(
      int bound, int other, String first, int firstCount, String second, int secondCount) {
    return json(
        String.format(
            Locale.ROOT,
            "{aggregations:{a:{doc_count_error_upper_bound:%d,sum_other_doc_count:%d,buckets:[{key:'%s',doc_count:%d},{key:'%s',doc_count:%d}]}}}",
            bound,
            other,
            first,
            firstCount,
            second,
            secondCount));
  }

  @Test
  void checksTruncatedTermsAgainstTheirOwnBounds() {
    JsonNode request = json("{aggs:{a:{terms:{field:'k',size:2}}}}");
    JsonNode truth = terms(0, 20, "x", 50, "y", 30);
    Answer exact = TestAnswers.answer(request, truth, truth);
    Answer within = TestAnswers.answer(request, terms(12, 36, "x", 45, "z", 19), truth);
    assertThat(status(exact, within)).isEqualTo(EQUAL);
    assertThat(TermsError.of(within, MAPPINGS.values())).contains(new TermsError(5, 1, 12));
    assertThat(TermsError.of(exact, MAPPINGS.values())).contains(new TermsError(0, 0, 0));
    for (JsonNode wrong :
        List.of(
            terms(4, 25, "x", 45, "y", 30),
            terms(9, 19, "x", 51, "y", 30),
            terms(9, 31, "x", 50, "z", 19),
            terms(9, 19, "x", 50, "z", 31),
            terms(9, 20, "x", 45, "y", 30),
            terms(0, 21, "x", 49, "y", 30))) {
      assertThat(status(exact, TestAnswers.answer(request, wrong, truth)))
          .as("%s", wrong)
          .isEqualTo(DIFFERENT);
    }
    JsonNode otherTruth = terms(0, 21, "x", 49, "y", 30);
    assertThat(
            status(
                within, TestAnswers.answer(request, terms(12, 36, "x", 45, "z", 19), otherTruth)))
        .isEqualTo(DIFFERENT);
  }

  @Test
  void withNoExactAnswerTermsAreHeldToTheirBoundsAndNotCalledEqual() {
    JsonNode request = json("{aggs:{a:{terms:{field:'k',size:2}}}}");
    Function<JsonNode, Answer> answer = response -> TestAnswers.answer(request, response, null);
    Answer first = answer.apply(terms(5, 20, "x", 50, "y", 30));

    assertThat(status(first, first)).isEqualTo(EQUAL);
    assertThat(status(first, answer.apply(terms(5, 24, "x", 46, "y", 30)))).isEqualTo(NOT_CHECKED);
    assertThat(status(first, answer.apply(terms(5, 22, "x", 50, "z", 28)))).isEqualTo(NOT_CHECKED);
    assertThat(status(first, answer.apply(terms(5, 26, "x", 44, "y", 30)))).isEqualTo(DIFFERENT);
    assertThat(status(first, answer.apply(terms(5, 30, "x", 50, "z", 20)))).isEqualTo(DIFFERENT);
    assertThat(status(first, answer.apply(terms(5, 20, "x", 49, "y", 30)))).isEqualTo(DIFFERENT);
  }

  @Test
  void theStricterSideSetsATolerance() {
    Answer estimate =
        answer(
            "{aggs:{a:{cardinality:{precision_threshold:1}}}}", "{aggregations:{a:{value:1100}}}");

    assertThat(
            status(
                estimate,
                answer(
                    "{aggs:{a:{cardinality:{precision_threshold:1}}}}",
                    "{aggregations:{a:{value:1000}}}")))
        .isEqualTo(EQUAL);
    assertThat(
            status(
                estimate, answer("{aggs:{a:{cardinality:{}}}}", "{aggregations:{a:{value:1000}}}")))
        .isEqualTo(DIFFERENT);
    assertThat(
            status(
                estimate, answer("{aggs:{a:{value_count:{}}}}", "{aggregations:{a:{value:1101}}}")))
        .isEqualTo(DIFFERENT);
  }

  @Test
  void aDroppedSortKeyOrTotalIsADifference() {
    Answer sorted = answer("{sort:['a','b']}", hits(1, "{_id:'1',sort:[1,2]}"));
    String capped = "{hits:{total:{value:10000,relation:'gte'},hits:[]}}";

    assertThat(status(sorted, answer("{sort:['a']}", hits(1, "{_id:'1',sort:[1]}"))))
        .isEqualTo(DIFFERENT);
    assertThat(status(sorted, answer("{sort:['a','b','_doc']}", hits(1, "{_id:'1',sort:[1,2,0]}"))))
        .isEqualTo(EQUAL);
    assertThat(status(answer("{}", hits(5, "")), answer("{}", "{hits:{hits:[]}}")))
        .isEqualTo(DIFFERENT);
    assertThat(status(answer("{}", hits(12000, "")), answer("{}", capped))).isEqualTo(DIFFERENT);
    assertThat(status(answer("{}", hits(10000, "")), answer("{}", capped))).isEqualTo(EQUAL);
  }

  @Test
  void oneAgreeingValueHidesNoUncheckedPart() {
    AnswerComparison comparison =
        new AnswerComparison(
            new AnswerComparison.Setting(List.of(), false, false, true), AnswerRules.NONE);
    comparison.add("", answer("{size:0}", hits(7, "")), sql("'n'", "[7]"));
    comparison.add("", answer("{aggs:{p:{percentiles:{}}}}", hits(7, "")), sql("'n'", "[7]"));

    assertThat(comparison.finish().status()).isEqualTo(NOT_CHECKED);
    assertThat(
            status(
                answer(
                    "{aggs:{m:{max:{}}}}",
                    "{hits:{total:1,hits:[{_id:'1'}]},aggregations:{m:{value:3}}}"),
                sql("'m'", "[3]")))
        .isEqualTo(NOT_CHECKED);
  }

  @Test
  void sqlMustKeepTheOrderThatTheOtherSideAsksFor() {
    Answer sorted =
        answer("{sort:'n',_source:false}", hits(2, "{_id:'1',sort:[1]},{_id:'2',sort:[2]}"));
    BiFunction<String, String, Answer> statement =
        (text, rows) -> answer("'" + text + "'", "{columns:['id'],rows:[" + rows + "]}");
    Answer ordered = statement.apply("SELECT id FROM t ORDER BY abs(n) LIMIT 2", "[1],[2]");

    assertThat(status(sorted, ordered)).isEqualTo(EQUAL);
    assertThat(status(sorted, sql("'id'", "[2],[1]"))).isEqualTo(DIFFERENT);
    assertThat(status(ordered, statement.apply("select id from u order  by abs(n)", "[2],[1]")))
        .isEqualTo(EQUAL);
    assertThat(status(ordered, statement.apply("SELECT id FROM t ORDER BY abs(n) DESC", "[2],[1]")))
        .isEqualTo(DIFFERENT);
    assertThat(
            status(
                ordered,
                statement.apply("SELECT id FROM (SELECT * FROM t ORDER BY abs(n))", "[2],[1]")))
        .isEqualTo(DIFFERENT);
  }

  private static Answer ranking(String request, String ids) {
    return answer(
        request,
        hits(
            99,
            IntStream.range(0, ids.length())
                .mapToObj(i -> "{_id:'" + ids.charAt(i) + "',_score:" + (9 - i) + "}")
                .collect(Collectors.joining(","))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          # layouts differ | gate | the variant's request | floor | its hits | result | overlap
          false | false | {}       |     | abced | DIFFERENT |
          true  | false | {}       |     | abcde | EQUAL     |
          true  | true  | {}       |     | edcba | SIMILAR   | 1.0
          true  | false | {}       |     | axyzb | SIMILAR   | 0.4
          true  | true  | {}       |     | abcdx | SIMILAR   | 0.8
          true  | true  | {}       |     | abcxy | DIFFERENT | 0.6
          true  | false | {size:5} |     | abcxy | DIFFERENT | 0.6
          true  | true  | {}       | 0.5 | abcxy | SIMILAR   | 0.6
          true  | false | {}       | 0.9 | abcdx | DIFFERENT | 0.8
          false | false | {size:5} | 0.5 | cbaxy | SIMILAR   | 0.6
          false | false | {knn:{query_vector:[1]}} | | abcdx | SIMILAR | 0.8
          """)
  void aRankingMayDifferOnlyWhereScoresMay(
      boolean layoutsDiffer,
      boolean gate,
      String request,
      Double floor,
      String ids,
      AnswerCheck.Status status,
      Double overlap) {
    AnswerCheck check =
        TestAnswers.compare(
            ranking("{}", "abcde"),
            ranking(request, ids),
            new AnswerComparison.Setting(List.of(), layoutsDiffer, gate, true),
            new AnswerRules(List.of(), null, null, floor, false, null));

    assertThat(check.status()).isEqualTo(status);
    assertThat(check.overlap()).isEqualTo(overlap);
  }
}
