package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A rule that changes one request's body, and needs no reindex. */
abstract class Rewrite extends Rule {
  /** What would stand in the place of a body or a clause. */
  record Edit(JsonNode replacement, Terms terms) {}

  private final String text;

  Rewrite(String name, String text, String reason) {
    super(name, Kind.REWRITES, reason, "");
    this.text = text;
  }

  /** The body with those of its edits that are {@code accepted}. */
  abstract JsonNode rewrite(Search search, Predicate<Terms> accepted);

  @Override
  public List<Change> propose(Setup setup) {
    List<Change> changes = new ArrayList<>();
    for (String request : setup.requests().keySet()) {
      List<Terms> seen = new ArrayList<>();
      Setup unused =
          setup.withBodies(
              request, search -> rewrite(search, terms -> seen.add(terms) && !terms.isDeclined()));
      Optional<Terms> made = seen.stream().filter(terms -> !terms.isDeclined()).reduce(Terms::and);
      UnaryOperator<Setup> edit =
          other ->
              other.withBodies(request, search -> rewrite(search, terms -> !terms.isDeclined()));
      made.or(() -> seen.stream().findFirst())
          .ifPresent(
              terms ->
                  changes.add(new Change(about(), request, text, Set.of(request), edit, terms)));
    }
    return changes;
  }

  /** One that looks at each clause of the query. */
  abstract static class OfClauses extends Rewrite {
    OfClauses(String name, String text, String reason) {
      super(name, text, reason);
    }

    /** Empty if the clause does not concern it. */
    abstract Optional<Edit> edit(Clause clause);

    @Override
    JsonNode rewrite(Search search, Predicate<Terms> accepted) {
      // Elasticsearch 8.19 has found other documents for such a clause once the clauses beside it
      // had moved.
      Terms shared =
          Terms.NONE.onlyIf(
              search.body().path("query").findValue("min_score") == null,
              "a clause has a min_score of its own");
      return search.withClauses(
          clause ->
              edit(clause)
                  .filter(each -> accepted.test(each.terms().and(shared)))
                  .map(Edit::replacement));
    }
  }

  /** One that looks at the whole body. */
  abstract static class OfBody extends Rewrite {
    OfBody(String name, String text, String reason) {
      super(name, text, reason);
    }

    /** Empty if the search does not concern it. */
    abstract Optional<Edit> edit(Search search);

    @Override
    JsonNode rewrite(Search search, Predicate<Terms> accepted) {
      return edit(search)
          .filter(each -> accepted.test(each.terms()))
          .map(Edit::replacement)
          .orElse(search.body());
    }
  }
}
