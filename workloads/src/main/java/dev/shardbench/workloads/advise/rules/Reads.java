package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.workloads.operation.Call;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Whatever a request may read. It errs towards too much, since it takes any word of the body for a
 * field's name.
 */
record Reads(Set<String> words, Set<String> patterns) {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}_.@-]+");
  private static final Pattern NAMES_FIELDS =
      Pattern.compile("fields?|default_field|docvalue_fields|stored_fields");
  private static final Pattern SEARCHES_ALL_BY_DEFAULT =
      Pattern.compile("query_string|simple_query_string|multi_match|more_like_this");

  /** By request, of those that read any of these indices. */
  static Map<String, Reads> of(Setup setup, Collection<String> indices) {
    Map<String, Reads> all = new LinkedHashMap<>();
    setup
        .requests()
        .forEach(
            (request, asked) -> {
              Call call = asked.call();
              if (call.indices().isEmpty()
                  || !Collections.disjoint(setup.indicesOf(request), indices)) {
                Reads reads = new Reads(new HashSet<>(), new HashSet<>());
                asked.bodies().stream()
                    .flatMap(
                        body ->
                            asked.filled() ? Stream.of(body) : setup.facts().values(body).stream())
                    .forEach(body -> reads.add("", body, false));
                call.options()
                    .values()
                    .forEach(option -> reads.add("", TextNode.valueOf(option), true));
                if (!call.operation().endpoint().matches("_m?search|_count|_doc.*|_mget")
                    || call.options().containsKey("q")) {
                  reads.patterns.add("*");
                }
                all.put(request, reads);
              }
            });
    return all;
  }

  /** What an index's own sort, routing, filtered aliases, field aliases and scripts read. */
  static Reads ofDefinition(Setup setup, Setup.Index index) {
    Reads reads = new Reads(new HashSet<>(setup.routeBy().values()), new HashSet<>());
    Stream.of(
            index.options().settings().values(),
            index.options().aliases().values(),
            index.mapping().findValues("path"),
            index.mapping().findValues("script"))
        .flatMap(Collection::stream)
        .forEach(part -> reads.add("", part, false));
    return reads;
  }

  private void add(String key, JsonNode node, boolean inNames) {
    boolean names = inNames || NAMES_FIELDS.matcher(key).matches();
    boolean hidden = key.equals("wrapper") || (key.endsWith("script") && node.has("id"));
    boolean everyField =
        SEARCHES_ALL_BY_DEFAULT.matcher(key).matches()
            && (!(node.has("fields") || node.has("default_field"))
                || node.path("query").asText().contains("*:"));
    if (hidden || everyField) {
      patterns.add("*");
    }
    if (node.isTextual()) {
      addText(node.asText(), names);
    }
    node.forEachEntry(
        (inner, value) -> {
          addText(inner, names);
          add(inner, value, names);
        });
    if (node.isArray()) {
      node.forEach(item -> add("", item, names));
    }
  }

  private void addText(String text, boolean isName) {
    words.add(text);
    // In a query string, a minus in front excludes.
    BETWEEN_WORDS
        .splitAsStream(text)
        .forEach(word -> words.add(word.startsWith("-") ? word.substring(1) : word));
    if (isName && text.contains("*")) {
      patterns.add(text.replaceFirst("\\^[\\d.]+$", ""));
    }
  }

  boolean byPattern(String field) {
    return patterns.stream().anyMatch(pattern -> new NamePattern(pattern).matches(field));
  }

  /** Itself, through an object that holds it, or through a pattern. */
  boolean includes(Field field) {
    return words.contains(field.name())
        || field.objects().anyMatch(object -> words.contains(object.name()))
        || byPattern(field.name());
  }

  boolean hasAny(String... others) {
    return Stream.of(others).anyMatch(words::contains);
  }
}
