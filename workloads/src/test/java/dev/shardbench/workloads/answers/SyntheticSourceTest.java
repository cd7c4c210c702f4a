package dev.shardbench.workloads.answers;

import static dev.shardbench.workloads.answers.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.AnswerCheck;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntheticSourceTest {
  private static final JsonNode MAPPING =
      json(
          """
          {properties:{at:{type:'date'},nanos:{type:'date_nanos'},n:{type:'long'},k:{type:'keyword'},g:{type:'geo_point'},
            v:{type:'dense_vector'},lines:{type:'nested'},s:{type:'scaled_float',scaling_factor:100}}}
          """);

  private static AnswerCheck check(JsonNode mapping, boolean ownData, String first, String second) {
    AnswerComparison comparison =
        new AnswerComparison(
            new AnswerComparison.Setting(List.of(mapping), false, false, ownData),
            AnswerRules.NONE);
    comparison.add("", document(first), document(second));
    return comparison.finish();
  }

  private static Answer document(String source) {
    return new PlainAnswer(json("{}"), json("{_source:" + source + "}"), false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {k:['b','a','a']} | {k:['a','b']} | EQUAL
          {s:1.234} | {s:1.23} | EQUAL
          {s:1.24} | {s:1.23} | DIFFERENT
          {k:['b','a']} | {k:['a','c']} | DIFFERENT
          {k:'a',n:1} | {k:'a'} | DIFFERENT
          {n:[1,1]} | {n:1} | DIFFERENT
          {n:2.7} | {n:2} | DIFFERENT
          {at:'2024-03-04T10:00:00+01:00'} | {at:'2024-03-04T10:00:00.000Z'} | DIFFERENT
          {nanos:'2024-03-04T10:00:00.123456Z'} | {nanos:'2024-03-04T10:00:00.123457Z'} | DIFFERENT
          {g:[1,2]} | {g:{lat:1,lon:2}} | DIFFERENT
          {v:[1,2]} | {v:[2,1]} | DIFFERENT
          {lines:[{a:1,b:1},{a:2,b:2}]} | {lines:[{a:1,b:2},{a:2,b:1}]} | DIFFERENT
          """)
  void onlySpellingIsExcused(String first, String second, AnswerCheck.Status status) {
    assertThat(check(SyntheticSource.mark(MAPPING), true, first, second).status())
        .isEqualTo(status);
  }

  @Test
  void storedSourceIsHeldToItsSpellingWhereWeKnowThatItIsStored() {
    assertThat(check(MAPPING, true, "{k:['b','a']}", "{k:['a','b']}").status())
        .isEqualTo(AnswerCheck.Status.DIFFERENT);
    assertThat(check(MAPPING, false, "{n:1,k:['b','a']}", "{n:1,k:['a','b']}").status())
        .isEqualTo(AnswerCheck.Status.DIFFERENT);
    assertThat(check(MAPPING, false, "{n:1,k:['b','a']}", "{k:['a','b'],n:1}").status())
        .isEqualTo(AnswerCheck.Status.EQUAL);
  }
}
