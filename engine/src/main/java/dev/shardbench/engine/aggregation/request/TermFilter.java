package dev.shardbench.engine.aggregation.request;

import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.json.Scalar;
import java.util.List;
import org.apache.lucene.util.automaton.ByteRunAutomaton;
import org.apache.lucene.util.automaton.RegExp;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;

/** The {@code include} or the {@code exclude} of a {@code terms} aggregation. */
public sealed interface TermFilter {
  int MAX_PATTERN_LENGTH = 1000;

  /** These values exactly. */
  record Values(List<Scalar> values) implements TermFilter {}

  /** The keywords that a regular expression matches from end to end. */
  record Pattern(ByteRunAutomaton automaton) implements TermFilter {}

  /** The values whose hash falls in one of {@code count} parts. */
  record Partition(int number, int count) implements TermFilter {}

  static TermFilter parse(JsonValue json) {
    if (json.node().isArray()) {
      return new Values(json.list().stream().map(JsonValue::scalar).toList());
    }
    if (!json.node().isObject()) {
      return pattern(json);
    }
    JsonObject body = json.object("partition", "num_partitions");
    int count = body.required("num_partitions").integerAtLeast(1);
    int number = body.required("partition").integerAtLeast(0);
    if (number >= count) {
      throw body.invalid("[partition] must be less than [num_partitions]");
    }
    return new Partition(number, count);
  }

  private static TermFilter pattern(JsonValue json) {
    if (json.text().length() > MAX_PATTERN_LENGTH) {
      throw new LimitExceededException(
          json.path(),
          "a regular expression may have at most " + MAX_PATTERN_LENGTH + " characters");
    }
    try {
      return new Pattern(new ByteRunAutomaton(new RegExp(json.text()).toAutomaton()));
    } catch (TooComplexToDeterminizeException e) {
      throw new LimitExceededException(json.path(), "the regular expression is too complex");
    } catch (IllegalArgumentException e) {
      throw json.invalid("not a regular expression: " + e.getMessage());
    }
  }
}
