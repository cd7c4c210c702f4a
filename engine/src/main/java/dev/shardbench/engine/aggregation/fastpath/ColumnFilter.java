package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.DecodedColumn;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.column.ValueTest;
import dev.shardbench.engine.query.Condition;
import dev.shardbench.engine.query.QueryCompiler;
import java.io.IOException;
import java.util.Arrays;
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
  private static final double TEST_NANOS = 1.5;

  /**
   * What each clause costs Lucene for each candidate: to decode or skip postings, or read points.
   */
  private static final double CLAUSE_NANOS = 8;

  private static final double SINGLE_TERM_NANOS = 2.5;

  /** A test of several ranges looks values up in a bit set of at most this size. */
  private static final long MAX_LOOK_UP_BITS = 1 << 22;

  private static final int WORDS = RowBlock.CAPACITY / Long.SIZE;

  /** Overwrites the mask. The bits past the block's size mean nothing. */
  private interface Matcher {
    void match(RowBlock block, long[] mask) throws IOException;
  }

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
    if (chooser.costsMore(
        matches.reader().maxDoc() * TEST_NANOS,
        (double) matches.estimate() * (oneTerm ? SINGLE_TERM_NANOS : CLAUSE_NANOS))) {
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

  /** A stage that takes blocks of consecutive documents, and passes on the live ones that match. */
  RowSink open(BlockCollector next) throws IOException {
    Matcher matcher = matcher(condition);
    Bits live = segment.reader().getLiveDocs();
    long[] mask = new long[WORDS];
    return block -> {
      matcher.match(block, mask);
      next.addMasked(block.documents()[0], block.size(), mask, live);
    };
  }

  private Matcher matcher(Condition part) throws IOException {
    if (part instanceof Condition.All all) {
      return allOf(all.parts());
    } else if (part instanceof Condition.Any any) {
      return negated(allOf(any.parts().stream().<Condition>map(Condition.Not::new).toList()));
    } else if (part instanceof Condition.Not not) {
      return negated(matcher(not.part()));
    }
    return onField((Condition.OnField) part);
  }

  private static Matcher negated(Matcher matcher) {
    return (block, mask) -> {
      matcher.match(block, mask);
      for (int word = 0; word < WORDS; word++) {
        mask[word] = ~mask[word];
      }
    };
  }

  private Matcher allOf(List<Condition> parts) throws IOException {
    Matcher[] matchers = new Matcher[parts.size()];
    for (int i = 0; i < matchers.length; i++) {
      matchers[i] = matcher(parts.get(i));
    }
    long[] ofPart = new long[WORDS];
    return (block, mask) -> {
      Arrays.fill(mask, -1);
      long any = -1;
      for (int i = 0; i < matchers.length && any != 0; i++) {
        matchers[i].match(block, ofPart);
        any = 0;
        for (int word = 0; word < WORDS; word++) {
          mask[word] &= ofPart[word];
          any |= mask[word];
        }
      }
    };
  }

  private Matcher onField(Condition.OnField test) throws IOException {
    ValueRange stored = test.column().storedRange(segment.reader());
    List<ValueRange> ranges =
        test.accepted().apply(segment.reader()).stream()
            .map(stored::intersection)
            .filter(range -> !range.isEmpty())
            .toList();
    if (ranges.isEmpty()) {
      return (block, mask) -> Arrays.fill(mask, 0);
    }
    DecodedColumn column = Objects.requireNonNull(segment.decoded().get(test.column().field()));
    if (column.isComplete() && ranges.get(0).equals(stored)) {
      return (block, mask) -> Arrays.fill(mask, -1);
    }
    ValueTest values = ValueTest.of(ranges);
    long[] found = new long[WORDS];
    int[] first = {0};
    RowSink marking =
        segment.read(
            test.column(),
            column.isComplete()
                ? rows -> values.test(rows.values(), rows.size(), found)
                : scattering(values, first, found));
    return (block, mask) -> {
      first[0] = block.documents()[0];
      Arrays.fill(found, 0);
      marking.accept(block);
      System.arraycopy(found, 0, mask, 0, WORDS);
    };
  }

  /** For rows that are not one for each document. */
  private static RowSink scattering(ValueTest values, int[] firstDocument, long[] ofDocuments) {
    long[] ofRows = new long[WORDS];
    return rows -> {
      values.test(rows.values(), rows.size(), ofRows);
      for (int row = 0; row < rows.size(); row++) {
        int offset = rows.documents()[row] - firstDocument[0];
        ofDocuments[offset >>> 6] |= ((ofRows[row >>> 6] >>> row) & 1) << offset;
      }
    };
  }
}
