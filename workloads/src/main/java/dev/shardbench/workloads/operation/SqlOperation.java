package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.SqlAnswer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A statement. Its call's body is a list: the text, then the values for its {@code ?} marks. */
public final class SqlOperation extends Operation {
  public static final Operation INSTANCE = new SqlOperation();

  private SqlOperation() {
    super("sql", "sql");
  }

  @Override
  public Call read(RequestKeys keys) {
    return keys.call(this, JsonNodeFactory.instance.arrayNode().add(keys.get("sql").text()));
  }

  @Override
  public Call fill(Call call, Function<String, JsonNode> values) {
    List<JsonNode> bound = new ArrayList<>();
    String text = Template.bind(call.body().path(0).asText(), values, bound);
    return call.withBody(JsonNodeFactory.instance.arrayNode().add(text).addAll(bound));
  }

  @Override
  public String text(Call call) {
    List<JsonNode> values = call.body().valueStream().skip(1).toList();
    return call.body().path(0).asText() + (values.isEmpty() ? "" : "\n-- with " + values);
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    return new SqlAnswer(call.body().path(0), replies.to(call));
  }
}
