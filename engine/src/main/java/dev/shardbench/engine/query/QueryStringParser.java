package dev.shardbench.engine.query;

import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.engine.request.QuerySpec;
import dev.shardbench.engine.request.QuerySpec.Bound;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.WildcardQuery;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.RegExp;
import org.jspecify.annotations.Nullable;

/** Reads a {@code query_string} with Lucene's parser, and makes each clause as the mapping says. */
final class QueryStringParser extends QueryParser {
  /** What Lucene gives as the field of a clause that names none. */
  private static final String UNNAMED = "";

  private static final String ALL = "*";

  /** The parser calls itself for each bracket. */
  private static final int MAX_BRACKETS = 1024;

  private static final Pattern COMPARISON = Pattern.compile("([<>])(=?)(.+)", Pattern.DOTALL);

  private final QueryCompiler compiler;
  private final QuerySpec.QueryString request;
  private final List<String> defaults;

  QueryStringParser(QueryCompiler compiler, QuerySpec.QueryString request) {
    super(UNNAMED, StringQueries.ANALYZER);
    this.compiler = compiler;
    this.request = request;
    defaults = request.fields().isEmpty() ? compiler.mapping().defaultFields() : request.fields();
    setDefaultOperator(request.allTerms() ? Operator.AND : Operator.OR);
    setSplitOnWhitespace(false);
    setPhraseSlop(request.phraseSlop());
  }

