package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** Compares suggestions. The options for each text are a ranking, as hits are. */
record SuggestionComparison(boolean scoresMayDiffer) implements PageComparison.Rules {
  private static final int DEFAULT_SIZE = 5;

  void compare(SearchAnswer baseline, SearchAnswer variant, Findings findings) {
    JsonNode left = baseline.response().path("suggest");
    JsonNode right = variant.response().path("suggest");
    for (String name : Findings.names(left, right)) {
      Place place = Place.of("suggest." + name);
      if (left.path(name).size() != right.path(name).size()) {
        findings.differ(place, left.path(name), right.path(name));
        continue;
      }
      for (int i = 0; i < left.path(name).size(); i++) {
        Place at = place.plus("[" + i + "]");
        ObjectNode first = left.path(name).path(i).deepCopy();
        ObjectNode second = right.path(name).path(i).deepCopy();
        Page leftOptions = options(baseline, name, first);
        new PageComparison(at.plus(".options"), leftOptions, options(variant, name, second), this)
            .compare(findings);
        findings.compare(
            at, first.without("options"), second.without("options"), Tolerance.exact());
      }
    }
  }

  private static Page options(SearchAnswer answer, String name, JsonNode entry) {
    List<Page.Item> items = new ArrayList<>();
    for (JsonNode option : entry.path("options")) {
      float score = option.path(option.has("score") ? "score" : HitList.SCORE).floatValue();
      String text =
          option.path("text") + (option.has("_id") ? " of _id " + option.path("_id").asText() : "");
      items.add(
          new Page.Item(List.of(FloatNode.valueOf(score), option.path("freq")), text, option));
    }
    JsonNode suggester =
        answer.request().path("suggest").path(name.substring(name.indexOf('#') + 1));
    int size = suggester.findPath("size").asInt(DEFAULT_SIZE);
    return new Page(items, false, items.size() >= size, Page.LookUp.NONE);
  }

  /** Each shard suggests from its own terms, so another layout can change the options too. */
  @Override
  public Reordering reordering() {
    return scoresMayDiffer ? Reordering.ANY : Reordering.NONE;
  }

  @Override
  public void compareItems(Place place, Page.Item left, Page.Item right, Findings findings) {
    for (String name : Findings.names(left.value(), right.value())) {
      boolean scoring = name.equals("score") || (name.equals("freq") && scoresMayDiffer);
      if (!scoring && !HitComparison.NOT_CONTENT.contains(name)) {
        Place at = place.plus("." + name);
        findings.compare(at, left.value().path(name), right.value().path(name), Tolerance.exact());
      }
    }
  }

  @Override
  public String describe(Page.Item option) {
    return "the option " + option.name();
  }

  @Override
  public String uncheckedTie() {
    return "Some suggestions differ where the size cuts a tie; they were not compared.";
  }
}
