package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.workloads.http.Urls;
import dev.shardbench.workloads.search.SearchBody;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one variant is sent.
 *
 * @param indices none unless the body is in the search language
 * @param options the URL's parameters, {@code routing} among them
 */
public record Call(
    Operation operation,
    List<String> indices,
    Map<String, String> options,
    JsonNode body,
    long timeoutMillis) {
  public static final String ROUTING = "routing";

  public Call fill(Function<String, JsonNode> values) {
    return operation.fill(this, values);
  }

  public Call withBody(JsonNode other) {
    return new Call(operation, indices, options, other, timeoutMillis);
  }

  public boolean holdsJoin() {
    return !new SearchBody(body).joins().isEmpty();
  }

  /** Whether it reads this index, itself or through its body. */
  public boolean reads(String index) {
    return !indices.isEmpty()
        && Stream.concat(indices.stream(), new SearchBody(body).indexNames().stream())
            .anyMatch(pattern -> new NamePattern(pattern).matches(index));
  }

  /** What it searches and what each join reads, each with its exclusions, joined by commas. */
  public Stream<String> indexExpressions() {
    return Stream.concat(
            Stream.of(indices), new SearchBody(body).allJoins().map(SearchBody.Join::indices))
        .map(names -> String.join(",", names));
  }

  /** The URL's path and query. */
  public String path() {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    options.forEach((key, value) -> query.add(Urls.encoded(key) + "=" + Urls.encoded(value)));
    return indices.stream()
        .map(Urls::encoded)
        .collect(Collectors.joining(",", "/", "/" + operation.endpoint() + query));
  }

  public String text() {
    return operation.text(this);
  }
}
