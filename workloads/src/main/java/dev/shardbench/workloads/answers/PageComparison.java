package dev.shardbench.workloads.answers;

import dev.shardbench.workloads.answers.Page.Item;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Compares two pages: their order, their items, and the ties that a page boundary cuts. */
record PageComparison(Place place, Page baseline, Page variant, Rules rules) {
  /** How the items of one kind of page are compared. */
  interface Rules {
    /** Whether items with one name are the same thing, whose content must then agree. */
    default boolean namesIdentify() {
      return true;
    }

    /** Compares the sort values that any layout must have at one position. */
    default void compareOrder(Place place, Item baseline, Item variant, Findings findings) {}

    void compareItems(Place place, Item baseline, Item variant, Findings findings);

    default String describe(Item item) {
      return "the hit with " + item.name();
    }

    /** The note for items that differ in a cut tie, and could not be looked up. */
    String uncheckedTie();

    default Reordering reordering() {
      return Reordering.NONE;
    }

    /** Whether an item stands for a group, so that any item that ties with it could be there. */
    default boolean itemsRepresentGroups() {
      return false;
    }

    /** False for a variant that shows no sort values, so that the baseline's ties alone count. */
    default boolean variantShowsTies() {
      return true;
    }
  }

  /** Where one side has an item that only the other returned. */
  private enum Rank {
    TIED,
    ELSEWHERE,
    ABSENT,
    UNKNOWN
  }

  /**
   * What a look-up returned.
   *
   * @param complete whether the target lacks an item that is not here
   */
  private record Found(Map<String, List<Item>> byName, boolean complete) {
    static final Found NOTHING = new Found(Map.of(), false);

    static Found in(Page page, List<Item> wanted) {
      return page.lookUp()
          .find(wanted)
          .map(
              found ->
                  new Found(
                      found.items().stream().collect(Collectors.groupingBy(Item::name)),
                      !found.cutAfter()))
          .orElse(NOTHING);
    }
  }

  void compare(Findings findings) {
    Findings strict = new Findings();
    boolean sameSortValues = compareSortValues(strict);
    if (sameSortValues) {
      compareTies(strict);
    }
    Reordering reordering = rules.reordering();
    int hits = baseline.items().size();
    if (reordering == Reordering.NONE || (reordering == Reordering.BY_SCORE && !sameSortValues)) {
      findings.add(strict);
    } else if (strict.hasDifferences() || strict.hasSkipped()) {
      compareUnordered(findings);
    } else {
      findings.add(strict);
      findings.countRanked(hits, hits, false);
    }
  }

  private boolean compareSortValues(Findings findings) {
    List<Item> left = baseline.items();
    List<Item> right = variant.items();
    if (left.size() != right.size()) {
      findings.differ(place, left.size() + " returned", right.size() + " returned");
      if (baseline.cutEnds().isEmpty() && variant.cutEnds().isEmpty()) {
        reportMissing(pair(left, right, true, findings), findings);
      }
    }
    for (int i = 0; !findings.hasDifferences() && i < left.size(); i++) {
      rules.compareOrder(place.plus("[" + i + "]"), left.get(i), right.get(i), findings);
    }
    return !findings.hasDifferences();
  }

  /** Items may swap only within a run of positions that tie on both sides. */
  private void compareTies(Findings findings) {
    int size = baseline.items().size();
    Map<Integer, Pairing<Item>> cutRuns = new LinkedHashMap<>();
    int from = 0;
    for (int to = 1; to <= size; to++) {
      if (to < size && baseline.continuesTie(to) && variant.continuesTie(to)) {
        continue;
      }
      boolean cut =
          rules.itemsRepresentGroups()
              || (from == 0 && (baseline.cutBefore() || variant.cutBefore()))
              || (to == size && (baseline.cutAfter() || variant.cutAfter()));
      List<Item> run = baseline.items().subList(from, to);
      Pairing<Item> unpaired = pair(run, variant.items().subList(from, to), !cut, findings);
      if (!cut) {
        reportMissing(unpaired, findings);
      } else if (!unpaired.baselineOnly().isEmpty()) {
        cutRuns.put(from, unpaired);
      }
      from = to;
    }
    if (!cutRuns.isEmpty() && !findings.hasDifferences()) {
      checkCutRuns(cutRuns, true, findings);
      if (rules.variantShowsTies()) {
        checkCutRuns(cutRuns, false, findings);
      }
    }
  }

