package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.search.SearchBody;
import java.util.List;
import java.util.Optional;

/** A search that wants a few fields need not read and parse each hit's whole source. */
final class DocValuesForSource extends Rewrite.OfBody {
  DocValuesForSource() {
    super(
        "doc-values-for-source",
        "Read the fields from doc values, in place of _source",
        "The values come under fields, as sorted lists and in the server's format.");
  }

  @Override
  Optional<Edit> edit(Search search) {
    JsonNode source = search.body().path("_source");
    List<JsonNode> names =
        SearchBody.oneOrMany(source.isObject() ? source.path("includes") : source);
    if (!search.returnsHits()
        || names.isEmpty()
        || source.isBoolean()
        || search.body().has("docvalue_fields")) {
      return Optional.empty();
    }
    boolean stored =
        names.stream()
            .map(name -> search.field(name.asText()))
            .allMatch(
                field ->
                    field
                        .filter(
                            each ->
                                each.type().matches(Fields.EXACT)
                                    && Fields.has(each, "doc_values")
                                    && !each.isInNested())
                        .isPresent());
    return Optional.of(
        new Edit(
            Json.copy(search.body()).put("_source", false).set("docvalue_fields", Json.list(names)),
            Terms.of(Terms.Aim.OTHER_ANSWERS)
                .onlyIf(stored, "some of its fields have no doc values")));
  }
}
