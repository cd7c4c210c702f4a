package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Compares cross-source answers: rows in order only as far as {@code sortBy} decides it. */
record SelectComparison(MappedFields fields, boolean ownData) {
  /**
   * The references show the sort values. A cut tie that only they reach does not count as
   * unchecked.
   */
  void compare(SelectAnswer baseline, SelectAnswer variant, Findings findings) {
    Findings asAsked = compare(baseline.request(), baseline.response(), variant.response());
    Select select = new Select(baseline.request());
    if (baseline.reference() != null && variant.reference() != null && !asAsked.hasDifferences()) {
      Findings revealed =
          compare(select.reference(ownData), baseline.reference(), variant.reference());
      findings.add(revealed.hasDifferences() || asAsked.hasSkipped() ? revealed : asAsked);
    } else {
      findings.add(asAsked);
      if (!select.reference(false).equals(select.body())
          && !baseline.response().equals(variant.response())) {
        findings.skip("The order of the rows was not checked: their sort values could not be had.");
      }
    }
  }

  private Findings compare(JsonNode request, JsonNode baseline, JsonNode variant) {
    Findings findings = new Findings();
    new Step(new Select(request), fields)
        .compareRows(Place.of("data"), baseline.path("data"), variant.path("data"), findings);
    return findings;
  }

  private static final class Step implements PageComparison.Rules {
    private final Select select;
    private final MappedFields fields;
    private final Map<String, Step> steps = new HashMap<>();

    Step(Select select, MappedFields fields) {
      this.select = select;
      this.fields = fields;
      select.steps().forEach((name, step) -> steps.put(name, new Step(step, fields)));
    }

    void compareRows(Place path, JsonNode baseline, JsonNode variant, Findings findings) {
      if (!baseline.isArray() || !variant.isArray() || (baseline.isEmpty() && variant.isEmpty())) {
        findings.compare(path, baseline, variant, Tolerance.exact());
        findings.agree();
      } else {
        new PageComparison(path, page(baseline), page(variant), this).compare(findings);
      }
    }

    private Page page(JsonNode rows) {
      List<Page.Item> items =
          rows.valueStream()
              .map(row -> new Page.Item(List.of(row.path(select.sortBy())), name(row), row))
              .toList();
      return new Page(items, select.offset() > 0, items.size() >= select.limit(), Page.LookUp.NONE);
    }

    private String name(JsonNode row) {
      List<String> cells = new ArrayList<>();
      for (Map.Entry<String, JsonNode> cell : row.properties()) {
        String name = cell.getKey();
        if (!steps.containsKey(name)) {
          cells.add(name + "=" + fields.valueTolerance(name).canonical(cell.getValue()));
        }
      }
      return cells.stream().sorted().collect(Collectors.joining(", "));
    }

    @Override
    public boolean namesIdentify() {
      return false;
    }

    @Override
    public void compareOrder(Place path, Page.Item baseline, Page.Item variant, Findings findings) {
      Place at = path.plus("." + select.sortBy());
      Tolerance tolerance = fields.valueTolerance(select.sortBy());
      findings.compare(at, baseline.order().get(0), variant.order().get(0), tolerance);
    }

    @Override
    public void compareItems(Place path, Page.Item baseline, Page.Item variant, Findings findings) {
      for (String name : Findings.names(baseline.value(), variant.value())) {
        JsonNode left = baseline.value().path(name);
        JsonNode right = variant.value().path(name);
        Step step = steps.get(name);
        if (step == null) {
          findings.compare(
              path.plus("." + name), left, right, fields.loosened(fields.valueTolerance(name)));
        } else {
          step.compareRows(path.plus("." + name), left, right, findings);
        }
      }
    }

    @Override
    public String describe(Page.Item row) {
      return "the row " + row.name();
    }

    @Override
    public String uncheckedTie() {
      return "Some rows differ where sortBy does not decide which are returned; they were not compared.";
    }
  }
}
