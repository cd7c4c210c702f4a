package dev.shardbench.engine.join.local;

import org.apache.lucene.util.bkd.BKDConfig;

/** What each step of a join takes on one thread, in nanoseconds. Only their ratios matter. */
final class Costs {
  private static final double READ_KEY = 2;
  private static final double HASH_KEY = 8;
  private static final double READ_TERM = 50;
  private static final double SEEK_TERM = 400;
  private static final double SORT_KEY = 150;
  private static final double READ_POINT = 8;
  private static final double OPEN_INDEX = 5_000;
  private static final double ROUTE_KEY = 70;

  private Costs() {}

  static double collect(ChildScan children, boolean dense) {
    if (children.slice().column().isText()) {
      return children.expected() * READ_KEY
          + Math.min(children.expected(), children.slice().column().terms()) * READ_TERM;
    }
    return children.expected() * (dense ? READ_KEY : HASH_KEY);
  }

  static double scan(KeyColumn column, double keys, boolean dense) {
    if (column.isText()) {
      return column.documents() * READ_KEY
          + Math.min(column.terms(), keys * TextKeys.TERMS_PER_SEEK) * READ_TERM;
    }
    return column.documents() * (dense ? READ_KEY : HASH_KEY);
  }

  /** A number is found by reading the whole leaf of the points tree that it falls in. */
  static double lookUp(KeyColumn column, double keys) {
    if (!column.field().indexed()) {
      return Double.POSITIVE_INFINITY;
    }
    if (column.isText()) {
      return OPEN_INDEX + keys * SEEK_TERM;
    }
    double points = Math.min(column.documents(), keys * BKDConfig.DEFAULT_MAX_POINTS_IN_LEAF_NODE);
    return OPEN_INDEX + (points + keys) * READ_POINT;
  }

  /** Keys are sorted once before they are looked up. */
  static double sort(double keys) {
    return keys * SORT_KEY;
  }

  static double route(double keys) {
    return keys * ROUTE_KEY;
  }
}
