package dev.shardbench.workloads.advise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.targets.ResponseTree;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParameterRowsTest {
  private static JsonNode json(String text) {
    return ResponseTree.parse(text.replace('\'', '"').getBytes(UTF_8));
  }

  @Test
  void changedBodiesBecomeATemplateThatGivesThemBackAndHoldsNoValue() {
    ParameterRows rows =
        new ParameterRows(
            "p",
            List.of(
                json("{'user': 'ann', 'q': 'ab*', 'app': 'x'}"),
                json("{'user': 'bob', 'q': '{{c*', 'app': 'x'}")));
    List<JsonNode> bodies =
        List.of(
            json(
                "{'size': 5, 'and': [{'user': 'ann'}, {'prefix': 'ab'}, {'app': 'x'}], 'or': [1], 'no': null}"),
            json(
                "{'size': 5, 'and': [{'user': 'bob'}, {'prefix': '{{c'}, {'app': 'x'}], 'or': [1, 2], 'no': null}"));

    JsonNode template = rows.template(bodies, "body");

    assertThat(template)
        .isEqualTo(
            json(
                "{'size': 5, 'and': [{'user': '{{p.user}}'}, {'prefix': '{{p.prefix_2}}'}, {'app': '{{p.app}}'}], 'or': '{{p.or_2}}', 'no': null}"));
    assertThat(rows.fill(template)).isEqualTo(bodies);
  }
}
