package dev.shardbench.workloads.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.cluster.Urls;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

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

    public Search withBody(JsonNode other) {
      return new Search(indices, options, other, timeoutMillis);
    }

    /** The indices that it searches, and those that its joins read. */
    public Set<String> allIndices() {
      Set<String> names = new HashSet<>(indices);
      body.findValues("join").forEach(join -> addJoined(join, names));
      return names;
    }

    private static void addJoined(JsonNode join, Set<String> names) {
      join.path("indices").forEach(name -> names.add(name.asText()));
      join.findValues("join").forEach(inner -> addJoined(inner, names));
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
  }

  /** A cross-source query. */
  record Select(JsonNode query, long timeoutMillis) implements Call {
    @Override
    public Select fill(Function<String, JsonNode> values) {
      return new Select(Template.fill(query, values), timeoutMillis);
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
