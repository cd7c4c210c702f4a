package dev.shardbench.engine.aggregation.request;

import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.LimitExceededException;
import java.util.List;
import org.apache.lucene.util.automaton.ByteRunAutomaton;
import org.apache.lucene.util.automaton.RegExp;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;

/** Reads a {@code terms} aggregation. */
final class TermsParser {
  private static final int DEFAULT_SIZE = 10;
  private static final int MAX_PATTERN_LENGTH = 1000;

  private TermsParser() {}

  static Definition parse(JsonValue json, List<AggregationRequest> children) {
    JsonObject body =
        json.object(
            "field",
            "missing",
            "format",
            "size",
            "shard_size",
            "min_doc_count",
            "shard_min_doc_count",
            "show_term_doc_count_error",
            "order",
            "include",
            "exclude");
    BucketOrder order =
        body.optional("order")
            .map(value -> OrderParser.parse(value, children))
            .orElse(BucketOrder.BY_COUNT);
    int size = body.integerAtLeast("size", 1, DEFAULT_SIZE);
    int defaultShardSize = order.startsWithKey() ? size : (int) (size * 1.5 + 10);
    int minDocCount = body.integerAtLeast("min_doc_count", 0, 1);
    TermFilter include = body.optional("include").map(TermsParser::filter).orElse(null);
    TermFilter exclude = body.optional("exclude").map(TermsParser::filter).orElse(null);
    if (exclude instanceof TermFilter.Partition
        || (exclude != null && include instanceof TermFilter.Partition)) {
      throw body.invalid("a partition goes in [include], and cannot be combined with [exclude]");
    }
    return new Definition.Terms(
        DefinitionParser.source(body),
        size,
        Math.max(size, body.integerAtLeast("shard_size", 1, defaultShardSize)),
        minDocCount,
        Math.min(minDocCount, body.integerAtLeast("shard_min_doc_count", 0, 0)),
        body.bool("show_term_doc_count_error", false),
        order,
        include,
        exclude);
  }

  private static TermFilter filter(JsonValue json) {
    if (json.node().isArray()) {
      return new TermFilter.Values(json.list().stream().map(JsonValue::scalar).toList());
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
    return new TermFilter.Partition(number, count);
  }

  private static TermFilter pattern(JsonValue json) {
    if (json.text().length() > MAX_PATTERN_LENGTH) {
      throw new LimitExceededException(
          json.path(),
          "a regular expression may have at most " + MAX_PATTERN_LENGTH + " characters");
    }
    try {
      return new TermFilter.Pattern(new ByteRunAutomaton(new RegExp(json.text()).toAutomaton()));
    } catch (TooComplexToDeterminizeException e) {
      throw new LimitExceededException(json.path(), "the regular expression is too complex");
    } catch (IllegalArgumentException e) {
      throw json.invalid("not a regular expression: " + e.getMessage());
    }
  }
}
