package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Compares cross-source answers: rows in order only as far as {@code sortBy} decides it. */
record SelectComparison(MappedFields fields) {
  void compare(Answer baseline, Answer variant, Findings findings) {
    Findings asAsked = compare(baseline.request(), baseline.response(), variant.response());
    if (baseline.reference() == null || variant.reference() == null || asAsked.hasDifferences()) {
      findings.add(asAsked, "");
    } else {
      findings.add(
          compare(new Select(baseline.request()).reference(), baseline.exact(), variant.exact()),
          "");
    }
  }

  private Findings compare(JsonNode request, JsonNode baseline, JsonNode variant) {
    Findings findings = new Findings();
    new Step(new Select(request), fields)
        .compareRows("data", baseline.path("data"), variant.path("data"), findings);
    return findings;
  }

  private static final class Step implements Page.Rules {
    private final Select select;
    private final MappedFields fields;
    private final Map<String, Step> steps = new HashMap<>();

    Step(Select select, MappedFields fields) {
      this.select = select;
      this.fields = fields;
      select.steps().forEach((name, step) -> steps.put(name, new Step(step, fields)));
    }

    void compareRows(String path, JsonNode baseline, JsonNode variant, Findings findings) {
      if (!baseline.isArray() || !variant.isArray() || (baseline.isEmpty() && variant.isEmpty())) {
        findings.compare(path, baseline, variant, Tolerance.exact());
        findings.agree();
      } else {
        page(baseline).compare(path, page(variant), this, findings);
      }
    }

    private Page page(JsonNode rows) {
      List<Page.Item> items =
          rows.valueStream()
              .map(row -> new Page.Item(row.path(select.sortBy()), name(row), row))
              .toList();
      return new Page(items, select.offset() > 0, items.size() >= select.limit());
    }

    private String name(JsonNode row) {
      return row.propertyStream()
          .filter(cell -> !steps.containsKey(cell.getKey()))
          .map(
              cell ->
                  cell.getKey()
                      + "="
                      + fields.valueTolerance(cell.getKey()).canonical(cell.getValue()))
          .sorted()
          .collect(Collectors.joining(", "));
    }

    @Override
    public boolean namesIdentify() {
      return false;
    }

    @Override
    public void compareOrder(
        String path, Page.Item baseline, Page.Item variant, Findings findings) {
      findings.compare(
          path + "." + select.sortBy(),
          baseline.order(),
          variant.order(),
          fields.valueTolerance(select.sortBy()));
    }

    @Override
    public void compareItems(
        String path, Page.Item baseline, Page.Item variant, Findings findings) {
      for (String name : Findings.names(baseline.value(), variant.value())) {
        JsonNode left = baseline.value().path(name);
        JsonNode right = variant.value().path(name);
        Step step = steps.get(name);
        if (step == null) {
          findings.compare(
              path + "." + name, left, right, fields.loosened(fields.valueTolerance(name)));
        } else {
          step.compareRows(path + "." + name, left, right, findings);
        }
      }
    }

    @Override
    public String describe(Page.Item row) {
      return "the row " + row.name();
    }

    @Override
    public String undecided() {
      return "Some rows differ where sortBy does not decide which are returned; they were not compared.";
    }
  }
}
