package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.search.SearchBody;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares two lists of hits: their totals, their order and their content. */
final class HitComparison implements PageComparison.Rules {
  /** These tell where and how a hit was found, or have a rule of their own. */
  static final Set<String> NOT_CONTENT =
      Set.of(
          "_index",
          "_type",
          "_routing",
          "_shard",
          "_node",
          "_seq_no",
          "_primary_term",
          "_score",
          "_rank",
          "_explanation",
          "sort");

  private final HitList baseline;
  private final HitList variant;
  private final MappedFields fields;
  private final Reordering allowed;
  private final ProjectedValues projected;
  private final List<String> baselineKeys;
  private final List<String> variantKeys;
  private final boolean idsIdentify;

  HitComparison(HitList baseline, HitList variant, MappedFields fields, Reordering allowed) {
    this.baseline = baseline;
    this.variant = variant;
    this.fields = fields;
    this.allowed = allowed;
    projected = new ProjectedValues(baseline.request(), variant.request(), fields);
    baselineKeys = baseline.sortKeys();
    variantKeys = variant.sortKeys();
    idsIdentify = baseline.idsIdentify() && variant.idsIdentify();
  }

  void compare(Place place, Findings findings) {
    compareTotals(place.plus(".total"), findings);
    compareHits(place.plus(".hits"), findings);
  }

  void compareTotals(Place place, Findings findings) {
    JsonNode left = HitList.total(baseline.hits());
    JsonNode right = HitList.total(variant.hits());
    boolean sameRelation =
        HitList.hasExactTotal(baseline.hits()) == HitList.hasExactTotal(variant.hits());
    if (sameRelation
        || (left.equals(right) && (baseline.totalIsAtLimit() || variant.totalIsAtLimit()))) {
      findings.compare(place, left, right, Tolerance.exact());
    } else {
      findings.differ(place, describeTotal(baseline.hits()), describeTotal(variant.hits()));
    }
  }

  private static String describeTotal(JsonNode hits) {
    JsonNode total = HitList.total(hits);
    return (total.isNumber() && !HitList.hasExactTotal(hits) ? "at least " : "")
        + Findings.show(total);
  }

  void compareHits(Place place, Findings findings) {
    Page left = baseline.page();
    Page right = variant.page();
    new PageComparison(place, left, right, this).compare(findings);
    if (itemsRepresentGroups() && reordering() == Reordering.NONE && !findings.hasDifferences()) {
      // Any of a group's tied hits may stand for it, but a group outside a cut tie must be there.
      Place at = place.plus(", the groups");
      findings.compare(at, groups(left, baseline), groups(right, variant), Tolerance.exact());
    }
  }

  private static JsonNode groups(Page page, HitList list) {
    return TextNode.valueOf(
        page.items().stream()
            .filter(hit -> page.cutEnds().stream().noneMatch(hit::tiesWith))
            .map(hit -> hit.value().path("fields").path(list.collapsedBy()).path(0).asText())
            .sorted()
            .collect(Collectors.joining(", ")));
  }

  @Override
  public boolean namesIdentify() {
    return idsIdentify;
  }

  @Override
  public Reordering reordering() {
    boolean scored = baselineKeys.contains(HitList.SCORE) || variantKeys.contains(HitList.SCORE);
    return allowed == Reordering.BY_SCORE && !scored ? Reordering.NONE : allowed;
  }

  @Override
  public boolean itemsRepresentGroups() {
    return !baseline.collapsedBy().isEmpty() && !variant.collapsedBy().isEmpty();
  }

  @Override
  public void compareOrder(Place place, Page.Item left, Page.Item right, Findings findings) {
    boolean shown = left.value().has("sort") || right.value().has("sort");
    if (shown && sortFields(baselineKeys).size() != sortFields(variantKeys).size()) {
      findings.differ(place.plus(".sort"), describeSort(baselineKeys), describeSort(variantKeys));
    } else {
      int beforeScore =
          (int) Math.min(countBeforeScore(baselineKeys), countBeforeScore(variantKeys));
      compareSortValues(place, left, right, beforeScore, findings);
    }
  }

