package dev.shardbench.workloads.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.AnswerList;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.config.ConfigNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Several searches or templates in one call. Its body is a list of headers and bodies in turn, and
 * each header names its indices.
 */
final class MultiSearchOperation extends Operation {
  static final Operation SEARCHES = new MultiSearchOperation("_msearch", SearchOperation.INSTANCE);
  static final Operation TEMPLATES =
      new MultiSearchOperation("_msearch/template", TemplateOperation.INSTANCE);

  private final Operation single;

  private MultiSearchOperation(String endpoint, Operation single) {
    super(endpoint, SERVER_KEYS);
    this.single = single;
  }

  @Override
  public Call read(RequestKeys keys) {
    List<ConfigNode> lines =
        keys.requireWritten().bodies().stream().flatMap(each -> each.items().stream()).toList();
    if (lines.isEmpty() || lines.size() % 2 != 0) {
      String rule = endpoint() + " takes a header and a body for each search";
      throw keys.mistake(rule + ", and has " + lines.size() + " values");
    }
    Map<String, String> options = keys.options(pasted -> {});
    ArrayNode body = JsonNodeFactory.instance.arrayNode();
    Set<String> all = new LinkedHashSet<>();
    for (int i = 0; i < lines.size(); i += 2) {
      ConfigNode written = lines.get(i);
      List<String> named = new ArrayList<>();
      written.get("index").texts().forEach(names -> named.addAll(List.of(names.split(",", -1))));
      List<String> indices = keys.indices(named);
      all.addAll(indices);
      ObjectNode header = written.object().deepCopy().put("index", String.join(",", indices));
      for (String key : List.of(Call.ROUTING, "preference")) {
        if (keys.get(key).isPresent() && header.has(key)) {
          keys.notes().accept("its '" + key + "' replaces the pasted one");
        }
        if (options.containsKey(key) && (keys.get(key).isPresent() || !header.has(key))) {
          header.put(key, options.get(key));
        }
      }
      body.add(header).add(lines.get(i + 1).object());
    }
    options.keySet().removeAll(List.of(Call.ROUTING, "preference"));
    return keys.indexCall(this, List.copyOf(all), options, body);
  }

  @Override
  JsonNode fillBody(JsonNode body, Function<String, JsonNode> values) {
    return changed(
        body, header -> Template.fill(header, values), search -> single.fillBody(search, values));
  }

  @Override
  JsonNode withIndexNames(JsonNode body, UnaryOperator<String> rename) {
    return changed(
        body,
        header ->
            header.put(
                "index", indices(header).stream().map(rename).collect(Collectors.joining(","))),
        search -> single.withIndexNames(search, rename));
  }

  @Override
  public Optional<Call> withoutRequestCache(Call call) {
    Function<ObjectNode, JsonNode> uncached =
        header -> header.has("request_cache") ? header : header.put("request_cache", false);
    return Optional.of(call.withBody(changed(call.body(), uncached, search -> search)));
  }

  private static JsonNode changed(
      JsonNode body, Function<ObjectNode, JsonNode> header, UnaryOperator<JsonNode> search) {
    ArrayNode lines = JsonNodeFactory.instance.arrayNode();
    for (int i = 0; i < body.size(); i += 2) {
      lines.add(header.apply(body.get(i).deepCopy())).add(search.apply(body.get(i + 1)));
    }
    return lines;
  }

  private static List<String> indices(JsonNode header) {
    return List.of(header.path("index").asText().split(",", -1));
  }

  @Override
  public List<Call> searches(Call call) {
    return parts(call).stream().flatMap(part -> single.searches(part).stream()).toList();
  }

  /** Each as a call of its own. */
  private List<Call> parts(Call call) {
    List<Call> parts = new ArrayList<>();
    for (int i = 0; i < call.body().size(); i += 2) {
      JsonNode header = call.body().get(i);
      Map<String, String> options = new TreeMap<>(call.options());
      header.forEachEntry((key, value) -> options.put(key, Template.spell(value)));
      options.keySet().removeAll(List.of("index", "max_concurrent_searches"));
      parts.add(
          new Call(single, indices(header), options, call.body().get(i + 1), call.timeoutMillis()));
    }
    return parts;
  }

  @Override
  public HttpCall encode(Call call) {
    return new HttpCall("POST", "/" + endpoint() + call.query(), bodyText(call).getBytes(UTF_8));
  }

  @Override
  String bodyText(Call call) {
    return call.body().valueStream().map(line -> line + "\n").collect(Collectors.joining());
  }

  @Override
  public String kind() {
    return "POST /" + endpoint();
  }

  @Override
  public Optional<Problem> failure(byte[] reply) {
    return Completeness.failureOfSearches(reply);
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    JsonNode responses = replies.to(call).path("responses");
    List<Answer> answers = new ArrayList<>();
    for (Call part : parts(call)) {
      JsonNode response = responses.path(answers.size());
      answers.add(
          single.equals(SearchOperation.INSTANCE)
              ? SearchOperation.answer(part, response, replies)
              : TemplateOperation.answer(part, response, replies));
    }
    return new AnswerList(call.body(), "responses", answers);
  }

  @Override
  public List<String> followUps(boolean ownData, int values) {
    return single.followUps(ownData, values).stream()
        .filter(line -> !line.contains("with profile"))
        .map(
            line ->
                line.startsWith("as ") ? line : "as POST /INDEX/_search, for each search, " + line)
        .toList();
  }
}
