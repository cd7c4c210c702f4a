package dev.shardbench.workloads.answers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.run.AnswerCheck;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EsqlComparisonTest {
  private static EsqlAnswer answer(String query, String values) throws IOException {
    ObjectMapper json = new ObjectMapper();
    return new EsqlAnswer(
        json.createObjectNode().put("query", "FROM a" + query),
        json.readTree(
            "{\"columns\":[{\"name\":\"k\",\"type\":\"long\"},{\"name\":\"x\",\"type\":\"double\"}],\"values\":"
                + values
                + "}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      ' | STATS x = SUM(y) BY k' ; [[1,0.3],[2,5]]     ; [[2,5],[1,0.30000000001]] ; EQUAL
      ' | STATS x = SUM(y) BY k' ; [[1,1],[2,5]]       ; [[2,5],[1,2]]             ; DIFFERENT
      ' | SORT k DESC'           ; [[2,1],[1,1]]       ; [[1,1],[2,1]]             ; DIFFERENT
      ' | SORT k | LIMIT 3'      ; [[1,1],[2,1],[2,2]] ; [[1,1],[2,3],[2,1]]       ; NOT_CHECKED
      ' | SORT k | LIMIT 3'      ; [[1,1],[2,1],[2,2]] ; [[1,7],[2,3],[2,1]]       ; DIFFERENT
      ' | SORT k | LIMIT 9'      ; [[1,1],[2,1],[2,2]] ; [[1,1],[2,3],[2,1]]       ; DIFFERENT
      ' | LIMIT 1'               ; [[1,1]]             ; [[2,2]]                   ; NOT_CHECKED
      ' | LIMIT 2'               ; [[1,1],[2,2]]       ; [[2,2]]                   ; DIFFERENT
      """)
  void rowsMayDifferOnlyWhereALimitCutsATie(
      String query, String baseline, String variant, AnswerCheck.Status status) throws IOException {
    AnswerComparison comparison =
        new AnswerComparison(
            new AnswerComparison.Setting(List.of(), false, false, true), AnswerRules.NONE);

    comparison.add("", answer(query, baseline), answer(query, variant));

    assertThat(comparison.finish().status()).isEqualTo(status);
  }
}
