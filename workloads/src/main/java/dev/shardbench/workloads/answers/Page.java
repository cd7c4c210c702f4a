package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/**
 * A window on a sorted list of hits or rows. Items that tie may come in any order, and where the
 * window cuts through a tie, any of the tied items may be inside it.
 *
 * @param cutBefore whether the list may have items before the window
 */
record Page(List<Item> items, boolean cutBefore, boolean cutAfter) {
  /**
   * A hit or a row.
   *
   * @param order the values that decide its place
   * @param name equal for items that may be the same
   */
  record Item(JsonNode order, String name, JsonNode value) {}

  /** Items that tie, by position. They are decided if every right answer holds the same ones. */
  record Run(int from, int to, boolean decided) {}

  List<Run> runs() {
    List<Run> runs = new ArrayList<>();
    int from = 0;
    for (int to = 1; to <= items.size(); to++) {
      if (to == items.size() || !items.get(to).order().equals(items.get(from).order())) {
        runs.add(new Run(from, to, !(cutBefore && from == 0) && !(cutAfter && to == items.size())));
        from = to;
      }
    }
    return runs;
  }

  /** How the items of one kind of page are compared. */
  interface Rules {
    /** Whether items with one name are the same thing, whose content must then agree. */
    boolean namesIdentify();

    void compareOrder(String path, Item baseline, Item variant, Findings findings);

    void compareItems(String path, Item baseline, Item variant, Findings findings);

    String describe(Item item);

    /** The note for items that differ where they may. */
    String undecided();
  }

  void compare(String path, Page variant, Rules rules, Findings findings) {
    if (items.size() != variant.items.size()) {
      findings.differ(path, items.size() + " returned", variant.items.size() + " returned");
      if (!cutBefore && !cutAfter && !variant.cutAfter) {
        compareRun(path, variant.items, true, rules, findings);
      }
      return;
    }
    Findings order = new Findings();
    for (int i = 0; i < items.size() && !order.hasDifferences(); i++) {
      rules.compareOrder(path + "[" + i + "]", items.get(i), variant.items.get(i), order);
    }
    findings.add(order, "");
    if (order.hasDifferences()) {
      return;
    }
    for (Run run : runs()) {
      new Page(items.subList(run.from(), run.to()), false, false)
          .compareRun(
              path, variant.items.subList(run.from(), run.to()), run.decided(), rules, findings);
    }
  }

  private void compareRun(
      String path, List<Item> variant, boolean decided, Rules rules, Findings findings) {
    Pairing<Item> unequal =
        Pairing.of(
            items,
            variant,
            Item::name,
            (left, right) -> {
              Findings trial = new Findings();
              rules.compareItems(path, left, right, trial);
              if (!trial.hasDifferences()) {
                findings.add(trial, "");
                findings.agree();
              }
              return !trial.hasDifferences();
            });
    if (decided || rules.namesIdentify()) {
      unequal =
          Pairing.of(
              unequal.baselineOnly(),
              unequal.variantOnly(),
              Item::name,
              (left, right) -> {
                rules.compareItems(path + "[" + left.name() + "]", left, right, findings);
                return true;
              });
    }
    if (decided) {
      unequal
          .baselineOnly()
          .forEach(item -> findings.differ(path, rules.describe(item), Findings.ABSENT));
      unequal
          .variantOnly()
          .forEach(item -> findings.differ(path, Findings.ABSENT, rules.describe(item)));
    } else if (!unequal.baselineOnly().isEmpty()) {
      findings.note(rules.undecided());
    }
  }
}
