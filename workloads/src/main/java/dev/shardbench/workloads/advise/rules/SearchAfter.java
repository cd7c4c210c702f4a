package dev.shardbench.workloads.advise.rules;

import java.util.Optional;

/** A deep page makes every shard collect all the hits before it. */
final class SearchAfter extends Rewrite.OfBody {
  private static final int DEEP = 500;

  SearchAfter() {
    super(
        "search-after",
        "Page with search_after, in place of from",
        "The caller needs the last hit of the page before, and cannot jump. The gain is that of a first page, which collects as few hits.");
  }

  @Override
  Optional<Edit> edit(Search search) {
    return Optional.of(
            new Edit(Json.copy(search.body()).without("from"), Terms.of(Terms.Aim.OTHER_ANSWERS)))
        .filter(
            any ->
                search.values(search.body().path("from")).stream()
                    .anyMatch(from -> from.asInt() >= DEEP));
  }
}
