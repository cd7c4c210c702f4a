package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The answer to an ES|QL query, with its {@code columns} and {@code values}. */
public record EsqlAnswer(JsonNode request, JsonNode response) implements Answer {
  @Override
  public boolean isEmpty() {
    JsonNode row = response.at("/values/0");
    if (row.isMissingNode()) {
      return true;
    }
    EsqlQuery query = query();
    List<String> names = columnNames();
    return query.hasOneRow()
        && IntStream.range(0, names.size())
            .allMatch(
                i ->
                    row.path(i).isNull()
                        || (query.column(names.get(i)).isCount() && row.path(i).asLong() == 0));
  }

  EsqlQuery query() {
    return new EsqlQuery(request.path("query").asText());
  }

  List<String> columnNames() {
    return response.path("columns").findValuesAsText("name");
  }

  @Override
  public Answer map(UnaryOperator<JsonNode> change) {
    return new EsqlAnswer(request, change.apply(response));
  }
}
