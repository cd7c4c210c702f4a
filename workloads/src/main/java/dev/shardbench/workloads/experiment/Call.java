package dev.shardbench.workloads.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.http.Urls;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one variant is sent. It travels to workers as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
  @JsonSubTypes.Type(Call.Search.class),
  @JsonSubTypes.Type(Call.Sql.class),
  @JsonSubTypes.Type(Call.Select.class)
})
public sealed interface Call {
  long timeoutMillis();

  /** This call with a value in place of each parameter. */
  Call fill(Function<String, JsonNode> values);

  /** The search body or cross-source query; for SQL, its text. */
  JsonNode body();

  Call withBody(JsonNode other);

  /** The call as a user would write it. */
  String text();

  /**
   * A search.
   *
   * @param options the URL's parameters, {@code routing} among them
   */
  record Search(
      List<String> indices, Map<String, String> options, JsonNode body, long timeoutMillis)
      implements Call {
    public static final String ROUTING = "routing";

    @Override
    public Search fill(Function<String, JsonNode> values) {
      Map<String, String> filled = new TreeMap<>(options);
      filled.replaceAll((key, value) -> Template.fillText(value, values));
      return new Search(indices, filled, Template.fill(body, values), timeoutMillis);
    }

    @Override
    public Search withBody(JsonNode other) {
      return new Search(indices, options, other, timeoutMillis);
    }

    /** The indices that it searches, and those that its body names. */
    public Set<String> allIndices() {
      Set<String> names = new LinkedHashSet<>(indices);
      names.addAll(IndexReferences.all(body));
      return names;
    }

    /** What it searches and what each join reads, each with its exclusions, joined by commas. */
    public List<String> indexExpressions() {
      return Stream.concat(
              Stream.of(String.join(",", indices)), IndexReferences.ofJoins(body).stream())
          .toList();
    }

    public byte[] bodyBytes() {
      return body.toString().getBytes(UTF_8);
    }

    /** The URL's path and query. */
    public String path() {
      StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
      options.forEach((key, value) -> query.add(Urls.encoded(key) + "=" + Urls.encoded(value)));
      String names = indices.stream().map(Urls::encoded).collect(Collectors.joining(","));
      return "/" + names + "/_search" + query;
    }

    @Override
    public String text() {
      StringJoiner text = new StringJoiner("\n").add("index: " + String.join(", ", indices));
      options.forEach((key, value) -> text.add(key + ": " + value));
      return text.add(body.toPrettyString()).toString();
    }
  }

  /** A statement, with the values for its {@code ?} marks. */
  record Sql(String text, List<JsonNode> values, long timeoutMillis) implements Call {
    @Override
    public Sql fill(Function<String, JsonNode> parameters) {
      List<JsonNode> bound = new ArrayList<>();
      return new Sql(Template.bind(text, parameters, bound), bound, timeoutMillis);
    }

    @Override
    public JsonNode body() {
      return TextNode.valueOf(text);
    }

    @Override
    public Sql withBody(JsonNode other) {
      return new Sql(other.asText(), values, timeoutMillis);
    }
  }

  /** A cross-source query. */
  record Select(JsonNode query, long timeoutMillis) implements Call {
    @Override
    public Select fill(Function<String, JsonNode> values) {
      return new Select(Template.fill(query, values), timeoutMillis);
    }

    @Override
    public JsonNode body() {
      return query;
    }

    @Override
    public Select withBody(JsonNode other) {
      return new Select(other, timeoutMillis);
    }

    public byte[] queryBytes() {
      return query.toString().getBytes(UTF_8);
    }

    @Override
    public String text() {
      return query.toPrettyString();
    }
  }
}
