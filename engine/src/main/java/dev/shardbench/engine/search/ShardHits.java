package dev.shardbench.engine.search;

import org.apache.lucene.search.ScoreDoc;

/**
 * The best hits of one shard.
 *
 * @param matches exact up to the limit asked for, and otherwise some number above that limit
 * @param maxScore NaN where there is none to report
 */
record ShardHits(ScoreDoc[] best, long matches, float maxScore) {}
