package dev.shardbench.workloads.draft;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.workloads.search.SearchBody;
import dev.shardbench.workloads.targets.PastedDefinition;
import dev.shardbench.workloads.targets.elasticsearch.IndexExport;
import dev.shardbench.workloads.targets.elasticsearch.LookUp;
import dev.shardbench.workloads.targets.elasticsearch.RareValues;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects the ids and the exact values that calls ask for, and chooses those that a sample would
 * miss.
 */
final class LookUps {
  private static final String ID = "_id";
  private static final int MAX_VALUES = 20_000;

  /** A value that a sample is expected to hold this often is missed once in twenty times. */
  private static final int SURE_COUNT = 3;

  /** The bounds on the documents of a rare value. */
  private static final long MIN_RARE = 10;

  private static final long MAX_RARE = 400;

  /** Every measured size has these documents, so they must be few beside the sample. */
  private static final double MAX_SHARE = 0.25;

  private static final long MIN_ROOM = 2000;

  /** The types on which a match is a look-up. */
  private static final Pattern EXACT_TYPE =
      Pattern.compile("keyword|wildcard|long|unsigned_long|integer|ip");

  /** The notes hold no value. */
  record Chosen(List<LookUp> lookUps, List<String> notes) {}

  /** {@code analysed} if it is a look-up only in a field of an exact type. */
  private record Asked(LookUp lookUp, boolean analysed) {}

  private final Set<Asked> asked = new LinkedHashSet<>();

  /** {@code id} is that of a get. */
  void add(String endpoint, @Nullable String id, JsonNode body) {
    if (id != null) {
      addValues("", ID, TextNode.valueOf(id), false);
    } else if (endpoint.equals("_mget")) {
      addValues("", ID, body.path("ids"), false);
      body.path("docs").forEach(document -> addValues("", ID, document.path(ID), false));
    } else {
      Stream.of("query", "post_filter", "filter", "knn", "retriever")
          .forEach(key -> addQuery("", body.path(key)));
    }
  }

  private void addQuery(String nested, JsonNode query) {
    if (query.isArray()) {
      query.forEach(each -> addQuery(nested, each));
    }
    query.forEachEntry(
        (type, clause) -> {
          switch (type) {
            case "must_not" -> {}
            case "ids" -> addValues(nested, ID, clause.path("values"), false);
            case "nested" -> addQuery(clause.path("path").asText(), clause.path("query"));
            case "terms" ->
                clause.forEachEntry(
                    (field, values) ->
                        addValues(
                            nested,
                            field,
                            values.isArray() ? values : MissingNode.getInstance(),
                            false));
            case "term", "match", "match_phrase" ->
                clause.forEachEntry(
                    (field, value) -> {
                      boolean analysed = !type.equals("term");
                      addValues(
                          nested,
                          field,
                          value.isObject() ? value.path(analysed ? "query" : "value") : value,
                          analysed);
                    });
            default -> addQuery(nested, clause);
          }
        });
  }

  private void addValues(String nested, String field, JsonNode values, boolean analysed) {
    for (JsonNode value : SearchBody.oneOrMany(values)) {
      if (value.isValueNode()
          && !value.isNull()
          && !value.asText().isEmpty()
          && !value.asText().contains("{{")) {
        asked.add(
            new Asked(
                new LookUp(
                    nested, field, field.equals(ID) ? TextNode.valueOf(value.asText()) : value),
                analysed));
      }
    }
  }

  /** The rarest first, as far as there is room beside a sample of this size. */
  Chosen choose(
      IndexExport export, Collection<PastedDefinition> definitions, long sample, long documents) {
    MappingView mapping =
        MappingView.of(
            requireNonNullElse(
                definitions.iterator().next().mappings(), MissingNode.getInstance()));
    List<LookUp> all =
        asked.stream()
            .filter(each -> isIndexed(each, mapping))
            .map(Asked::lookUp)
            .distinct()
            .toList();
    long limit = Math.max(MIN_RARE, Math.min(MAX_RARE, SURE_COUNT * documents / sample));
    RareValues rare = export.rare(all.subList(0, Math.min(all.size(), MAX_VALUES)), limit);
    List<LookUp> chosen = new ArrayList<>();
    long room = Math.max(MIN_ROOM, Math.round(MAX_SHARE * sample));
    int leftOut = 0;
    for (Map.Entry<LookUp, Long> each :
        rare.documents().entrySet().stream()
            .filter(each -> each.getValue() > 0)
            .sorted(Map.Entry.comparingByValue())
            .toList()) {
      room -= each.getValue();
      if (room >= 0) {
        chosen.add(each.getKey());
      } else {
        leftOut++;
      }
    }
    List<String> notes = new ArrayList<>();
    if (all.size() > MAX_VALUES) {
      notes.add(
          String.format(
              Locale.ROOT,
              "Only the first %,d of the %,d values that the searches ask for were looked up.",
              MAX_VALUES,
              all.size()));
    }
    if (leftOut > 0) {
      notes.add(
          "The sample has no room for the documents of "
              + Production.count(leftOut, "rare value")
              + ", whose look-ups may find nothing: raise --sample.");
    }
    rare.refused()
        .forEach(
            field ->
                notes.add(
                    "The cluster refuses to look up the values of '"
                        + field
                        + "', so the sample may lack their documents."));
    return new Chosen(chosen, notes);
  }

  /** Looking a value up in any other field would read every document. */
  private static boolean isIndexed(Asked asked, MappingView mapping) {
    String name = asked.lookUp().field();
    return mapping
        .field(name)
        .map(
            field ->
                !field.runtime()
                    && field.definition().path("index").asBoolean(true)
                    && (!asked.analysed() || EXACT_TYPE.matcher(field.type()).matches()))
        .orElse(name.matches("_id|_routing") || (!asked.analysed() && name.contains(".")));
  }
}