  private static List<String> sortFields(List<String> keys) {
    return keys.stream().filter(key -> !key.equals(HitList.SCORE)).toList();
  }

  private static long countBeforeScore(List<String> keys) {
    return keys.stream().takeWhile(key -> !key.equals(HitList.SCORE)).count();
  }

  private static String describeSort(List<String> keys) {
    return "by " + (keys.isEmpty() ? "nothing" : String.join(", ", keys));
  }

  private void compareSortValues(
      Place place, Page.Item left, Page.Item right, int keys, Findings findings) {
    for (int i = 0; i < keys; i++) {
      String key = baselineKeys.get(i);
      if (!key.equals(HitList.SCORE)) {
        Place at = place.plus(".sort." + key);
        findings.compare(at, left.order().get(i), right.order().get(i), fields.valueTolerance(key));
      }
    }
  }

  @Override
  public void compareItems(Place place, Page.Item left, Page.Item right, Findings findings) {
    if (baselineKeys.equals(variantKeys) && allowed != Reordering.ANY) {
      compareSortValues(place, left, right, baselineKeys.size(), findings);
    }
    for (String name : Findings.names(left.value(), right.value())) {
      Place at = place.plus("." + name);
      JsonNode first = left.value().path(name);
      JsonNode second = right.value().path(name);
      // The server reads "fields" from the source too.
      String path = name.equals("_source") ? nestedPath(left.value()) : "";
      if (name.matches("_source|fields")
          && fields.synthetic().explains(path, first, second, findings)) {
        continue;
      }
      switch (name) {
        case "fields" -> projected.compare(at, first, second, findings);
        case "inner_hits" -> {
          if (isWhole(left) && isWhole(right)) {
            compareInnerHits(at, first, second, findings);
          } else {
            findings.skip(
                "The inner hits of groups that only one variant returned were not compared.");
          }
        }
        case "matched_queries", "_ignored" ->
            findings.compare(at, sorted(first), sorted(second), Tolerance.exact());
        default -> {
          if (!NOT_CONTENT.contains(name)) {
            findings.compare(at, first, second, fields.loosened(Tolerance.exact()));
          }
        }
      }
    }
  }

  private static String nestedPath(JsonNode hit) {
    return String.join(".", hit.path("_nested").findValuesAsText("field"));
  }

  /** A look-up narrows a collapsed hit's inner hits too. */
  @SuppressWarnings("ReferenceEquality") // It asks which response holds this very node.
  private boolean isWhole(Page.Item hit) {
    return !itemsRepresentGroups()
        || Stream.of(baseline, variant)
            .flatMap(list -> list.hits().path("hits").valueStream())
            .anyMatch(each -> each == hit.value());
  }

  private void compareInnerHits(Place place, JsonNode first, JsonNode second, Findings findings) {
    for (String name : Findings.names(first, second)) {
      Place at = place.plus("." + name);
      if (first.has(name) && second.has(name)) {
        HitList left = innerHits(baseline, name, first);
        HitList right = innerHits(variant, name, second);
        new HitComparison(left, right, fields, allowed).compare(at, findings);
      } else {
        findings.differ(at, first.path(name), second.path(name));
      }
    }
  }

  private static HitList innerHits(HitList outer, String name, JsonNode innerHits) {
    for (JsonNode clause : outer.request().findParents("inner_hits")) {
      String defaultName = clause.path("path").asText(clause.path("type").asText());
      for (JsonNode request : SearchBody.oneOrMany(clause.path("inner_hits"))) {
        if (request.path("name").asText(defaultName).equals(name)) {
          return new HitList(request, innerHits.path(name).path("hits"));
        }
      }
    }
    return new HitList(MissingNode.getInstance(), innerHits.path(name).path("hits"));
  }

  private static JsonNode sorted(JsonNode names) {
    Set<String> sorted = new TreeSet<>();
    names.fieldNames().forEachRemaining(sorted::add);
    names.valueStream().filter(JsonNode::isTextual).forEach(name -> sorted.add(name.asText()));
    return TextNode.valueOf(sorted.toString());
  }

  @Override
  public String uncheckedTie() {
    return "Some hits differ where the size cuts a tie, and could not be looked up. A sort key that breaks the tie would let them be checked.";
  }
}
