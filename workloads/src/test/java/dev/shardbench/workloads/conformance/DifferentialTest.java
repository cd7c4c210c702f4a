package dev.shardbench.workloads.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random searches over random data give one answer: with fast paths, without, and on a server. */
class DifferentialTest {
  private static final int CASES = Integer.getInteger("differential.cases", 600);
  private static final long SEED = Long.getLong("differential.seed", 1);
  private static final int CASES_PER_CORPUS = 100;
  private static final int MOST_FAULTS = 10;

  private final ClusterClient server = TestCluster.get().client();

  /** The server's own fast paths give answers that its general path contradicts. */
  @BeforeEach
  void useTheServersGeneralPath() {
    server.useSettings(Map.of("search.aggs.rewrite_to_filter_by_filter", BooleanNode.FALSE));
  }

  @AfterEach
  void restoreTheServer() {
    server.useSettings(Map.of());
  }

  @Test
  void engineAgreesWithItselfAndWithTheServer(@TempDir Path folder) throws IOException {
    Dice dice = new Dice(SEED);
    List<String> faults = new ArrayList<>();
    Set<FastPath> taken = EnumSet.noneOf(FastPath.class);
    int compared = 0;
    for (int first = 0; first < CASES && faults.size() < MOST_FAULTS; first += CASES_PER_CORPUS) {
      Corpus corpus = Corpus.random("differential", first / CASES_PER_CORPUS, dice);
      try (Comparison comparison =
          new Comparison(corpus, folder.resolve("c" + first), server, dice)) {
        for (int number = first; number < Math.min(CASES, first + CASES_PER_CORPUS); number++) {
          JsonNode body = new RandomSearches(dice).body();
          Optional<String> fault = comparison.fault(body);
          compared += comparison.lastWasCompared() ? 1 : 0;
          if (fault.isPresent() && faults.size() < MOST_FAULTS) {
            faults.add(
                "case " + number + ", " + corpus + "\n" + shrink(comparison, body, fault.get()));
          }
        }
        taken.addAll(comparison.pathsTaken());
      }
    }
    assertThat(faults).as("faults with seed " + SEED).isEmpty();
    assertThat(taken).as("fast paths taken").containsAll(FastPath.ALL);
    assertThat(compared).as("cases that neither side refused").isGreaterThan(CASES * 85 / 100);
  }

  static String shrink(Comparison comparison, JsonNode body, String fault) {
    String parties = fault.substring(0, fault.indexOf(':'));
    JsonNode smallest =
        Shrinker.shrink(
            body,
            smaller ->
                comparison.fault(smaller).filter(found -> found.startsWith(parties)).isPresent());
    return smallest + "\n" + comparison.fault(smallest).orElse(fault) + "\n";
  }
}
