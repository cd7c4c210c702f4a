package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.ValueFormat;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.ValuesCollector;
import dev.shardbench.engine.aggregation.reduce.ExactPercentiles;
import dev.shardbench.engine.aggregation.reduce.ShardPartial;
import dev.shardbench.engine.aggregation.reduce.SortValue;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.Scalar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code percentiles}. They are exact, which meets any {@code compression}. */
record PercentilesAggregation(ValuesSource source, double[] percents, boolean keyed)
    implements Aggregation {

  static PercentilesAggregation parse(JsonValue json) {
    JsonObject body = json.object("field", "missing", "format", "percents", "keyed", "tdigest");
    body.optional("tdigest")
        .flatMap(digest -> digest.object("compression").optional("compression"))
        .ifPresent(
            compression -> {
              if (compression.number() < 0) {
                throw compression.expected("a number that is not negative");
              }
            });
    double[] percents =
        body.optional("percents")
            .map(PercentilesAggregation::percents)
            .orElse(new double[] {1, 5, 25, 50, 75, 95, 99});
    return new PercentilesAggregation(ValuesSource.parse(body), percents, body.bool("keyed", true));
  }

  private static double[] percents(JsonValue json) {
    double[] percents = json.oneOrMany().stream().mapToDouble(JsonValue::number).sorted().toArray();
    if (percents.length == 0
        || percents[0] < 0
        || percents[percents.length - 1] > 100
        || Arrays.stream(percents).distinct().count() < percents.length) {
      throw json.invalid("expected one or more different numbers from 0 to 100");
    }
    return percents;
  }

  @Override
  public AggregationPlan plan(AggregationRequest request, PlanScope scope) {
    BoundField field = scope.binder().field(source, BoundField.Use.ARITHMETIC);
    Scalar missing = source.missing();
    if (missing != null
        && Double.isInfinite(
            field.column().encoding().decode(field.column().missing().orElseThrow()))) {
      throw missing.invalid("expected a finite number");
    }
    return new AggregationPlan.Values(request.path(), field);
  }

  @Override
  public void reduce(ShardPartials partials, AggregationWriter out) throws IOException {
    double[] values = values(partials.all(), percents);
    out.json.writeFieldName("values");
    if (keyed) {
      out.json.writeStartObject();
      for (int i = 0; i < percents.length; i++) {
        write(Double.toString(percents[i]), values[i], partials.format(), out);
      }
      out.json.writeEndObject();
      return;
    }
    out.json.writeStartArray();
    for (int i = 0; i < percents.length; i++) {
      out.json.writeStartObject();
      out.json.writeNumberField("key", percents[i]);
      write("value", values[i], partials.format(), out);
      out.json.writeEndObject();
    }
    out.json.writeEndArray();
  }

  private static void write(String name, double value, ValueFormat format, AggregationWriter out)
      throws IOException {
    if (Double.isNaN(value)) {
      out.json.writeNullField(name);
    } else {
      out.json.writeNumberField(name, value);
      out.text(name + "_as_string", format.format(value));
    }
  }

  @Override
  public SortValue sortValue(AggregationRequest request, OrderPath path) {
    path.requireEndsAt(request);
    for (double percent : percents) {
      String text = Double.toString(percent);
      if (text.equals(path.value()) || text.equals(path.value() + ".0")) {
        return partials -> values(partials, percent)[0];
      }
    }
    throw path.invalid(
        "order by one of the percents of [" + request.name() + "]: " + Arrays.toString(percents));
  }

  private static double[] values(List<ShardPartial> partials, double... percents) {
    List<double[]> parts = new ArrayList<>();
    for (ShardPartial partial : partials) {
      ((ValuesCollector) partial.collector()).addChunksTo(parts, partial.owner());
    }
    return ExactPercentiles.of(parts, percents);
  }
}
