package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;

/** A search that counts nothing can stop once it has its hits. */
final class NoTotalHits extends Rewrite.OfBody {
  NoTotalHits() {
    super("no-total-hits", "Set track_total_hits to false", "The answer has no total.");
  }

  @Override
  Optional<Edit> edit(Search search) {
    ObjectNode body = search.body();
    boolean counts = !body.path("track_total_hits").asText().equals("false");
    boolean aggregates = body.has("aggs") || body.has("aggregations");
    return Optional.of(
            new Edit(
                Json.copy(body).put("track_total_hits", false), Terms.of(Terms.Aim.OTHER_ANSWERS)))
        .filter(any -> search.returnsHits() && counts && !aggregates);
  }
}
