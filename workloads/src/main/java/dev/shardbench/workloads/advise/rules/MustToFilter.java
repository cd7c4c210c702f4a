package dev.shardbench.workloads.advise.rules;

import java.util.List;
import java.util.Optional;

/** Moves clauses from {@code must} to {@code filter}. */
final class MustToFilter extends Rewrite.OfClauses {
  private static final String SCORE_OF_ONE =
      "range|terms|exists|ids|prefix|wildcard|regexp|constant_score|script|geo_distance|geo_bounding_box";

  MustToFilter() {
    super(
        "must-to-filter",
        "Move the clauses from must to filter",
        "Their scores are not used, or are constant, and then a match_all adds the same amount.");
  }

  @Override
  Optional<Edit> edit(Clause clause) {
    Bool bool = Bool.of(clause).orElse(null);
    List<Clause> all =
        bool == null
            ? List.of()
            : bool.get(Bool.MUST).stream()
                .filter(each -> !each.type().equals("match_all"))
                .toList();
    if (bool == null || all.isEmpty()) {
      return Optional.empty();
    }
    List<Clause> constant =
        all.stream().filter(each -> clause.scored() && scoresOne(each)).toList();
    List<Clause> moved = constant.isEmpty() ? all : constant;
    bool.remove(Bool.MUST, moved);
    moved.forEach(each -> bool.add(Bool.FILTER, each.json()));
    if (!constant.isEmpty()) {
      bool.add(Bool.MUST, Json.of("match_all", Json.object().put("boost", constant.size())));
    }
    return Optional.of(
        new Edit(
            bool.json(),
            Terms.NONE.onlyIf(!clause.scored() || !constant.isEmpty(), "their scores are used")));
  }

  private static boolean scoresOne(Clause clause) {
    return clause.type().matches(SCORE_OF_ONE)
        && clause.search().values(clause.body()).stream()
            .allMatch(
                body ->
                    body.findValue("rewrite") == null
                        && body.findValues("boost").stream()
                            .allMatch(boost -> boost.asDouble() == 1));
  }
}
