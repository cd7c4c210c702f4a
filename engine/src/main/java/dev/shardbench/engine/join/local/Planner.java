package dev.shardbench.engine.join.local;

import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.request.JoinAlgorithm;
import dev.shardbench.engine.request.JoinClause;
import java.util.Optional;

/**
 * Picks a join's algorithm in two steps, after the joins inside it have run. A hash join partitions
 * keys as it reads them, so it is chosen by the number of children. The others begin alike, and are
 * chosen by the number of distinct keys that were found.
 */
record Planner(Placement placement, int threads) {
  /** Below this many children, one table fits the processor's cache and is soon merged. */
  private static final long LEAST_CHILDREN_TO_PARTITION = 100_000;

  /** With more parents than this for each child, an index may beat any pass over the parents. */
  private static final long MOST_PARENTS_PER_CHILD_TO_PARTITION = 16;

  record Plan(JoinAlgorithm algorithm, String reason) {}

  /** The plan, if it is settled before the children are read. */
  Optional<Plan> beforeReading(JoinClause join, Side parents, ChildKeys children) {
    if (join.type() != null) {
      requirePossible(join, parents);
      return Optional.of(new Plan(join.type(), "the request asks for it"));
    }
    long keys = children.expected();
    boolean large =
        keys >= LEAST_CHILDREN_TO_PARTITION
            && keys * MOST_PARENTS_PER_CHILD_TO_PARTITION >= parents.documents();
    return large && threads > 1 && !children.areDense()
        ? Optional.of(new Plan(JoinAlgorithm.HASH_JOIN, "many keys, too spread out for a bit set"))
        : Optional.empty();
  }

  Plan forKeys(Side parents, KeySet keys) {
    double count = keys.size();
    double documents = (double) parents.documents();
    double broadcast = Costs.scan(parents.documents(), keys instanceof DenseKeys);
    double index = 0;
    double routing = Costs.route(parents, count);
    for (KeyColumn column : parents.columns()) {
      index += Costs.lookUp(column, count, column.documents() / documents);
      double share = count / column.shard().index().routing().shards();
      double lookUp = Costs.lookUp(column, Math.max(1, share), 1);
      routing += Math.min(1, share) * Math.min(lookUp, Costs.scan(column.documents(), false));
    }
    if (routing < Math.min(broadcast, index) && placement.isRoutedByKey(parents)) {
      return new Plan(JoinAlgorithm.ROUTING_JOIN, "few keys, and each has one shard");
    }
    return index < broadcast
        ? new Plan(JoinAlgorithm.INDEX_JOIN, "looking the keys up costs less than a scan")
        : new Plan(JoinAlgorithm.BROADCAST_JOIN, "a scan costs less than looking the keys up");
  }

  /** How a shard finds the keys that were routed to it. */
  static boolean prefersIndex(KeyColumn column, KeySet keys) {
    return Costs.lookUp(column, keys.size(), 1)
        < Costs.scan(column.documents(), keys instanceof DenseKeys);
  }

  private void requirePossible(JoinClause join, Side parents) {
    String key = "[" + join.parentKey() + "]";
    if (join.type() == JoinAlgorithm.INDEX_JOIN && !parents.isIndexed()) {
      throw new InvalidInputException(
          join.path() + ".type", "INDEX_JOIN needs an index, but " + key + " has index: false");
    }
    if (join.type() == JoinAlgorithm.ROUTING_JOIN && !placement.isRoutedByKey(parents)) {
      throw new InvalidInputException(
          join.path() + ".type",
          "ROUTING_JOIN needs parents that are routed by their key, but "
              + key
              + " is neither their id nor the keyword or whole number that routed them");
    }
  }
}
