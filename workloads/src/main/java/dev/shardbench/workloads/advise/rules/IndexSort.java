package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * In a sorted index, a search in that order can stop early, and the documents of one value lie
 * together.
 */
final class IndexSort extends Rule {
  private record Order(String field, String direction) {}

  IndexSort() {
    super(
        "index-sort",
        Kind.SETTINGS,
        "The same documents match. Only hits that tie may come in another order.",
        "");
  }

  @Override
  public List<Change> propose(Setup setup) {
    Map<Order, Set<String>> wanted = new LinkedHashMap<>();
    setup
        .searches()
        .forEach(
            search ->
                orders(search)
                    .forEach(
                        order ->
                            wanted
                                .computeIfAbsent(order, any -> new LinkedHashSet<>())
                                .add(search.request())));
    Terms terms =
        Terms.NONE
            .onlyIf(
                setup.indices().values().stream()
                    .flatMap(index -> setup.facts().fields(index.mapping()).values().stream())
                    .noneMatch(field -> field.type().equals("nested")),
                "the index has nested fields")
            .onlyIf(
                setup.indices().values().stream()
                    .allMatch(index -> index.setting("mode").matches("|standard")),
                "the index mode has an order of its own")
            .onlyIf(
                Reads.of(setup, setup.indices().keySet()).values().stream()
                    .noneMatch(reads -> reads.hasAny("terminate_after", "_doc", "_shard_doc")),
                "a request depends on the order of the documents");
    List<Change> changes = new ArrayList<>();
    wanted.forEach(
        (order, requests) -> {
          UnaryOperator<Setup> edit =
              other -> other.withIndices(index -> sort(other, index, order));
          if (!edit.apply(setup).indices().equals(setup.indices())) {
            String text =
                "Sort the index by "
                    + order.field()
                    + (order.direction().equals("desc") ? ", descending" : "");
            changes.add(new Change(about(), "", text, requests, edit, terms));
          }
        });
    return changes;
  }

  /** That of its hits, and one for each field that it filters on. */
  private static Stream<Order> orders(Search search) {
    Stream<Order> ofHits =
        SearchBody.oneOrMany(search.body().path("sort")).stream()
            .limit(search.returnsHits() ? 1 : 0)
            .map(
                sort -> {
                  String field = sort.isEmpty() ? sort.asText() : sort.fieldNames().next();
                  return new Order(
                      field,
                      sort.path(field)
                              .path("order")
                              .asText(sort.path(field).asText())
                              .equalsIgnoreCase("desc")
                          ? "desc"
                          : "asc");
                });
    return Stream.concat(ofHits, search.filteredFields().map(field -> new Order(field, "asc")))
        .filter(order -> search.field(order.field()).filter(IndexSort::isSortable).isPresent());
  }

  private static boolean isSortable(Field field) {
    return field.type().matches(Fields.EXACT) && Fields.has(field, "doc_values");
  }

  private static Setup.Index sort(Setup setup, Setup.Index index, Order order) {
    Field field = setup.facts().fields(index.mapping()).get(order.field());
    Function<String, String> first =
        key ->
            SearchBody.oneOrMany(
                    index.options().settings().getOrDefault(key, MissingNode.getInstance()))
                .stream()
                .findFirst()
                .map(JsonNode::asText)
                .orElse("asc");
    if (field == null
        || !isSortable(field)
        || order.equals(new Order(first.apply("sort.field"), first.apply("sort.order")))) {
      return index;
    }
    return index.withSettings(
        settings -> {
          settings.keySet().removeIf(key -> key.startsWith("sort."));
          settings.put("sort.field", TextNode.valueOf(order.field()));
          settings.put("sort.order", TextNode.valueOf(order.direction()));
        });
  }
}
