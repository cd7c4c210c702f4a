package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.index.RollUp;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.index.StarTree;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;

/** Scans the cells of a segment's smallest roll-up that can answer, in place of its documents. */
final class FromRollUp extends SegmentFastPath<Collector> {
  /** A cell has a weight, and a column for each statistic. */
  private static final double CELL_COST_IN_DOCUMENTS = 2;

  private final Shard shard;
  private final StarTree tree;
  private final Query query;

  /** The query must not be rewritten yet. */
  FromRollUp(Shard shard, StarTree tree, Query query) {
    super(FastPath.ROLL_UP, plan -> true);
    this.shard = shard;
    this.tree = tree;
    this.query = query;
  }

  @Override
  PathOutcome attempt(Collector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException {
    List<RollUp> levels = shard.rollUps().get(matches.leaf().ord);
    if (levels.isEmpty()) {
      return check(tree, matches).whyMissing();
    }
    PathOutcome outcome = PathOutcome.NO_ROLL_UP;
    for (int i = 0; i < levels.size() && outcome != PathOutcome.TAKEN; i++) {
      outcome = attempt(levels.get(i), collector, matches, chooser);
    }
    return outcome;
  }

  private PathOutcome attempt(
      RollUp rollUp, Collector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException {
    RollUpCheck check = check(rollUp.tree(), matches);
    List<FieldColumn> columns = new ArrayList<>();
    PathOutcome outcome = matches.matchesAll() ? PathOutcome.TAKEN : check.query(query);
    if (outcome == PathOutcome.TAKEN) {
      outcome = check.aggregation(collector.plan(), columns);
    }
    if (outcome != PathOutcome.TAKEN) {
      return outcome;
    }
    SegmentMatches cells = cells(rollUp, matches);
    if (chooser.costsMore(
        (double) cells.estimate() * CELL_COST_IN_DOCUMENTS, (double) matches.estimate())) {
      return PathOutcome.COSTS_MORE;
    }
    var decoded = DecodedColumns.decodeAll(collector.plan().path(), columns, cells, chooser);
    RowSink sink =
        collector.open(new SegmentColumns(matches.leaf(), cells.estimate(), decoded, rollUp));
    chooser.trace().count(Trace.DOCUMENTS_VISITED, scan(cells, sink));
    return PathOutcome.TAKEN;
  }

  /** The number of matching documents, or -1 if the roll-up cannot tell. */
  int count(SegmentMatches matches) throws IOException {
    for (RollUp rollUp : shard.rollUps().get(matches.leaf().ord)) {
      if (check(rollUp.tree(), matches).query(query) == PathOutcome.TAKEN) {
        return count(rollUp, matches);
      }
    }
    return -1;
  }

  private int count(RollUp rollUp, SegmentMatches matches) throws IOException {
    NumericDocValues documents = DocValues.getNumeric(rollUp.leaf().reader(), StarTree.DOCUMENTS);
    long[] total = {0};
    scan(
        cells(rollUp, matches),
        rows -> {
          for (int i = 0; i < rows.size(); i++) {
            total[0] += documents.advanceExact(rows.documents()[i]) ? documents.longValue() : 0;
          }
        });
    return Math.toIntExact(total[0]);
  }

  private RollUpCheck check(StarTree level, SegmentMatches matches) {
    return new RollUpCheck(level, shard.mapping(), matches.reader());
  }

  private SegmentMatches cells(RollUp rollUp, SegmentMatches matches) throws IOException {
    Query ofCells = matches.matchesAll() ? new MatchAllDocsQuery() : new ConstantScoreQuery(query);
    return SegmentMatches.of(rollUp.leaf(), rollUp.createWeight(ofCells), null, false);
  }

  private static long scan(SegmentMatches cells, RowSink sink) throws IOException {
    BlockCollector blocks = new BlockCollector(sink, 0);
    cells.open(blocks).scan(0, cells.reader().maxDoc());
    return blocks.collected();
  }
}
