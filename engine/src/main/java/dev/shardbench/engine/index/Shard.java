package dev.shardbench.engine.index;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;

/**
 * One read-only Lucene index. Its searcher has no executor, and scores as Elasticsearch does.
 *
 * @param number its place in its index, from 0
 * @param rollUps for each segment, in the order of {@link StarTree#levels}
 */
public record Shard(
    IndexDefinition index, int number, IndexSearcher searcher, List<List<RollUp>> rollUps) {
  public IndexMapping mapping() {
    return index.mapping();
  }

  public IndexReader reader() {
    return searcher.getIndexReader();
  }

  /** The query, ready to match documents with no scores. */
  public Weight createWeight(Query query) throws IOException {
    return searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1);
  }
}
