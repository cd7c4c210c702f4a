package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.BlockMatcher;
import dev.shardbench.engine.column.DecodedColumn;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.column.ValueTest;
import dev.shardbench.engine.query.Condition;
import dev.shardbench.engine.query.QueryCompiler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query on decoded columns in place of the index. Each test turns a block of consecutive
 * documents into a bit mask, with no branch on the values.
 */
record ColumnFilter(Condition condition, SegmentColumns segment) {
  private static final double TEST_NANOS = 1;

  /**
   * What each clause costs Lucene for each candidate: to decode or skip postings, or read points.
   */
  private static final double CLAUSE_NANOS = 8;

  /** A long list of clauses costs Lucene little more, since few of them meet any one candidate. */
  private static final int MAX_CLAUSES_PER_CANDIDATE = 3;

  private static final double SINGLE_TERM_NANOS = 2.5;

  /** A test of several ranges looks values up in a bit set of at most this size. */
  private static final long MAX_LOOK_UP_BITS = 1 << 22;

  /** The filter, or null where the path declines. */
  static @Nullable ColumnFilter tryOn(
      @Nullable Condition condition, SegmentMatches matches, PathChooser chooser)
      throws IOException {
    Map<String, DecodedColumn> decoded = new HashMap<>();
    boolean taken =
        chooser.attempt(
            FastPath.COLUMN_FILTERS,
            PathChooser.QUERY_SUBJECT,
            () ->
                condition == null
                    ? PathOutcome.QUERY_NEEDS_INDEX
                    : check(condition, decoded, matches, chooser));
    return taken && condition != null
        ? new ColumnFilter(
            condition, new SegmentColumns(matches.leaf(), matches.reader().maxDoc(), decoded))
        : null;
  }

  private static PathOutcome check(
      Condition condition,
      Map<String, DecodedColumn> decoded,
      SegmentMatches matches,
      PathChooser chooser)
      throws IOException {
    List<Condition.OnField> tests = condition.tests().toList();
    boolean oneTerm = QueryCompiler.unwrap(matches.weight().getQuery()) instanceof TermQuery;
    double perCandidate =
        oneTerm
            ? SINGLE_TERM_NANOS
            : CLAUSE_NANOS * Math.min(tests.size(), MAX_CLAUSES_PER_CANDIDATE);
    if (chooser.costsMore(
        matches.reader().maxDoc() * TEST_NANOS * tests.size(),
        (double) matches.estimate() * perCandidate)) {
      return PathOutcome.COSTS_MORE;
    }
    for (Condition.OnField test : tests) {
      if (test.column().storedRange(matches.reader()).width() > MAX_LOOK_UP_BITS
          && test.accepted().apply(matches.reader()).size() > 1) {
        return PathOutcome.VALUES_TOO_SPREAD;
      }
    }
    for (Condition.OnField test : tests) {
      PathOutcome outcome = DecodedColumns.decode(test.column(), decoded, matches, chooser);
      if (outcome != PathOutcome.TAKEN) {
        return outcome == PathOutcome.SWITCHED_OFF ? PathOutcome.NOT_DECODED : outcome;
      }
    }
    return PathOutcome.TAKEN;
  }

  double nanos() {
    return (double) segment.reader().maxDoc() * (double) condition.tests().count() * TEST_NANOS;
  }

  /** Passes the live matches on, or only counts them. */
  SegmentMatches.Reader open(BlockCollector next, boolean onlyCounts) throws IOException {
    BlockMatcher matcher = matcher(condition);
    Bits live = segment.reader().getLiveDocs();
    long[] mask = new long[BlockMatcher.WORDS];
    return (from, to) -> {
      for (int first = from; first < to; first += RowBlock.CAPACITY) {
        int size = Math.min(RowBlock.CAPACITY, to - first);
        matcher.match(first, size, mask);
        if (onlyCounts && live == null) {
          next.countMasked(size, mask);
        } else {
          next.addMasked(first, size, mask, live);
        }
      }
    };
  }

  private BlockMatcher matcher(Condition part) throws IOException {
    if (part instanceof Condition.All all) {
      return allOf(all.parts());
    } else if (part instanceof Condition.Any any) {
      return allOf(any.parts().stream().<Condition>map(Condition.Not::new).toList()).negate();
    } else if (part instanceof Condition.Not not) {
      return matcher(not.part()).negate();
    }
    return onField((Condition.OnField) part);
  }

  private BlockMatcher allOf(List<Condition> parts) throws IOException {
    List<BlockMatcher> matchers = new ArrayList<>();
    for (Condition part : parts) {
      matchers.add(matcher(part));
    }
    return BlockMatcher.allOf(matchers);
  }

  private BlockMatcher onField(Condition.OnField test) throws IOException {
    ValueRange stored = test.column().storedRange(segment.reader());
    List<ValueRange> ranges =
        test.accepted().apply(segment.reader()).stream()
            .map(stored::intersection)
            .filter(range -> !range.isEmpty())
            .toList();
    if (ranges.isEmpty()) {
      return BlockMatcher.constant(false);
    }
    DecodedColumn column = Objects.requireNonNull(segment.decoded().get(test.column().field()));
    return column.isComplete() && ranges.get(0).equals(stored)
        ? BlockMatcher.constant(true)
        : BlockMatcher.of(test.column(), column, ValueTest.of(ranges, stored));
  }
}
