package dev.shardbench.engine.join.local;

import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.request.JoinAlgorithm;
import dev.shardbench.engine.request.JoinClause;
import java.util.Optional;

/**
 * Picks a join's algorithm in two steps, after its inner joins have run. A hash join partitions
 * keys as it reads them, so it is chosen first, by the number of children. The other algorithms all
 * collect a key set, and are chosen by its size.
 */
record JoinPlanner(RoutingCheck routingCheck, int threads) {
  /** Below this many children, one table fits in the CPU cache and is cheap to merge. */
  private static final long MIN_CHILDREN_TO_PARTITION = 100_000;

  /** With more parents than this for each child, an index may beat any pass over the parents. */
  private static final long MAX_PARENTS_PER_CHILD_TO_PARTITION = 16;

  record Decision(JoinAlgorithm algorithm, String reason) {}

  /** The decision, if it can be made before the children are read. */
  Optional<Decision> beforeReading(JoinClause join, JoinSide parents, ChildKeys children) {
    if (join.type() != null) {
      requirePossible(join, parents);
      return Optional.of(new Decision(join.type(), "the request asks for it"));
    }
    long keys = children.expected();
    boolean large =
        keys >= MIN_CHILDREN_TO_PARTITION
            && keys * MAX_PARENTS_PER_CHILD_TO_PARTITION >= parents.documents();
    Decision hash =
        new Decision(JoinAlgorithm.HASH_JOIN, "many keys, too spread out for a bit set");
    return large && threads > 1 && !children.areDense() ? Optional.of(hash) : Optional.empty();
  }

  Decision forKeys(JoinSide parents, KeySet keys) {
    double count = keys.size();
    double documents = (double) parents.documents();
    double broadcast = JoinCosts.scan(parents.documents(), keys instanceof DenseKeys);
    double index = 0;
    double routing = JoinCosts.route(parents, count);
    for (KeyColumn column : parents.columns()) {
      index += JoinCosts.lookUp(column, count, column.documents() / documents);
      double keysPerShard = count / column.shard().index().routing().shards();
      double lookUp = JoinCosts.lookUp(column, Math.max(1, keysPerShard), 1);
      routing +=
          Math.min(1, keysPerShard) * Math.min(lookUp, JoinCosts.scan(column.documents(), false));
    }
    if (routing < Math.min(broadcast, index) && routingCheck.isRoutedByKey(parents)) {
      return new Decision(JoinAlgorithm.ROUTING_JOIN, "few keys, and each has one shard");
    }
    return index < broadcast
        ? new Decision(JoinAlgorithm.INDEX_JOIN, "looking the keys up costs less than a scan")
        : new Decision(JoinAlgorithm.BROADCAST_JOIN, "a scan costs less than looking the keys up");
  }

  /** Whether a shard should look its routed keys up in the index, or scan for them. */
  static boolean prefersIndex(KeyColumn column, KeySet keys) {
    return JoinCosts.lookUp(column, keys.size(), 1)
        < JoinCosts.scan(column.documents(), keys instanceof DenseKeys);
  }

  private void requirePossible(JoinClause join, JoinSide parents) {
    String key = "[" + join.parentKey() + "]";
    if (join.type() == JoinAlgorithm.INDEX_JOIN && !parents.isIndexed()) {
      throw new InvalidInputException(
          join.path() + ".type", "INDEX_JOIN needs an index, but " + key + " has index: false");
    }
    if (join.type() == JoinAlgorithm.ROUTING_JOIN && !routingCheck.isRoutedByKey(parents)) {
      throw new InvalidInputException(
          join.path() + ".type",
          "ROUTING_JOIN needs parents that are routed by their key, but "
              + key
              + " is neither their id nor the keyword or whole number that routed them");
    }
  }
}
