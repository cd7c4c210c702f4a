package dev.shardbench.workloads.answers;

import static dev.shardbench.workloads.answers.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.AnswerCheck.Status;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerRulesTest {
  private static final String TERMS =
      "{aggs:{day:{terms:{field:'day'},aggs:{price:{avg:{field:'price'}}}}}}";

  private static String days(int count, double price) {
    return "{aggregations:{day:{buckets:[{key:1,doc_count:"
        + count
        + ",price:{value:"
        + price
        + "}}]}}}";
  }

  private static AnswerCheck compare(
      String request, String baseline, String variant, AnswerRules rules) {
    return TestAnswers.compare(
        TestAnswers.answer(json(request), json(baseline), null),
        TestAnswers.answer(json(request), json(variant), null),
        List.of(json("{properties:{city:{type:'text',fields:{keyword:{type:'keyword'}}}}}")),
        rules);
  }

  @Test
  void aToleranceLoosensFloatingValuesButNoCount() {
    AnswerRules rules = new AnswerRules(List.of(), 0.05, null, null, false, null);
    AnswerCheck near = compare(TERMS, days(100, 10), days(100, 10.4), rules);
    assertThat(near.status()).isEqualTo(Status.EQUAL);
    assertThat(near.notes()).containsExactly("Floating values were compared within 5%.");
    assertThat(compare(TERMS, days(100, 10), days(100, 10.6), rules).status())
        .isEqualTo(Status.DIFFERENT);
    assertThat(compare(TERMS, days(100, 10), days(101, 10), rules).status())
        .isEqualTo(Status.DIFFERENT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "aggregations.day.buckets.*.price",
        "aggregations.*.buckets.price.value",
        "*.day.*.pri*"
      })
  void anIgnoredPathHidesOnlyItself(String path) {
    AnswerRules rules = new AnswerRules(List.of(path), null, null, null, false, null);
    AnswerCheck check = compare(TERMS, days(100, 10), days(100, 99), rules);
    assertThat(check.status()).isEqualTo(Status.EQUAL);
    assertThat(check.notes()).singleElement().asString().contains(path);
    assertThat(compare(TERMS, days(100, 10), days(101, 10), rules).status())
        .isEqualTo(Status.DIFFERENT);
  }

  @Test
  void anExcusedDifferenceIsKeptAndNotCalledEqual() {
    AnswerCheck check =
        compare(
            TERMS,
            days(100, 10),
            days(90, 10),
            new AnswerRules(List.of(), null, "sampled", null, false, null));
    assertThat(check.status()).isEqualTo(Status.NOT_CHECKED);
    assertThat(check.differences()).hasSize(1);
    assertThat(check.mayDiffer()).isTrue();
    assertThat(check.notes()).containsExactly("The answers differ, and may: sampled");
  }

  @Test
  void allFieldsAgreeAcrossMappings() {
    String text =
        "{hits:{hits:[{_id:'1',fields:{day:[3],city:['Rome'],'city.keyword':['Rome']}}]}}";
    String keyword = "{hits:{hits:[{_id:'1',fields:{day:['3'],city:['Rome']}}]}}";
    assertThat(compare("{fields:['*']}", text, keyword, AnswerRules.NONE).status())
        .isEqualTo(Status.EQUAL);
    assertThat(
            compare("{fields:['*']}", text, keyword.replace('3', '4'), AnswerRules.NONE).status())
        .isEqualTo(Status.DIFFERENT);
  }
}
