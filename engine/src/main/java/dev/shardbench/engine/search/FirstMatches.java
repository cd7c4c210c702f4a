package dev.shardbench.engine.search;

import static java.util.Objects.requireNonNull;

import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.aggregation.fastpath.PathOutcome;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.IndexMapping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.FieldExistsQuery;
import org.apache.lucene.search.IndexOrDocValuesQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PointInSetQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/** Where all matches have the same score, the best hits are the first ones. */
final class FirstMatches {
  private FirstMatches() {}

  /** The best hits, unless the path declines. */
  static Optional<ScoreDoc[]> search(ShardSearch search, int wanted) throws IOException {
    Query query = search.plan().query();
    if (!search.attempt(
        FastPath.FIRST_MATCHES,
        () ->
            scoresAlike(query, search.shard().mapping())
                ? PathOutcome.TAKEN
                : PathOutcome.SCORES_DIFFER)) {
      return Optional.empty();
    }
    IndexSearcher searcher = search.shard().searcher();
    Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE, 1);
    List<ScoreDoc> hits = new ArrayList<>();
    for (LeafReaderContext leaf : searcher.getLeafContexts()) {
      Scorer scorer = hits.size() < wanted ? weight.scorer(leaf) : null;
      if (scorer != null) {
        addFirst(scorer, leaf, search.after(), wanted, hits);
      }
    }
    search.countVisited(hits.size());
    return Optional.of(hits.toArray(ScoreDoc[]::new));
  }

  private static void addFirst(
      Scorer scorer,
      LeafReaderContext leaf,
      @Nullable ScoreDoc after,
      int wanted,
      List<ScoreDoc> hits)
      throws IOException {
    DocIdSetIterator matches = scorer.iterator();
    int document = matches.nextDoc();
    if (document == DocIdSetIterator.NO_MORE_DOCS) {
      return;
    }
    float score = scorer.score();
    if (after != null
        && score >= after.score
        && (score > after.score || document <= after.doc - leaf.docBase)) {
      if (score > after.score || after.doc - leaf.docBase >= leaf.reader().maxDoc()) {
        return;
      }
      document = matches.advance(after.doc - leaf.docBase + 1);
    }
    Bits live = leaf.reader().getLiveDocs();
    for (;
        document != DocIdSetIterator.NO_MORE_DOCS && hits.size() < wanted;
        document = matches.nextDoc()) {
      if (live == null || live.get(document)) {
        hits.add(new ScoreDoc(leaf.docBase + document, score));
      }
    }
  }

  /** A keyword has neither frequencies nor lengths. */
  private static boolean scoresAlike(Query query, IndexMapping mapping) {
    if (query instanceof BoostQuery boosted) {
      return scoresAlike(boosted.getQuery(), mapping);
    }
    if (query instanceof BooleanQuery bool) {
      return bool.clauses().stream()
          .filter(BooleanClause::isScoring)
          .allMatch(
              clause ->
                  (clause.isRequired() || bool.clauses().size() == 1)
                      && scoresAlike(clause.getQuery(), mapping));
    }
    if (query instanceof TermQuery term) {
      return requireNonNull(mapping.field(term.getTerm().field())).type() != FieldType.TEXT;
    }
    return query instanceof ConstantScoreQuery
        || query instanceof MatchAllDocsQuery
        || query instanceof MatchNoDocsQuery
        || query instanceof IndexOrDocValuesQuery
        || query instanceof MultiTermQuery
        || query instanceof PointInSetQuery
        || query instanceof FieldExistsQuery;
  }
}
