package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.answers.EsqlAnswer;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An ES|QL query. The call's indices are sent in place of those after its FROM. */
public final class EsqlOperation extends Operation {
  public static final Operation INSTANCE = new EsqlOperation();

  private static final Pattern FROM =
      Pattern.compile(
          "(?im)^\\h*+(?:FROM|TS)\\s++([^|]+?)(?=\\s++METADATA\\b|\\s*+(\\||//|/\\*|\\z))");
  private static final Pattern JOINED =
      Pattern.compile("(?i)(\\|\\s*+LOOKUP\\s++JOIN\\s++)\"?([^\\s\"]++)\"?");

  private EsqlOperation() {
    super("_query", SERVER_KEYS);
  }

  /** The indices after the query's FROM. */
  public static List<String> indicesIn(String query) {
    Matcher from = FROM.matcher(query);
    String[] names = from.find() ? from.group(1).split(",", -1) : new String[0];
    return Stream.of(names).map(name -> name.strip().replace("\"", "")).toList();
  }

  @Override
  public Call read(RequestKeys keys) {
    ObjectNode body = keys.requireWritten().body();
    String query = body.path("query").asText();
    if (Template.spellsOutValue(query)) {
      throw keys.mistake(
          "a parameter would change the text of the query. Write ? there, and list it under the body's 'params'");
    }
    if (body.path("columnar").asBoolean()) {
      throw keys.mistake("a query with 'columnar' cannot be checked");
    }
    List<String> named = indicesIn(query);
    if (named.isEmpty() && !(Template.isPlaceholder(query) && keys.get("index").isPresent())) {
      throw keys.mistake("the 'query' must start with FROM and its indices");
    }
    return keys.indexCall(this, keys.indices(named), keys.options(pasted -> {}), body);
  }

  @Override
  JsonNode withIndexNames(JsonNode body, UnaryOperator<String> rename) {
    Matcher joins = JOINED.matcher(body.path("query").asText());
    String renamed =
        joins.replaceAll(
            join -> Matcher.quoteReplacement(join.group(1) + rename.apply(join.group(2))));
    return withQuery(body, renamed);
  }

  @Override
  public HttpCall encode(Call call) {
    return HttpCall.post("/" + endpoint() + call.query(), sent(call));
  }

  @Override
  String bodyText(Call call) {
    return sent(call).toPrettyString();
  }

  private static JsonNode sent(Call call) {
    String query = call.body().path("query").asText();
    Matcher from = FROM.matcher(query);
    String names =
        call.indices().stream()
            .map(name -> name.matches("[\\w*.:-]+") ? name : TextNode.valueOf(name).toString())
            .collect(Collectors.joining(", "));
    return from.find()
        ? withQuery(
            call.body(), query.substring(0, from.start(1)) + names + query.substring(from.end(1)))
        : call.body();
  }

  private static JsonNode withQuery(JsonNode body, String query) {
    return body.<ObjectNode>deepCopy().put("query", query);
  }

  @Override
  public String kind() {
    return "POST /" + endpoint();
  }

  @Override
  public Optional<Problem> failure(byte[] reply) {
    return Completeness.failureWithoutShards(reply);
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    return new EsqlAnswer(call.body(), replies.to(call));
  }
}
