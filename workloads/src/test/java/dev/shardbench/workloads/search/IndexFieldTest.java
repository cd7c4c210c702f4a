package dev.shardbench.workloads.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.junit.jupiter.api.Test;

/** The uses for which no server can be had here. */
class IndexFieldTest {
  private static JsonNode sent(String query) {
    return new IndexField("p-")
        .inRequest(JsonNodeFactory.instance.objectNode().put("query", query));
  }

  @Test
  void esqlComparesTheFieldWithPrefixedNames() {
    assertThat(
            sent("FROM a METADATA _index | WHERE _index == \"a\" OR _index not in (\"b\", \"c\") OR x == \"a\"")
                .path("query")
                .asText())
        .isEqualTo(
            "FROM a METADATA _index | WHERE _index == \"p-a\" OR _index not in (\"p-b\", \"p-c\") OR x == \"a\"");
  }
}
