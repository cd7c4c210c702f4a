package dev.shardbench.engine.search;

import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.aggregation.fastpath.PathChooser;
import dev.shardbench.engine.aggregation.fastpath.PathOutcome;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.query.NumberQueries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.SortedNumericSelector;
import org.apache.lucene.search.SortedNumericSortField;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.bkd.BKDConfig;

/**
 * Finds sorted hits by searching only the best values of the first sort field. The points trees
 * give a threshold that enough documents should pass; if too few of those match, it is lowered.
 */
final class SortThreshold {
  private static final String SUBJECT = "sort";

  /** The first attempt allows for this many times the documents that an even spread would need. */
  private static final int SAFETY_FACTOR = 2;

  private static final int WIDENING = 8;

  /** With more than this share of a segment past the threshold, a plain search is as cheap. */
  private static final double MAX_SHARE = 0.25;

  /** Runs a query, and returns its best hits. */
  interface Searcher {
    ScoreDoc[] best(Query query) throws IOException;
  }

  private final Shard shard;
  private final Query query;
  private final int wanted;
  private final PathChooser chooser;
  private ScoreDoc[] best = {};

  private SortThreshold(Shard shard, Query query, int wanted, PathChooser chooser) {
    this.shard = shard;
    this.query = query;
    this.wanted = wanted;
    this.chooser = chooser;
  }

  /** The best hits, unless the path declines. */
  static Optional<ScoreDoc[]> search(
      Shard shard, Query query, SortField first, int wanted, PathChooser chooser, Searcher searcher)
      throws IOException {
    if (!(first instanceof SortedNumericSortField sort)) {
      return Optional.empty();
    }
    SortThreshold path = new SortThreshold(shard, query, wanted, chooser);
    PathOutcome outcome =
        chooser.isOn(FastPath.SORT_THRESHOLD)
            ? path.attempt(sort, searcher)
            : PathOutcome.SWITCHED_OFF;
    chooser.record(FastPath.SORT_THRESHOLD, SUBJECT, shard.reader().leaves().size(), outcome);
    return outcome == PathOutcome.TAKEN ? Optional.of(path.best) : Optional.empty();
  }

  private PathOutcome attempt(SortedNumericSortField sort, Searcher searcher) throws IOException {
    MappedField field = shard.mapping().field(sort.getField());
    if (field == null || !field.indexed() || !field.type().hasPoints()) {
      return PathOutcome.NOT_INDEXED;
    }
    boolean descending = sort.getReverse();
    boolean byBestValue = descending == (sort.getSelector() == SortedNumericSelector.Type.MAX);
    Weight weight = shard.createWeight(query);
    List<PointValues> trees = new ArrayList<>();
    long estimate = 1;
    boolean allHaveValues = true;
    for (LeafReaderContext leaf : shard.reader().leaves()) {
      PointValues points = leaf.reader().getPointValues(field.name());
      allHaveValues &= points != null && points.getDocCount() == leaf.reader().maxDoc();
      if (points != null) {
        if (!byBestValue && points.size() > points.getDocCount()) {
          return PathOutcome.MULTI_VALUED;
        }
        trees.add(points);
      }
      ScorerSupplier matches = weight.scorerSupplier(leaf);
      estimate += matches == null ? 0 : Math.min(matches.cost(), leaf.reader().maxDoc());
    }
    long limit =
        (long) (MAX_SHARE * (double) trees.stream().mapToLong(PointValues::size).max().orElse(0));
    long passing =
        Math.max(wanted, (long) SAFETY_FACTOR * wanted * shard.reader().maxDoc() / estimate);
    if (chooser.costsMore(
        (double) Math.max(passing, BKDConfig.DEFAULT_MAX_POINTS_IN_LEAF_NODE), (double) estimate)) {
      return PathOutcome.COSTS_MORE;
    }
    for (; passing <= limit; passing *= WIDENING) {
      ValueRange range = bestValues(trees, passing, descending);
      if (!allHaveValues && range.contains((Long) sort.getMissingValue())) {
        return PathOutcome.MISSING_VALUE;
      }
      best =
          searcher.best(
              new BooleanQuery.Builder()
                  .add(query, BooleanClause.Occur.MUST)
                  .add(NumberQueries.within(field, range), BooleanClause.Occur.FILTER)
                  .build());
      if (best.length == wanted) {
        return PathOutcome.TAKEN;
      }
    }
    return PathOutcome.TOO_FEW_PAST_THRESHOLD;
  }

  /** The narrowest range at the best end that is known to hold this many values of one segment. */
  private static ValueRange bestValues(List<PointValues> trees, long count, boolean descending)
      throws IOException {
    ValueRange range = ValueRange.EVERYTHING;
    for (PointValues points : trees) {
      if (points.size() >= count) {
        PointValues.PointTree leaf =
            leafAt(points.getPointTree(), descending ? points.size() - count : count - 1);
        range =
            range.intersection(
                descending
                    ? new ValueRange(ValueRange.unpack(leaf.getMinPackedValue()), Long.MAX_VALUE)
                    : new ValueRange(Long.MIN_VALUE, ValueRange.unpack(leaf.getMaxPackedValue())));
      }
    }
    return range;
  }

  /** Moves to the leaf that holds the value of this rank, counted from the smallest. */
  private static PointValues.PointTree leafAt(PointValues.PointTree node, long rank)
      throws IOException {
    long left = rank;
    while (node.moveToChild()) {
      long lower = node.size();
      if (left >= lower) {
        left -= lower;
        node.moveToSibling();
      }
    }
    return node;
  }
}
