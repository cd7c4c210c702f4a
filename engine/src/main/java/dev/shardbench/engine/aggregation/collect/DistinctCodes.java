package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import java.io.IOException;
import java.util.stream.LongStream;

/** A collector that knows which buckets each owner has. */
public interface DistinctCodes {
  Bucketing bucketing();

  long distinctCount(int owner) throws IOException;

  LongStream sortedCodes(int owner) throws IOException;
}
