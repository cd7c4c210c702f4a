package dev.shardbench.engine.index;

import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;

/**
 * One read-only Lucene index. Its searcher has no executor, and scores as Elasticsearch does.
 *
 * @param number its place in its index, from 0
 */
public record Shard(IndexDefinition index, int number, IndexSearcher searcher) {
  public Mapping mapping() {
    return index.mapping();
  }

  public IndexReader reader() {
    return searcher.getIndexReader();
  }
}
