package dev.shardbench.engine.aggregation.bucketing;

import org.apache.lucene.util.BytesRef;

/** What identifies a bucket across shards. Numbers of both kinds sort before keywords. */
public sealed interface Key extends Comparable<Key> {
  /** A keyword, which sorts by its UTF-8 bytes. */
  record Text(BytesRef value) implements Key {}

  /** An integer, a date, a boolean, or the position of a range or filter. */
  record Whole(long value) implements Key {}

  /** A floating-point number. */
  record Real(double value) implements Key {}

  @Override
  default int compareTo(Key other) {
    if (this instanceof Text left) {
      return other instanceof Text right ? left.value().compareTo(right.value()) : 1;
    }
    if (this instanceof Whole left && other instanceof Whole right) {
      return Long.compare(left.value(), right.value());
    }
    return other instanceof Text ? -1 : Double.compare(number(this), number(other));
  }

  private static double number(Key key) {
    return key instanceof Whole whole ? (double) whole.value() : ((Real) key).value();
  }
}
