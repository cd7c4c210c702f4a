package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.workloads.http.Urls;
import dev.shardbench.workloads.search.SearchBody;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

  /** With this routing, or with none. */
  public Call withRouting(@Nullable String routing) {
    Map<String, String> others = new TreeMap<>(options);
    others.compute(ROUTING, (key, old) -> routing);
    return withOptions(others);
  }

  Call withOptions(Map<String, String> others) {
    return new Call(operation, indices, others, body, timeoutMillis);
  }

  public boolean holdsJoin() {
    return !new SearchBody(body).joins().isEmpty();
  }

  /** Whether it reads this index, itself or through its body. */
  public boolean reads(String index) {
    return indexNames().stream().anyMatch(pattern -> new NamePattern(pattern).matches(index));
  }

  /** The names and patterns of its indices, and of those in its body. */
  public Set<String> indexNames() {
    Set<String> names = new HashSet<>();
    if (!indices.isEmpty()) {
      Call unused =
          withIndexNames(
              name -> {
                names.add(name);
                return name;
              });
    }
    return names;
  }

  /** With other names for its indices, and for those in its body. */
  public Call withIndexNames(UnaryOperator<String> rename) {
    List<String> renamed = indices.stream().map(rename).toList();
    return new Call(
        operation, renamed, options, operation.withIndexNames(body, rename), timeoutMillis);
  }

  /** The same indices and parameters under another operation. */
  Call as(Operation other, JsonNode otherBody) {
    return new Call(other, indices, options, otherBody, timeoutMillis);
  }

  /** What it searches and what each join reads, each with its exclusions, joined by commas. */
  public Stream<String> indexExpressions() {
    return Stream.concat(
            Stream.of(indices), new SearchBody(body).allJoins().map(SearchBody.Join::indices))
        .map(names -> String.join(",", names));
  }

  /** The URL's path and query. */
  public String path() {
    return Urls.indexPath(indices) + "/" + operation.endpoint() + query();
  }

  String query() {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    options.forEach((key, value) -> query.add(Urls.encoded(key) + "=" + Urls.encoded(value)));
    return query.toString();
  }

  public String text() {
    return operation.text(this);
  }
}
