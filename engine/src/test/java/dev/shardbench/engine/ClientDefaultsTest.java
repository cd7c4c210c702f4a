package dev.shardbench.engine;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.json.InvalidInputException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What clients add to a search. The differential test compares the accepted keys with a server. */
class ClientDefaultsTest {
  private static SearchResult search(String body) throws IOException {
    IndexDefinition logs =
        IndexDefinition.of("logs", "{\"properties\":{\"n\":{\"type\":\"long\"}}}", 1);
    try (Engine engine = Engine.empty(List.of(logs), EngineSettings.defaults())) {
      return engine.search("logs", body.replace('\'', '"'));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'script_fields':{'x':{}}}                            | [script_fields] (other than {})
          {'version':true}                                      | [version] (other than false)
          {'stored_fields':['_none_']}                          | [_none_] is not supported
          {'query':{'bool':{'adjust_pure_negative':false}}}     | [adjust_pure_negative] (other than true)
          {'query':{'query_string':{'query':'*','escape':true}}} | [escape] (other than false)
          {'query':{'range':{'n':{'gt':1,'from':2}}}}           | or else [from] with [include_lower]
          {'timeout':'soon'}                                    | such as 30s
          {'timeout':'1nanos'}                                  | longer than its timeout
          """)
  void refusesAValueThatItCannotHonour(String body, String problem) {
    assertThatThrownBy(() -> search(body))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(problem);
  }

  @Test
  void namesEveryUnsupportedPartAtOnce() {
    String body =
        """
        {'highlight':{},'suggest':{},'query':{'bool':{'must':[{'wildcard':{}},{'term':{'n':{'value':1,'_name':'x'}}}]}},
         'aggs':{'a':{'sampler':{},'aggs':{'b':{'terms':{'field':'n','script':'x'}}}}}}
        """;

    assertThatThrownBy(() -> search(body))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(
            "keys [highlight], [suggest]",
            "query.bool.must[0]: unknown or unsupported query [wildcard]",
            "query.bool.must[1].term.n: unknown or unsupported key [_name]",
            "aggs.a: unknown or unsupported aggregation [sampler]",
            "aggs.a.aggs.b.terms: unknown or unsupported key [script]");
  }
}
