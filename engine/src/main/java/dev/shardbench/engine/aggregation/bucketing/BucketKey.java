package dev.shardbench.engine.aggregation.bucketing;

import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** What identifies a bucket across shards. Numbers of both kinds sort before keywords. */
public sealed interface BucketKey extends Comparable<BucketKey> {
  /** A keyword, which sorts by its UTF-8 bytes. */
  record Text(BytesRef value) implements BucketKey {}

  /** An integer, a date, a boolean, or the position of a range or filter. */
  record Integral(long value) implements BucketKey {}

  /** A floating-point number. */
  record Floating(double value) implements BucketKey {}

  /** The keys of several fields, which is compared only with its like. */
  record Tuple(List<BucketKey> parts) implements BucketKey {}

  @Override
  default int compareTo(BucketKey other) {
    if (this instanceof Tuple left) {
      return Arrays.compare(
          left.parts().toArray(BucketKey[]::new),
          ((Tuple) other).parts().toArray(BucketKey[]::new));
    }
    if (this instanceof Text left) {
      return other instanceof Text right ? left.value().compareTo(right.value()) : 1;
    }
    if (this instanceof Integral left && other instanceof Integral right) {
      return Long.compare(left.value(), right.value());
    }
    return other instanceof Text ? -1 : Double.compare(number(this), number(other));
  }

  private static double number(BucketKey key) {
    return key instanceof Integral whole ? (double) whole.value() : ((Floating) key).value();
  }
}
