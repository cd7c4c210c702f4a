package dev.shardbench.workloads.advise.rules;

import java.util.List;
import java.util.Optional;

/** Moves the clauses of an inner {@code bool} into the outer one, and drops {@code match_all}. */
final class FlattenBool extends Rewrite.OfClauses {
  FlattenBool() {
    super(
        "flatten-bool",
        "Flatten the nested bool queries, and drop match_all",
        "The same clauses are required, optional and excluded. No boost or name is lost, and nothing moves out of a must_not.");
  }

  @Override
  Optional<Edit> edit(Clause clause) {
    Bool outer = Bool.of(clause).orElse(null);
    if (outer == null) {
      return Optional.empty();
    }
    boolean hadRequired = outer.hasRequired();
    Terms terms = Terms.NONE;
    for (String part : List.of(Bool.MUST, Bool.FILTER, Bool.SHOULD)) {
      boolean scored = clause.scored() && !part.equals(Bool.FILTER);
      List<Clause> inners =
          outer.get(part).stream().filter(each -> canMove(each, part, scored)).toList();
      outer.remove(part, inners);
      for (Clause each : inners) {
        terms = terms.onlyIf(!each.body().has("_name"), "an inner clause has a name");
        Bool inner = Bool.of(each).orElse(null);
        if (inner != null) {
          terms =
              terms
                  .onlyIf(!scored || !inner.isBoosted(), "an inner bool has a boost")
                  .onlyIf(
                      !part.equals(Bool.SHOULD) || (outer.oneIsEnough() && inner.oneIsEnough()),
                      "several should clauses must match");
          for (String own : List.of(Bool.MUST, Bool.FILTER, Bool.SHOULD, Bool.MUST_NOT)) {
            inner
                .get(own)
                .forEach(moved -> outer.add(own.equals(Bool.MUST) ? part : own, moved.json()));
          }
        }
      }
    }
    // With nothing required, a should clause must match, and an empty bool scores 1.
    boolean alike =
        outer.hasRequired() == hadRequired
            || !(outer.has(Bool.SHOULD) || outer.body().has(Bool.MINIMUM) || clause.scored());
    return Optional.of(
            new Edit(outer.json(), terms.onlyIf(alike, "no required clause would be left")))
        .filter(edit -> !edit.replacement().equals(clause.json()));
  }

  private static boolean canMove(Clause clause, String part, boolean scored) {
    Bool inner = Bool.of(clause).orElse(null);
    if (inner == null) {
      return clause.type().equals("match_all") && !scored && !part.equals(Bool.SHOULD);
    }
    boolean conjunction = inner.hasRequired() || inner.has(Bool.MUST_NOT);
    return part.equals(Bool.SHOULD)
        ? inner.has(Bool.SHOULD) && !conjunction
        : conjunction && !inner.has(Bool.SHOULD) && !inner.body().has(Bool.MINIMUM);
  }
}
