package dev.shardbench.engine.query;

import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.FieldExistsQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PointInSetQuery;
import org.apache.lucene.search.PointRangeQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.IOFunction;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Condition} from the Lucene queries that {@link QueryCompiler} makes. */
record ConditionReader(IndexMapping mapping) {

  /** Null for a query that is no condition. */
  @Nullable Condition read(Query wrapped) {
    Query query = QueryCompiler.unwrap(wrapped);
    if (query instanceof MatchAllDocsQuery) {
      return new Condition.All(List.of());
    } else if (query instanceof MatchNoDocsQuery) {
      return new Condition.Any(List.of());
    } else if (query instanceof BooleanQuery bool) {
      return bool(bool);
    } else if (query instanceof FieldExistsQuery exists) {
      return onField(exists.getField(), segment -> List.of(ValueRange.EVERYTHING));
    } else if (query instanceof PointRangeQuery range) {
      ValueRange values = ValueRange.ofPoints(range.getLowerPoint(), range.getUpperPoint());
      return onField(range.getField(), segment -> List.of(values));
    } else if (query instanceof PointInSetQuery set) {
      return onField(
          set.getField(),
          segment ->
              set.getPackedPoints().stream()
                  .map(point -> ValueRange.ofPoints(point, point))
                  .toList());
    } else if (query instanceof TermQuery term) {
      return onField(term.getTerm().field(), segment -> valueOf(term.getTerm(), segment));
    } else if (query instanceof MultiTermQuery terms && isString(terms.getField())) {
      return onField(terms.getField(), segment -> ordinalsOf(terms, segment));
    }
    return null;
  }

  private @Nullable Condition bool(BooleanQuery bool) {
    List<Condition> required = new ArrayList<>();
    List<Condition> optional = new ArrayList<>();
    for (BooleanClause clause : bool) {
      Condition part = read(clause.getQuery());
      if (part == null) {
        return null;
      }
      (clause.getOccur() == BooleanClause.Occur.SHOULD ? optional : required)
          .add(clause.isProhibited() ? new Condition.Not(part) : part);
    }
    int minimum = bool.getMinimumNumberShouldMatch();
    if (minimum == 1 || bool.clauses().stream().noneMatch(BooleanClause::isRequired)) {
      required.add(new Condition.Any(optional));
    }
    return minimum > 1 ? null : new Condition.All(required);
  }

  private @Nullable Condition onField(
      String name, IOFunction<LeafReader, List<ValueRange>> accepted) {
    MappedField field = mapping.fieldsByName().get(name);
    return field == null || !field.docValues()
        ? null
        : new Condition.OnField(FieldColumn.of(field), accepted);
  }

  private boolean isString(String name) {
    MappedField field = mapping.fieldsByName().get(name);
    return field != null && field.type().isString();
  }

  /** The only other field with both terms and doc values is a boolean. */
  private List<ValueRange> valueOf(Term term, LeafReader segment) throws IOException {
    long value =
        isString(term.field())
            ? DocValues.getSortedSet(segment, term.field()).lookupTerm(term.bytes())
            : term.bytes().equals(MappedField.booleanTerm(0)) ? 0 : 1;
    return value < 0 ? List.of() : List.of(new ValueRange(value, value));
  }

  private static List<ValueRange> ordinalsOf(MultiTermQuery query, LeafReader segment)
      throws IOException {
    SortedSetDocValues dictionary = DocValues.getSortedSet(segment, query.getField());
    if (dictionary.getValueCount() == 0) {
      return List.of();
    }
    TermsEnum matching =
        query.getTermsEnum(
            new FilterLeafReader.FilterTerms(Terms.getTerms(segment, query.getField())) {
              @Override
              public TermsEnum iterator() throws IOException {
                return dictionary.termsEnum();
              }
            });
    List<ValueRange> runs = new ArrayList<>();
    while (matching.next() != null) {
      long ordinal = matching.ord();
      boolean continues = !runs.isEmpty() && runs.get(runs.size() - 1).max() == ordinal - 1;
      runs.add(new ValueRange(continues ? runs.remove(runs.size() - 1).min() : ordinal, ordinal));
    }
    return runs;
  }
}
