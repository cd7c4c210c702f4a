package dev.shardbench.workloads.answers;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Replay;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.datasets.mapping.MappingView.Field;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.datasets.read.RecordLimits;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.workloads.search.SearchBody;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Tells why a search would find nothing in a field of some data. */
public final class MissingFields {
  private final MappingView mapping;
  private final MappedFields mapped;
  private final JsonNode source;

  /** The dotted name of every value in the documents. */
  private final NavigableSet<String> paths = new TreeSet<>();

  /** Reads all documents. */
  public MissingFields(Dataset data) {
    mapping = MappingView.of(data.mapping());
    mapped = new MappedFields(List.of(data.mapping()));
    source = data.mapping().path("_source");
    try (Replay replay = data.replay()) {
      for (Document document = replay.next(); document != null; document = replay.next()) {
        try (JsonParser parser = RecordLimits.JSON.createParser(document.source())) {
          parser.nextToken();
          addPaths(parser, "");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void addPaths(JsonParser parser, String path) throws IOException {
    if (parser.isExpectedStartObjectToken()) {
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        addPaths(parser, path.isEmpty() ? key : path + "." + key);
      }
    } else if (parser.isExpectedStartArrayToken()) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        addPaths(parser, path);
      }
    } else if (parser.currentToken() != JsonToken.VALUE_NULL) {
      paths.add(path);
    }
  }

  /** The cause for each field of this name or pattern that is missing. */
  public Map<String, String> causes(String name) {
    if (!name.contains("*")) {
      return cause(name).map(cause -> Map.of(name, cause)).orElse(Map.of());
    }
    // A pattern is expected to match some fields that are rare.
    List<String> matching = mapped.names().stream().filter(new NamePattern(name)::matches).toList();
    if (matching.stream().allMatch(field -> cause(field).isPresent())) {
      return Map.of(name, "no field that it matches has a value");
    }
    Map<String, String> causes = new TreeMap<>();
    for (String field : matching) {
      leftOut(sourcesOf(field))
          .filter(any -> cause(field).isPresent())
          .ifPresent(cause -> causes.put(field, cause));
    }
    return causes;
  }

  private Optional<String> cause(String name) {
    if (!mapped.has(name)) {
      return Optional.of(
          "it is not in the mapping" + (hasValue(name) ? ", though documents have it" : ""));
    }
    List<String> sources = sourcesOf(name);
    JsonNode definition = definitionOf(name);
    String type = definition.path("type").asText();
    if (definition.has("script")
        || type.equals("constant_keyword")
        || sources.stream().anyMatch(this::hasValue)) {
      return Optional.empty();
    }
    String vectors =
        type.matches("(dense|sparse)_vector")
            ? ". From 9.2, an export has vectors only if its search sent _source: {exclude_vectors: false}"
            : "";
    return leftOut(sources).or(() -> Optional.of("no document in it has a value" + vectors));
  }

  private JsonNode definitionOf(String name) {
    return mapping.field(name).map(Field::definition).orElse(MissingNode.getInstance());
  }

  /** Where a document holds the field's values, and those that are copied to it. */
  private List<String> sourcesOf(String name) {
    JsonNode definition = definitionOf(name);
    String target =
        definition.path("type").asText().equals("alias") ? definition.path("path").asText() : name;
    String own = mapping.field(target).map(field -> field.owner().name()).orElse(target);
    Stream<String> copied =
        mapping.fields().stream()
            .filter(field -> texts(field.definition().path("copy_to")).contains(own))
            .map(Field::name);
    return Stream.concat(Stream.of(own), copied).toList();
  }

  private boolean hasValue(String path) {
    return paths.contains(path)
        || requireNonNullElse(paths.ceiling(path + "."), "").startsWith(path + ".");
  }

  private Optional<String> leftOut(List<String> sources) {
    String effect = ", so no copy of the documents has it";
    if (sources.stream().anyMatch(path -> isListed(path, "excludes"))) {
      return Optional.of("the mapping's _source.excludes leaves it out" + effect);
    }
    return texts(source.path("includes")).isEmpty()
            || sources.stream().anyMatch(path -> isListed(path, "includes"))
        ? Optional.empty()
        : Optional.of("the mapping's _source.includes does not list it" + effect);
  }

  /** A pattern that names an object takes its fields too. */
  private boolean isListed(String path, String list) {
    return texts(source.path(list)).stream()
        .flatMap(pattern -> Stream.of(pattern, pattern + ".*"))
        .anyMatch(pattern -> new NamePattern(pattern).matches(path));
  }

  private static List<String> texts(JsonNode setting) {
    return SearchBody.oneOrMany(setting).stream().map(JsonNode::asText).toList();
  }
}
