package dev.shardbench.engine.aggregation.types;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.ValueFormat;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.reduce.Bucket;
import dev.shardbench.engine.aggregation.reduce.ShardPartial;
import dev.shardbench.engine.aggregation.request.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the answer from the top down, so that sub-aggregations are reduced only for the buckets
 * that are returned, and the limit on buckets stops it early.
 */
public final class AggregationWriter {
  final JsonGenerator json;
  private long buckets;

  private AggregationWriter(JsonGenerator json) {
    this.json = json;
  }

  /**
   * Takes each shard's top-level collectors, in the order of the requests, and writes one object.
   */
  public static void write(
      List<AggregationRequest> requests, List<List<Collector>> shards, JsonGenerator json)
      throws IOException {
    AggregationWriter writer = new AggregationWriter(json);
    json.writeStartObject();
    for (int i = 0; !shards.isEmpty() && i < requests.size(); i++) {
      List<ShardPartial> partials = new ArrayList<>();
      for (List<Collector> shard : shards) {
        partials.add(new ShardPartial(shard.get(i), 0));
      }
      writer.write(ShardPartials.of(requests.get(i), shards.get(0).get(i).plan(), partials));
    }
    json.writeEndObject();
  }

  private void write(ShardPartials partials) throws IOException {
    AggregationRequest request = partials.request();
    json.writeObjectFieldStart(request.name());
    if (request.meta() != null) {
      json.writeFieldName("meta");
      json.writeRawValue(request.meta().toString());
    }
    request.aggregation().reduce(partials, this);
    json.writeEndObject();
  }

  /** For an aggregation whose plan has levels of its own above its sub-aggregations. */
  void subAggregation(AggregationRequest request, List<ShardPartial> partials) throws IOException {
    write(ShardPartials.of(request, partials.get(0).collector().plan(), partials));
  }

  void startBuckets(ShardPartials partials, boolean keyed, long count) throws IOException {
    buckets += count;
    Limits.checkBuckets(buckets, partials.request().path());
    if (keyed) {
      json.writeObjectFieldStart("buckets");
    } else {
      json.writeArrayFieldStart("buckets");
    }
  }

  void endBuckets(boolean keyed) throws IOException {
    if (keyed) {
      json.writeEndObject();
    } else {
      json.writeEndArray();
    }
  }

  /** Opens a bucket under its key, or with its key as a member. */
  void startBucket(boolean keyed, @Nullable String key) throws IOException {
    if (keyed) {
      json.writeObjectFieldStart(key);
    } else {
      json.writeStartObject();
      text("key", key);
    }
  }

  void endBucket(ShardPartials partials, Bucket bucket) throws IOException {
    contents(partials, bucket);
    json.writeEndObject();
  }

  /** The count and the sub-aggregations. */
  void contents(ShardPartials partials, Bucket bucket) throws IOException {
    json.writeNumberField("doc_count", bucket.count());
    for (int i = 0; i < partials.request().children().size(); i++) {
      write(partials.child(i, bucket));
    }
  }

  /** The key as a member, with its text if the format has one. */
  void key(BucketKey key, ValueFormat format) throws IOException {
    json.writeFieldName("key");
    value(key, format);
    text("key_as_string", format.format(key));
  }

  /** A number as it is, or a string. */
  void value(BucketKey key, ValueFormat format) throws IOException {
    if (key instanceof BucketKey.Integral whole) {
      json.writeNumber(whole.value());
    } else if (key instanceof BucketKey.Floating real) {
      json.writeNumber(real.value());
    } else {
      json.writeString(format.text(((BucketKey.Text) key).value()));
    }
  }

  /** Writes nothing for null. */
  void text(String name, @Nullable String text) throws IOException {
    if (text != null) {
      json.writeStringField(name, text);
    }
  }
}
