package dev.shardbench.engine.query;

import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.request.QuerySpec;
import dev.shardbench.engine.request.QuerySpec.Match;
import dev.shardbench.engine.request.QuerySpec.Range;
import java.util.List;
import org.apache.lucene.search.Query;

/** The queries on one mapped field. A field that is not indexed is searched by its doc values. */
sealed interface FieldQueries permits StringQueries, NumberQueries {
  MappedField field();

  Query term(Scalar value);

  Query terms(List<Scalar> values);

  /** A range with at least one bound. */
  Query range(Range range);

  Query exists();

  Query prefix(Scalar value);

  Query match(Match match);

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
