package dev.shardbench.reports.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.text.JsonSummary;
import dev.shardbench.reports.verdict.JudgedRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Compares today's verdicts on a stored run with the summary that its release wrote. */
final class StoredSummary {
  private static final ObjectMapper JSON = new ObjectMapper();

  private StoredSummary() {}

  static void assertSameVerdicts(RunRecord run, Path summary) throws IOException {
    JsonNode then = JSON.readTree(summary.toFile());
    JsonNode now = JSON.readTree(JsonSummary.of(JudgedRun.of(run)));
    if (!then.has("measurements")) {
      ((ObjectNode) now).remove("measurements");
    }

    for (String key : List.of("status", "verdict", "answers", "metric", "samples")) {
      assertThat(now.findValues(key)).as(key).isNotEmpty();
    }
    for (String key :
        List.of(
            "status",
            "verdict",
            "result",
            "answers",
            "saturated",
            "confidence",
            "metric",
            "samples",
            "sample",
            "samples_to_settle")) {
      assertThat(now.findValues(key)).as(key).isEqualTo(then.findValues(key));
    }
    for (String key : List.of("ratio", "low", "high")) {
      assertThat(numbers(now, key)).as(key).containsExactly(numbers(then, key), within(1e-9));
    }
    // A side's value now comes from all its ratios together, so it may have moved a little.
    for (String key : List.of("variant_value", "baseline_value")) {
      double[] before = numbers(then, key);
      double[] after = numbers(now, key);
      IntStream.range(0, before.length)
          .forEach(
              i -> assertThat(after[i]).as(key).isCloseTo(before[i], within(0.02 * before[i])));
    }
  }

  private static double[] numbers(JsonNode summary, String key) {
    return summary.findValues(key).stream().mapToDouble(JsonNode::asDouble).toArray();
  }
}
