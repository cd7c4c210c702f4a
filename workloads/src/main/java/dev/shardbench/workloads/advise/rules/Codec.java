package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The default codec fetches hits faster, and {@code best_compression} takes less disk. */
final class Codec extends Rule {
  private static final String KEY = "codec";
  private static final String SMALL = "best_compression";

  Codec() {
    super("codec", Kind.SETTINGS, "The codec only chooses how the same documents are stored.", "");
  }

  @Override
  public List<Change> propose(Setup setup) {
    if (setup.indices().values().stream().anyMatch(index -> index.setting(KEY).equals(SMALL))) {
      Set<String> fetching =
          setup
              .searches()
              .filter(Search::returnsHits)
              .map(Search::request)
              .collect(Collectors.toCollection(LinkedHashSet::new));
      return List.of(
          new Change(about(), "", "Use the default codec", fetching, with("default"), Terms.NONE));
    }
    return List.of(
        new Change(
            about(),
            "",
            "Use the codec " + SMALL,
            setup.requests().keySet(),
            with(SMALL),
            Terms.of(Terms.Aim.LESS_DISK)));
  }

  private static UnaryOperator<Setup> with(String codec) {
    return setup ->
        setup.withIndices(
            index -> index.withSettings(settings -> settings.put(KEY, TextNode.valueOf(codec))));
  }
}
