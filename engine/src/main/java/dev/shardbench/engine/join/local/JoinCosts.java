package dev.shardbench.engine.join.local;

import dev.shardbench.engine.join.local.SharedOrdinals.Dictionary;
import org.apache.lucene.util.bkd.BKDConfig;

/** About what each step of a join takes on one thread, in nanoseconds. */
final class JoinCosts {
  private static final double TEST_BIT = 3;
  private static final double PROBE_TABLE = 8;
  private static final double OPEN_INDEX = 3_000;
  private static final double FIND_ORDINAL = 40;
  private static final double SEEK_TERM = 1_500;
  private static final double FIND_POINT = 100;
  private static final double READ_POINT = 18;
  private static final double ROUTE_NUMBER = 70;
  private static final double ROUTE_TERM = 1_000;

  private JoinCosts() {}

  static double scan(long documents, boolean dense) {
    return documents * (dense ? TEST_BIT : PROBE_TABLE);
  }

  /**
   * A number is found by reading the whole leaf of the points tree that it falls in. A term costs
   * little in a segment that lacks it.
   *
   * @param present the share of the keys that are expected in this segment
   */
  static double lookUp(KeyColumn column, double keys, double present) {
    if (!column.field().indexed()) {
      return Double.POSITIVE_INFINITY;
    }
    Dictionary dictionary = column.dictionary();
    if (dictionary != null) {
      return OPEN_INDEX
          + keys * FIND_ORDINAL
          + Math.min(dictionary.size(), keys * present) * SEEK_TERM;
    }
    double points = Math.min(column.documents(), keys * BKDConfig.DEFAULT_MAX_POINTS_IN_LEAF_NODE);
    return OPEN_INDEX + keys * FIND_POINT + points * READ_POINT;
  }

  static double route(JoinSide side, double keys) {
    return keys * (side.ordinals() == null ? ROUTE_NUMBER : ROUTE_TERM);
  }
}
