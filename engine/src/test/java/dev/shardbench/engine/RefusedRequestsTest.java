package dev.shardbench.engine;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.LimitExceededException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A mistake in a request is found with no data loaded, and reported with its cause and place. */
class RefusedRequestsTest {
  private static final String MAPPING =
      """
      {"properties": {"k": {"type": "keyword"}, "t": {"type": "text"}, "n": {"type": "long"},
        "d": {"type": "date"}, "off": {"type": "long", "index": false, "doc_values": false}}}""";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'highlight':{}}                                  | unknown or unsupported key [highlight]
          {'query':{'bool':{'must':[{'wildcard':{}}]}}}     | query.bool.must[0]: unknown or unsupported query [wildcard]
          {'query':{'term':{'k':'a','k':'b'}}}              | query.term.k: malformed JSON: Duplicate field 'k'
          {'query':{'term':{'k':'a','n':1}}}                | query.term: expected exactly one field
          {'query':{'term':{'n':'x'}}}                      | query.term.n: [x] is not a value of type long
          {'query':{'term':{'off':1}}}                      | neither an index nor doc values
          {'query':{'term':{'_routing':'a'}}}               | [_routing] cannot be searched
          {'query':{'terms':{'k':[null]}}}                  | query.terms.k[0]: expected a string
          {'query':{'prefix':{'n':'1'}}}                    | needs a keyword or text field
          {'query':{'range':{'d':{'gt':'now-1x'}}}}         | query.range.d.gt: [-1x] is not date math
          {'query':{'range':{'d':{'gt':'now+999999999y'}}}} | leaves the range of dates
          {'query':{'range':{'d':{'time_zone':'Mars'}}}}    | unknown time zone [Mars]
          {'query':{'match_all':{'boost':-1}}}              | query.match_all.boost: expected a number
          {'sort':['t']}                                    | sort[0]: field [t] is text
          {'sort':'nope'}                                   | cannot sort on [nope]
          {'sort':{'n':{'mode':'avg'}}}                     | sort.n.mode: expected [min] or [max]
          {'sort':'n','search_after':[1,2]}                 | search_after: expected a value for each key
          {'sort':'n','search_after':[1],'from':3}          | cannot be combined with [from]
          {'collapse':{'field':'d'}}                        | collapse.field: [collapse] needs a keyword or a number
          {'collapse':{'field':'k','inner_hits':{}}}        | unsupported key [inner_hits]
          {'query':{'query_string':{'query':'t:(a'}}}       | query.query_string.query: Cannot parse 't:(a'
          {'query':{'query_string':{'query':'t:a~1'}}}      | the fuzzy term [a~] is not supported
          {'aggs':{'a':{'terms':{'field':'k','execution_hint':'x'}}}} | expected one of [map, global_ordinals]
          {'aggs':{'a':{'significant_terms':{'field':'n'}}}} | only on a keyword
          {'size':-1}                                       | size: expected a whole number from 0
          {'size':1} {}                                     | more text follows
          {'size':                                          | malformed JSON
          []                                                | expected an object, but found an array
          """)
  void namesTheCauseAndThePlace(String body, String message) {
    assertThatThrownBy(() -> search(body))
        .isExactlyInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  static Stream<String> pastALimit() {
    String words = IntStream.range(0, 1100).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));
    return Stream.of(
        "{'from':2147483647,'size':1}",
        "{'query':{'query_string':{'query':'" + "(".repeat(100_000) + "'}}}",
        "{'query':{'terms':{'n':[" + "1,".repeat(65_536) + "1]}}}",
        "{'query':{'match':{'t':'" + words + "'}}}",
        "{'query':{'prefix':{'k':'" + "a".repeat(1000) + "'}}}",
        "{'query':" + "{'bool':{'must':".repeat(10_000));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("pastALimit")
  void tellsALimitFromAMistake(String body) {
    assertThatThrownBy(() -> search(body)).isInstanceOf(LimitExceededException.class);
  }

  private static void search(String singleQuoted) throws IOException {
    List<IndexDefinition> indices = List.of(IndexDefinition.of("items", MAPPING, 2));
    try (Engine engine = Engine.empty(indices, EngineSettings.defaults())) {
      engine.search("items", singleQuoted.replace('\'', '"'));
    }
  }
}
