package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.TermTuples;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** {@code multi_terms}: a bucket for each combination of several fields' values. */
record MultiTermsAggregation(List<ValuesSource> sources, TermsRanking ranking)
    implements BucketAggregation {
  static MultiTermsAggregation parse(JsonValue json, List<AggregationRequest> children) {
    JsonObject body = TermsRanking.body(json, "terms");
    List<ValuesSource> sources =
        body.required("terms").list().stream()
            .map(term -> ValuesSource.parse(term.object("field", "missing")))
            .toList();
    if (sources.size() < 2) {
      throw body.required("terms").invalid("expected at least two fields; for one, use [terms]");
    }
    body.integerAtLeast("min_doc_count", 1, 1);
    return new MultiTermsAggregation(sources, TermsRanking.parse(body, children));
  }

  @Override
  public Bucketing bucketing(Binder binder) throws IOException {
    List<Bucketing.OfTerms> parts = new ArrayList<>();
    for (ValuesSource source : sources) {
      parts.add(binder.terms(source, null, null));
    }
    return TermTuples.of(parts, sources.get(0).field().path());
  }

  @Override
  public void reduce(ShardPartials partials, AggregationWriter out) throws IOException {
    List<BoundField> fields = partials.bucketing().fields();
    ranking.reduce(
        partials,
        out,
        key -> {
          List<BucketKey> parts = ((BucketKey.Tuple) key).parts();
          StringJoiner joined = new StringJoiner("|");
          out.json.writeArrayFieldStart("key");
          for (int i = 0; i < parts.size(); i++) {
            Object shown = fields.get(i).format().shown(parts.get(i));
            out.json.writeObject(shown);
            joined.add(shown.toString());
          }
          out.json.writeEndArray();
          out.text("key_as_string", joined.toString());
        });
  }

  @Override
  public boolean returnsEveryBucket() {
    return ranking.returnsEveryBucket();
  }
}
