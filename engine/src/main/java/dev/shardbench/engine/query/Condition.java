package dev.shardbench.engine.query;

import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.index.IndexMapping;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.IOFunction;

/**
 * A query as tests on the doc values of single fields. It says which documents match, with no
 * scores.
 */
public sealed interface Condition {

  /**
   * Empty if the query, which must not be rewritten yet, has a part that doc values cannot test.
   */
  static Optional<Condition> of(Query query, IndexMapping mapping) {
    return Optional.ofNullable(new ConditionReader(mapping).read(query));
  }

  Stream<OnField> tests();

  /** With no parts, it always holds. */
  record All(List<Condition> parts) implements Condition {
    @Override
    public Stream<OnField> tests() {
      return parts.stream().flatMap(Condition::tests);
    }
  }

  /** With no parts, it never holds. */
  record Any(List<Condition> parts) implements Condition {
    @Override
    public Stream<OnField> tests() {
      return parts.stream().flatMap(Condition::tests);
    }
  }

  record Not(Condition part) implements Condition {
    @Override
    public Stream<OnField> tests() {
      return part.tests();
    }
  }

  /**
   * Holds if one of a document's values is accepted.
   *
   * @param accepted gives ascending ranges of a segment's stored values, which do not overlap
   */
  record OnField(FieldColumn column, IOFunction<LeafReader, List<ValueRange>> accepted)
      implements Condition {
    @Override
    public Stream<OnField> tests() {
      return Stream.of(this);
    }
  }
}
