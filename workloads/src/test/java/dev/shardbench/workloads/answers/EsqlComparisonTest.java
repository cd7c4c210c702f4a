package dev.shardbench.workloads.answers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.run.AnswerCheck;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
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

  private static AnswerCheck.Status status(EsqlAnswer baseline, EsqlAnswer variant) {
    AnswerComparison comparison =
        new AnswerComparison(
            new AnswerComparison.Setting(List.of(), false, false, true), AnswerRules.NONE);
    comparison.add("", baseline, variant);
    return comparison.finish().status();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
        ' | STATS x = PERCENTILE(y, 99) BY k'                   ; [[1,100],[2,5]]   ; [[2,5],[1,103]]   ; EQUAL
        ' | stats m = median(y) by k | RENAME m AS x'           ; [[1,100]]         ; [[1,103]]         ; EQUAL
        ' | STATS x = MEDIAN_ABSOLUTE_DEVIATION(y) WHERE z > 1 BY k' ; [[1,100]]    ; [[1,103]]         ; EQUAL
        ' | STATS x = MEDIAN(y) BY k'                           ; [[1,100]]         ; [[1,150]]         ; NOT_CHECKED
        ' | STATS x = MEDIAN(y), k = COUNT(*)'                  ; [[1,100]]         ; [[2,150]]         ; DIFFERENT
        ' | STATS x = MV_MEDIAN(y) BY k'                        ; [[1,100]]         ; [[1,103]]         ; DIFFERENT
        ' | STATS x = AVG(y) BY k /* MEDIAN(y) */'              ; [[1,100]]         ; [[1,103]]         ; DIFFERENT
        ' | STATS m = MEDIAN(y) BY k | EVAL x = ROUND(m) - 99'  ; [[1,1]]           ; [[1,4]]           ; NOT_CHECKED
        ' | STATS x = MEDIAN(y) - MEDIAN(z) BY k'               ; [[1,100]]         ; [[1,103]]         ; NOT_CHECKED
        ' | STATS x = MEDIAN(y) BY k | SORT x, k'               ; [[1,100],[2,101]] ; [[2,100],[1,101]] ; EQUAL
        ' | STATS x = MEDIAN(y) BY k | SORT x | LIMIT 1'        ; [[1,100]]         ; [[2,120]]         ; NOT_CHECKED
        ' | STATS x = MEDIAN(y) BY k | WHERE x > 100'           ; [[1,101]]         ; []                ; NOT_CHECKED
        ' | STATS k = COUNT_DISTINCT(y), x = MAX(y)'            ; [[50000,1]]       ; [[50900,1]]       ; EQUAL
        ' | STATS k = COUNT_DISTINCT(y), x = MAX(y)'            ; [[50,1]]          ; [[51,1]]          ; DIFFERENT
        ' | STATS k = COUNT_DISTINCT(y, 40000), x = MAX(y)'     ; [[30000,1]]       ; [[30500,1]]       ; DIFFERENT
        ' | STATS k = VALUES(y) BY x'                           ; [[[3,1,2],1]]     ; [[[1,2,3],1]]     ; EQUAL
        ' | STATS k = VALUES(y) BY x'                           ; [[[3,1,2],1]]     ; [[[1,2,4],1]]     ; DIFFERENT
        ' | STATS k = MV_FIRST(VALUES(y)) BY x'                 ; [[3,1]]           ; [[1,1]]           ; NOT_CHECKED
        ' | STATS k = MV_FIRST(MV_SORT(VALUES(y))) BY x'        ; [[3,1]]           ; [[1,1]]           ; DIFFERENT
        ' | STATS k = SAMPLE(y, 2) BY x'                        ; [[[3,1],1]]       ; [[[1,2],1]]       ; NOT_CHECKED
        ' | SAMPLE 0.1'                                         ; [[1,1]]           ; [[2,2],[3,3]]     ; NOT_CHECKED
        ' | LIMIT 9 | WHERE k > 0'                              ; [[1,1]]           ; [[2,2],[3,3]]     ; NOT_CHECKED
        ' | WHERE s == "a\\" | SAMPLE 0.1"'                     ; [[1,1]]           ; [[2,2]]           ; DIFFERENT
        """)
  void estimatesSamplesAndListsDifferOnlyAsFarAsTheServerLetsThem(
      String query, String baseline, String variant, AnswerCheck.Status status) throws IOException {
    assertThat(status(answer(query, baseline), answer(query, variant))).isEqualTo(status);
  }

  @Test
  void anEstimateWithNoNameIsKnownByItsText() {
    String query = "{query:'FROM a | STATS PERCENTILE(y, 50) BY k'}";
    String columns = "{columns:[{name:'PERCENTILE(y, 50)',type:'double'}],values:";

    assertThat(
            status(
                new EsqlAnswer(Json.json(query), Json.json(columns + "[[100]]}")),
                new EsqlAnswer(Json.json(query), Json.json(columns + "[[102]]}"))))
        .isEqualTo(AnswerCheck.Status.EQUAL);
  }

  @ParameterizedTest
  @CsvSource({"10000, NOT_CHECKED", "9999, DIFFERENT"})
  void aLimitAboveTenThousandCutsThere(int rows, AnswerCheck.Status status) throws IOException {
    String same = "[" + "[1,1],".repeat(rows - 1);

    assertThat(
            status(
                answer(" | LIMIT 50000", same + "[2,2]]"),
                answer(" | LIMIT 50000", same + "[3,3]]")))
        .isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
        ' | STATS k = COUNT(*), x = AVG(y)' ; [[0,null]] ; true
        ' | STATS k = COUNT(*), x = AVG(y)' ; [[2,null]] ; false
        ' | STATS k = MIN(y), x = AVG(y)'   ; [[0,0]]    ; false
        ' | STATS k = COUNT(y) BY x'        ; [[0,null]] ; false
        ' | LIMIT 5'                        ; []         ; true
        """)
  void statisticsOfNoDocumentAreAnEmptyAnswer(String query, String values, boolean empty)
      throws IOException {
    assertThat(answer(query, values).isEmpty()).isEqualTo(empty);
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
    assertThat(status(answer(query, baseline), answer(query, variant))).isEqualTo(status);
  }
}
