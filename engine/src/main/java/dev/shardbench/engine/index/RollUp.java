package dev.shardbench.engine.index;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;

/**
 * The cells of one segment, as a Lucene index of one segment with a document for each cell. A cell
 * has the values of its dimensions, its weight as {@code _doc_count}, and the columns that {@link
 * StarTree} names. Its keywords have the same ordinals as in the segment.
 */
public record RollUp(StarTree tree, IndexSearcher searcher) {

  public static Path folder(Path shardFolder, LeafReaderContext segment, StarTree tree) {
    return shardFolder.resolve("roll-up-" + segment.ord + "-" + tree.dimensions().size());
  }

  public LeafReaderContext leaf() {
    return searcher.getLeafContexts().get(0);
  }

  public Weight createWeight(Query query) throws IOException {
    return searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1);
  }
}