  /** Finds out whether the items that only the other side returned belong to this side's ties. */
  private void checkCutRuns(
      Map<Integer, Pairing<Item>> runs, boolean inBaseline, Findings findings) {
    Page page = inBaseline ? baseline : variant;
    Function<Pairing<Item>, List<Item>> others =
        inBaseline ? Pairing::variantOnly : Pairing::baselineOnly;
    Found found = Found.in(page, runs.values().stream().map(others).flatMap(List::stream).toList());
    for (Map.Entry<Integer, Pairing<Item>> run : runs.entrySet()) {
      List<Item> tie = List.of(page.items().get(run.getKey()));
      for (Item item : others.apply(run.getValue())) {
        Rank rank = rank(item, found, tie, inBaseline, findings);
        if (rank == Rank.UNKNOWN) {
          findings.skip(rules.uncheckedTie());
        } else if (rank != Rank.TIED) {
          String seen = rank == Rank.ABSENT ? Findings.ABSENT : "ranked elsewhere";
          String hit = rules.describe(item);
          findings.differ(place, inBaseline ? seen : hit, inBaseline ? hit : seen);
        }
      }
    }
  }

  /** Also compares the item's content with what the look-up found. */
  private Rank rank(
      Item item, Found found, List<Item> ties, boolean inBaseline, Findings findings) {
    for (Item twin : found.byName().getOrDefault(item.name(), List.of())) {
      Findings content = new Findings();
      Place at = place.element(item.name());
      rules.compareItems(at, inBaseline ? twin : item, inBaseline ? item : twin, content);
      if (rules.namesIdentify() || !content.hasDifferences()) {
        findings.add(content);
        findings.agree();
        return ties.stream().anyMatch(twin::tiesWith) ? Rank.TIED : Rank.ELSEWHERE;
      }
    }
    return found.complete() ? Rank.ABSENT : Rank.UNKNOWN;
  }

  /**
   * For a ranking that may differ. A hit counts as shared if the baseline returned it, or could
   * have returned it in place of one that it ties with.
   */
  private void compareUnordered(Findings findings) {
    Pairing<Item> unpaired = pair(baseline.items(), variant.items(), false, findings);
    List<Item> ends = baseline.cutEnds();
    List<Item> others = unpaired.variantOnly();
    Found found = others.isEmpty() ? Found.NOTHING : Found.in(baseline, others);
    long tied = 0;
    for (Item item : others) {
      Rank rank = rank(item, found, ends, true, findings);
      tied += rank == Rank.TIED ? 1 : 0;
      if (rank == Rank.ABSENT && rules.reordering() == Reordering.BY_SCORE) {
        findings.differ(place, Findings.ABSENT, rules.describe(item));
      }
    }
    List<Item> missing = unpaired.baselineOnly();
    long replaceable =
        missing.stream().filter(item -> ends.stream().anyMatch(item::tiesWith)).count();
    int hits = baseline.items().size();
    findings.countRanked(hits, hits - missing.size() + Math.min(tied, replaceable), true);
    findings.agree();
  }

  /**
   * Pairs off equal items, and reports how items of one name differ.
   *
   * @param complete whether every right answer holds the same items here
   */
  private Pairing<Item> pair(
      List<Item> left, List<Item> right, boolean complete, Findings findings) {
    Pairing<Item> unequal =
        Pairing.of(left, right, Item::name, (first, second) -> same(first, second, findings));
    if (!complete && !rules.namesIdentify()) {
      return unequal;
    }
    return Pairing.of(
        unequal.baselineOnly(),
        unequal.variantOnly(),
        Item::name,
        (first, second) -> {
          rules.compareItems(place.element(first.name()), first, second, findings);
          return true;
        });
  }

  /** Records their agreement if two items are the same, and nothing if they are not. */
  private boolean same(Item first, Item second, Findings findings) {
    Findings content = new Findings();
    rules.compareItems(place, first, second, content);
    if (!content.hasDifferences()) {
      findings.add(content);
      findings.agree();
    }
    return !content.hasDifferences();
  }

  private void reportMissing(Pairing<Item> unpaired, Findings findings) {
    for (Item item : unpaired.baselineOnly()) {
      findings.differ(place, rules.describe(item), whereIn(variant, item));
    }
    for (Item item : unpaired.variantOnly()) {
      findings.differ(place, whereIn(baseline, item), rules.describe(item));
    }
  }

  private static String whereIn(Page page, Item item) {
    return page.items().stream().anyMatch(each -> each.name().equals(item.name()))
        ? "ranked elsewhere"
        : Findings.ABSENT;
  }
}