  Query query() {
    Scalar text = request.text();
    if (text.text().chars().filter(each -> each == '(').count() > MAX_BRACKETS) {
      throw new LimitExceededException(
          text.path(), "it has more than " + MAX_BRACKETS + " brackets");
    }
    try {
      return text.text().isBlank()
          ? new MatchNoDocsQuery()
          : StringQueries.withMinimum(parse(text.text()), request.minimumShouldMatch());
    } catch (ParseException e) {
      throw text.invalid(String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  @Override
  protected @Nullable Query getFieldQuery(String name, String text, boolean quoted) {
    if (name.equals("_exists_")) {
      return exists(text);
    }
    if (quoted) {
      return getFieldQuery(name, text, request.phraseSlop());
    }
    Matcher comparison = COMPARISON.matcher(text);
    if (!name.equals(UNNAMED) && comparison.matches()) {
      boolean inclusive = !comparison.group(2).isEmpty();
      return comparison.group(1).equals(">")
          ? getRangeQuery(name, comparison.group(3), null, inclusive, true)
          : getRangeQuery(name, null, comparison.group(3), true, inclusive);
    }
    return ofWords(
        name,
        text,
        field -> new QuerySpec.Match(field, scalar(text), request.allTerms(), null, false));
  }

  @Override
  protected @Nullable Query getFieldQuery(String name, String text, int slop) {
    return name.equals("_exists_")
        ? exists(text)
        : ofWords(name, text, field -> new QuerySpec.Phrase(field, scalar(text), slop, false));
  }

  /** Text without a word makes no clause, and a date is read in the request's time zone. */
  private @Nullable Query ofWords(String name, String text, Function<String, QuerySpec> query) {
    return onFields(
        name,
        field ->
            switch (field.type()) {
              case TEXT ->
                  StringQueries.words(scalar(text)).isEmpty()
                      ? null
                      : compiler.compile(query.apply(field.name()));
              case DATE -> range(field, bound(text, true), bound(text, true));
              default -> compiler.compile(query.apply(field.name()));
            });
  }

  @Override
  protected @Nullable Query getRangeQuery(
      String name, @Nullable String from, @Nullable String to, boolean withFrom, boolean withTo) {
    return onFields(
        name,
        field ->
            range(
                field,
                from == null ? null : bound(normalized(field, from), withFrom),
                to == null ? null : bound(normalized(field, to), withTo)));
  }

  private Query range(MappedField field, @Nullable Bound lower, @Nullable Bound upper) {
    return compiler.compile(
        new QuerySpec.Range(field.name(), lower, upper, null, request.timeZone()));
  }

  @Override
  protected @Nullable Query getPrefixQuery(String name, String prefix) {
    return onFields(
        name,
        field -> {
          FieldQueries queries = compiler.queriesOn(field);
          if (field.type() != FieldType.TEXT || !request.analyzesPrefixes()) {
            return queries.prefix(scalar(normalized(field, prefix)));
          }
          List<Scalar> words = StringQueries.words(scalar(prefix));
          List<Query> clauses = new ArrayList<>();
          for (int i = 0; i < words.size(); i++) {
            clauses.add(
                i < words.size() - 1 ? queries.term(words.get(i)) : queries.prefix(words.get(i)));
          }
          return clauses.isEmpty() ? null : StringQueries.combined(clauses, request.allTerms());
        });
  }

  @Override
  protected @Nullable Query getWildcardQuery(String name, String pattern) {
    if (pattern.equals(ALL) && (!name.equals(UNNAMED) || defaults.size() == 1)) {
      String only = name.equals(UNNAMED) ? defaults.get(0).replaceFirst("\\^.*", "") : name;
      return only.equals(ALL) ? new MatchAllDocsQuery() : exists(only);
    }
    return ofPattern(name, pattern, WildcardQuery::toAutomaton);
  }

  @Override
  protected @Nullable Query getRegexpQuery(String name, String pattern) {
    return ofPattern(name, pattern, term -> new RegExp(term.text()).toAutomaton());
  }

  private @Nullable Query ofPattern(String name, String pattern, Function<Term, Automaton> syntax) {
    return onFields(
        name,
        field -> compiler.queriesOn(field).pattern(scalar(normalized(field, pattern)), syntax));
  }

  @Override
  protected Query getFuzzyQuery(String name, String text, float similarity) {
    throw request.text().invalid("the fuzzy term [" + text + "~] is not supported");
  }

  /** Clauses that only exclude do so from all documents. */
  @Override
  protected @Nullable Query getBooleanQuery(List<BooleanClause> clauses) throws ParseException {
    List<BooleanClause> all = new ArrayList<>(clauses);
    if (!all.isEmpty() && all.stream().allMatch(BooleanClause::isProhibited)) {
      all.add(new BooleanClause(new MatchAllDocsQuery(), Occur.FILTER));
    }
    return super.getBooleanQuery(all);
  }

  private Query exists(String field) {
    return compiler.compile(new QuerySpec.Exists(scalar(field)));
  }

  /** A document scores as in its best field. Null if the text makes a clause on no field. */
  private @Nullable Query onFields(String name, Function<MappedField, @Nullable Query> clause) {
    Map<MappedField, Float> fields = fields(name.equals(UNNAMED) ? defaults : List.of(name));
    if (fields.isEmpty()) {
      return new MatchNoDocsQuery();
    }
    List<Query> queries = new ArrayList<>();
    fields.forEach(
        (field, boost) -> {
          Query query = leniently(field, clause);
          if (query != null) {
            queries.add(boost == 1 ? query : new BoostQuery(query, boost));
          }
        });
    return queries.isEmpty()
        ? null
        : queries.size() == 1 ? queries.get(0) : new DisjunctionMaxQuery(queries, 0);
  }

  private @Nullable Query leniently(
      MappedField field, Function<MappedField, @Nullable Query> clause) {
    try {
      return clause.apply(field);
    } catch (InvalidInputException e) {
      if (e instanceof LimitExceededException
          || !Objects.requireNonNullElse(request.lenient(), defaults.contains(ALL))) {
        throw e;
      }
      return new MatchNoDocsQuery();
    }
  }

  /** Each with its boost. */
  private Map<MappedField, Float> fields(List<String> patterns) {
    Map<MappedField, Float> fields = new LinkedHashMap<>();
    for (String written : patterns) {
      String[] parts = written.split("\\^", 2);
      if (parts.length > 1 && !parts[1].matches("\\d{1,9}(\\.\\d+)?")) {
        throw request.text().invalid("[" + written + "] is not a field with a boost");
      }
      MappedField named = compiler.mapping().field(parts[0]);
      for (MappedField field : named == null ? compiler.mapping().fields() : List.of(named)) {
        if (new NamePattern(parts[0]).matches(field.name())) {
          fields.merge(field, parts.length > 1 ? Float.parseFloat(parts[1]) : 1, (a, b) -> a * b);
        }
      }
    }
    return fields;
  }

  private static String normalized(MappedField field, String text) {
    return field.type() == FieldType.TEXT
        ? StringQueries.ANALYZER.normalize(field.name(), text).utf8ToString()
        : text;
  }

  private Bound bound(String text, boolean inclusive) {
    return new Bound(scalar(text), inclusive);
  }

  private Scalar scalar(String text) {
    return new Scalar(text, false, request.text().path());
  }
}
