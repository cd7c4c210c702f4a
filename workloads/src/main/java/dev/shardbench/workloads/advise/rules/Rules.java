package dev.shardbench.workloads.advise.rules;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** The registry of rules. A rewrite stands after those whose results it can use. */
public final class Rules {
  public static final List<Rule> ALL =
      List.of(
          new ScriptToQuery(),
          new WildcardToPrefix(),
          new FlattenBool(),
          new MergeTerms(),
          new MustToFilter(),
          new ComplementRange(),
          new TermsHint(),
          new CollectMode(),
          new CardinalityHint(),
          new NoTotalHits(),
          new DocValuesForSource(),
          new SearchAfter(),
          new RoundNow(),
          new IndexedField(),
          new NumberAsKeyword(),
          new IndexPrefixes(),
          new IndexPhrases(),
          new WildcardField(),
          new EagerOrdinals(),
          new CopyTo(),
          new UnusedStructures(),
          new IndexSort(),
          new Codec());

  private Rules() {}

  /** In the order in which they are applied: the rewrites by rule, then the others as given. */
  public static List<Change> inOrder(Collection<Change> changes) {
    List<Rule.About> registered = ALL.stream().map(Rule::about).toList();
    return changes.stream()
        .sorted(
            Comparator.comparingInt(
                each -> each.needsReindex() ? registered.size() : registered.indexOf(each.rule())))
        .toList();
  }
}
