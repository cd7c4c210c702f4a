package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.reduce.Bucket;
import dev.shardbench.engine.aggregation.reduce.BucketOrder;
import dev.shardbench.engine.aggregation.reduce.SortValue;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.request.QuerySpec;
import java.io.IOException;
import java.util.List;

/** An aggregation whose answer is one bucket, of the documents that a query matches. */
interface SingleBucketAggregation extends BucketAggregation {
  QuerySpec query(IndexMapping mapping);

  @Override
  default Bucketing bucketing(Binder binder) throws IOException {
    return binder.filters(List.of(query(binder.shard().mapping())), false);
  }

  @Override
  default void reduce(ShardPartials partials, AggregationWriter out) throws IOException {
    out.contents(partials, Bucket.at(0, partials.all()));
  }

  @Override
  default SortValue sortValue(AggregationRequest request, OrderPath path) {
    if (path.names().isEmpty()) {
      path.requireValue(request, "doc_count");
      return partials -> (double) Bucket.at(0, partials).count();
    }
    BucketOrder.SubAggregation inner = path.resolve(request.children());
    return partials -> inner.of(Bucket.at(0, partials));
  }

  @Override
  default boolean returnsEveryBucket() {
    return true;
  }

  @Override
  default long fixedBuckets(long inEachBucket) {
    return inEachBucket;
  }
}
