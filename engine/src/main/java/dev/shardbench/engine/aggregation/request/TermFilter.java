package dev.shardbench.engine.aggregation.request;

import dev.shardbench.engine.json.Scalar;
import java.util.List;
import org.apache.lucene.util.automaton.ByteRunAutomaton;

/** The {@code include} or the {@code exclude} of a {@code terms} aggregation. */
public sealed interface TermFilter {
  /** These values exactly. */
  record Values(List<Scalar> values) implements TermFilter {}

  /** The keywords that a regular expression matches from end to end. */
  record Pattern(ByteRunAutomaton automaton) implements TermFilter {}

  /** The values whose hash falls in one of {@code count} parts. */
  record Partition(int number, int count) implements TermFilter {}
}
