package dev.shardbench.engine.query;

import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.request.QuerySpec;
import dev.shardbench.engine.request.QuerySpec.Match;
import dev.shardbench.engine.request.QuerySpec.Range;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.automaton.Automaton;

/** The queries on one mapped field. A field that is not indexed is searched by its doc values. */
sealed interface FieldQueries permits StringQueries, NumberQueries, IpQueries {
  MappedField field();

  Query term(Scalar value);

  Query terms(List<Scalar> values);

  /** A range with at least one bound. */
  Query range(Range range);

  Query exists();

  default Query prefix(Scalar value) {
    throw needsStrings("prefix", value);
  }

  /** The terms that a wildcard or a regular expression matches. */
  default Query pattern(Scalar value, Function<Term, Automaton> syntax) {
    throw needsStrings("a pattern", value);
  }

  default Query match(Match match) {
    return term(match.text());
  }

  private InvalidInputException needsStrings(String query, Scalar value) {
    return value.invalid(
        "["
            + query
            + "] needs a keyword or text field, but ["
            + field().name()
            + "] is "
            + field().type());
  }

  /** A field that is not analysed has the whole text as one value. */
  default Query phrase(QuerySpec.Phrase phrase) {
    return term(phrase.text());
  }

  /** Whether to search the index, as opposed to the doc values. Refuses a field with neither. */
  default boolean useIndex(Scalar value) {
    if (!field().indexed() && !field().docValues()) {
      throw value.invalid("field [" + field().name() + "] has neither an index nor doc values");
    }
    return field().indexed();
  }
}
