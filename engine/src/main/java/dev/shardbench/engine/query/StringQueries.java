package dev.shardbench.engine.query;

import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.request.MinimumShouldMatch;
import dev.shardbench.engine.request.QuerySpec;
import dev.shardbench.engine.request.QuerySpec.Bound;
import dev.shardbench.engine.request.QuerySpec.Match;
import dev.shardbench.engine.request.QuerySpec.Range;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.SortedSetDocValuesField;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.AutomatonQuery;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.FieldExistsQuery;
import org.apache.lucene.search.IndexOrDocValuesQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.QueryBuilder;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/** Queries on a keyword or text field. */
record StringQueries(MappedField field) implements FieldQueries {
  static final Analyzer ANALYZER = new StandardAnalyzer();
  private static final QueryBuilder ANALYZED = new QueryBuilder(ANALYZER);

  /** Lucene builds no automaton for a longer prefix or bound. */
  private static final int MAX_AUTOMATON_BYTES = 1000;

  @Override
  public Query term(Scalar value) {
    if (!useIndex(value)) {
      return SortedSetDocValuesField.newSlowExactQuery(field.name(), new BytesRef(value.text()));
    }
    Query query = new TermQuery(new Term(field.name(), value.text()));
    return field.name().equals(IndexMapping.ID) || !field.scored()
        ? new ConstantScoreQuery(query)
        : query;
  }

  @Override
  public Query terms(List<Scalar> values) {
    List<BytesRef> terms = values.stream().map(value -> new BytesRef(value.text())).toList();
    return new TermInSetQuery(rewriteMethod(values.get(0)), field.name(), terms);
  }

  @Override
  public Query range(Range range) {
    Bound lower = range.lower();
    Bound upper = range.upper();
    return indexOrDocValues(
        Objects.requireNonNullElse(lower, upper).value(),
        method ->
            new TermRangeQuery(
                field.name(),
                bytes(lower),
                bytes(upper),
                lower == null || lower.inclusive(),
                upper == null || upper.inclusive(),
                method));
  }

  @Override
  public Query exists() {
    boolean hasNorms = field.type() == FieldType.TEXT && field.indexed();
    return field.docValues() || hasNorms
        ? new FieldExistsQuery(field.name())
        : new TermRangeQuery(field.name(), null, null, true, true);
  }

  @Override
  public Query prefix(Scalar value) {
    Term prefix = new Term(field.name(), automatonBytes(value));
    return indexOrDocValues(value, method -> new PrefixQuery(prefix, method));
  }

  @Override
  public Query match(Match match) {
    if (!useIndex(match.text()) || field.type() == FieldType.KEYWORD) {
      return term(match.text());
    }
    List<Query> words = words(match.text()).stream().map(this::term).toList();
    if (words.isEmpty()) {
      return match.noTermsMatchAll() ? new MatchAllDocsQuery() : new MatchNoDocsQuery();
    }
    return withMinimum(combined(words, match.allTerms()), match.minimumShouldMatch());
  }

  /** The terms that the analyzer makes of a text. */
  static List<Scalar> words(Scalar text) {
    List<Scalar> words = new ArrayList<>();
    try (TokenStream tokens = ANALYZER.tokenStream("", text.text())) {
      CharTermAttribute word = tokens.addAttribute(CharTermAttribute.class);
      tokens.reset();
      while (tokens.incrementToken()) {
        words.add(new Scalar(word.toString(), false, text.path()));
      }
      tokens.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return words;
  }

  /** All of the queries, or any. There must be at least one. */
  static Query combined(List<Query> queries, boolean all) {
    BooleanQuery.Builder builder = new BooleanQuery.Builder();
    queries.forEach(query -> builder.add(query, all ? Occur.MUST : Occur.SHOULD));
    return queries.size() == 1 ? queries.get(0) : builder.build();
  }

  /** Only a boolean query has a minimum. */
  static Query withMinimum(Query query, @Nullable MinimumShouldMatch minimum) {
    if (minimum == null || !(query instanceof BooleanQuery clauses)) {
      return query;
    }
    BooleanQuery.Builder builder = new BooleanQuery.Builder();
    clauses.forEach(builder::add);
    long optional =
        clauses.clauses().stream().filter(each -> each.getOccur() == Occur.SHOULD).count();
    return builder.setMinimumNumberShouldMatch(minimum.of((int) optional)).build();
  }

  @Override
  public Query pattern(Scalar value, Function<Term, Automaton> syntax) {
    Term term = new Term(field.name(), automatonBytes(value));
    try {
      return new AutomatonQuery(
          term,
          syntax.apply(term),
          Operations.DEFAULT_DETERMINIZE_WORK_LIMIT,
          false,
          rewriteMethod(value));
    } catch (TooComplexToDeterminizeException e) {
      throw new LimitExceededException(value.path(), "the pattern is too complex");
    } catch (IllegalArgumentException e) {
      throw value.invalid("not a regular expression: " + e.getMessage());
    }
  }

  @Override
  public Query phrase(QuerySpec.Phrase phrase) {
    if (!useIndex(phrase.text()) || field.type() == FieldType.KEYWORD) {
      return term(phrase.text());
    }
    Query query = ANALYZED.createPhraseQuery(field.name(), phrase.text().text(), phrase.slop());
    if (query == null) {
      return phrase.noTermsMatchAll() ? new MatchAllDocsQuery() : new MatchNoDocsQuery();
    }
    return field.scored() ? query : new ConstantScoreQuery(query);
  }

  /** Beside a narrow clause, doc values spare it reading the postings of all its terms. */
  private Query indexOrDocValues(
      Scalar value, Function<MultiTermQuery.RewriteMethod, Query> query) {
    Query usual = query.apply(rewriteMethod(value));
    return useIndex(value) && field.docValues()
        ? new IndexOrDocValuesQuery(usual, query.apply(MultiTermQuery.DOC_VALUES_REWRITE))
        : usual;
  }

  private MultiTermQuery.RewriteMethod rewriteMethod(Scalar value) {
    return useIndex(value)
        ? MultiTermQuery.CONSTANT_SCORE_BLENDED_REWRITE
        : MultiTermQuery.DOC_VALUES_REWRITE;
  }

  private static @Nullable BytesRef bytes(@Nullable Bound bound) {
    return bound == null ? null : automatonBytes(bound.value());
  }

  private static BytesRef automatonBytes(Scalar value) {
    BytesRef bytes = new BytesRef(value.text());
    if (bytes.length >= MAX_AUTOMATON_BYTES) {
      throw new LimitExceededException(
          value.path(), "a prefix or bound must be shorter than " + MAX_AUTOMATON_BYTES + " bytes");
    }
    return bytes;
  }
}
