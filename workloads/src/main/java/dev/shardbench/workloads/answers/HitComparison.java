package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Compares totals, and hits as far as the sort decides them. */
final class HitComparison implements Page.Rules {
  /** These tell where and how a hit was found, or have a rule of their own. */
  private static final Set<String> NOT_CONTENT =
      Set.of(
          "_index",
          "_type",
          "_routing",
          "_shard",
          "_node",
          "_seq_no",
          "_primary_term",
          "_score",
          "_explanation",
          "sort");

  private final HitList baseline;
  private final HitList variant;
  private final MappedFields fields;
  private final ProjectedValues projected;
  private final List<String> sortFields;
  private final boolean idsIdentify;

  HitComparison(HitList baseline, HitList variant, MappedFields fields) {
    this.baseline = baseline;
    this.variant = variant;
    this.fields = fields;
    projected = new ProjectedValues(baseline.request(), variant.request(), fields);
    sortFields = baseline.sortFields().stream().limit(variant.sortFields().size()).toList();
    idsIdentify = baseline.isFromOneIndex() && variant.isFromOneIndex();
  }

  void compare(String path, Findings findings) {
    if (baseline.hasExactTotal() && variant.hasExactTotal()) {
      findings.compare(
          path + ".total",
          HitList.total(baseline.hits()),
          HitList.total(variant.hits()),
          Tolerance.exact());
    }
    Page left = baseline.page(sortFields.size());
    Page right = variant.page(sortFields.size());
    if (baseline.isCollapsed() && left.items().size() == right.items().size()) {
      for (int i = 0; i < left.items().size(); i++) {
        compareOrder(
            path + ".hits[" + i + "]", left.items().get(i), right.items().get(i), findings);
      }
      findings.note("Of collapsed hits, only the number and the sort values were compared.");
    } else {
      left.compare(path + ".hits", right, this, findings);
    }
  }

  @Override
  public boolean namesIdentify() {
    return idsIdentify;
  }

  @Override
  public void compareOrder(String path, Page.Item left, Page.Item right, Findings findings) {
    for (int i = 0; i < sortFields.size(); i++) {
      String field = sortFields.get(i);
      findings.compare(
          path + ".sort." + field,
          left.order().path(i),
          right.order().path(i),
          fields.valueTolerance(field));
    }
  }

  @Override
  public void compareItems(String path, Page.Item left, Page.Item right, Findings findings) {
    for (String name : Findings.names(left.value(), right.value())) {
      String at = path + "." + name;
      JsonNode first = left.value().path(name);
      JsonNode second = right.value().path(name);
      switch (name) {
        case "fields" -> projected.compare(at, first, second, findings);
        case "inner_hits" -> compareInnerHits(at, first, second, findings);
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

  private void compareInnerHits(String path, JsonNode first, JsonNode second, Findings findings) {
    for (String name : Findings.names(first, second)) {
      if (first.has(name) && second.has(name)) {
        new HitComparison(
                innerHits(baseline, name, first), innerHits(variant, name, second), fields)
            .compare(path + "." + name, findings);
      } else {
        findings.differ(path + "." + name, first.path(name), second.path(name));
      }
    }
  }

  private static HitList innerHits(HitList outer, String name, JsonNode innerHits) {
    JsonNode request =
        outer.request().findParents("inner_hits").stream()
            .filter(
                clause ->
                    clause
                        .at("/inner_hits/name")
                        .asText(clause.path("path").asText(clause.path("type").asText()))
                        .equals(name))
            .map(clause -> clause.path("inner_hits"))
            .findFirst()
            .orElse(MissingNode.getInstance());
    return new HitList(request, innerHits.path(name).path("hits"));
  }

  private static JsonNode sorted(JsonNode names) {
    Set<String> sorted = new TreeSet<>();
    names.fieldNames().forEachRemaining(sorted::add);
    names.valueStream().filter(JsonNode::isTextual).forEach(name -> sorted.add(name.asText()));
    return TextNode.valueOf(sorted.toString());
  }

  @Override
  public String describe(Page.Item hit) {
    return "the hit with " + hit.name();
  }

  @Override
  public String undecided() {
    return "Some hits differ where the sort does not decide which are returned; they were not compared.";
  }
}
