package dev.shardbench.engine.index;

import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.LimitExceededException;
import java.util.BitSet;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * Places documents on shards as Elasticsearch 7.0 to 9.3 does. Later versions behave as if {@code
 * routingShards} were {@code shards}.
 *
 * @param routingShards the setting {@code number_of_routing_shards}
 * @param partitionSize the setting {@code routing_partition_size}
 */
public record Routing(int shards, int routingShards, int partitionSize) {
  private static final int MAX_SHARDS = 1024;

  public Routing {
    if (shards < 1) {
      throw new InvalidInputException("an index needs at least one shard, but was given " + shards);
    }
    if (shards > MAX_SHARDS) {
      throw new LimitExceededException(shards + " shards are more than the limit of " + MAX_SHARDS);
    }
    if (routingShards < shards || routingShards % shards != 0) {
      throw new InvalidInputException(
          "number_of_routing_shards is " + routingShards + ", not a multiple of " + shards);
    }
    if (partitionSize < 1 || (partitionSize > 1 && partitionSize >= routingShards)) {
      String problem =
          "routing_partition_size is %s, but must be at least 1 and less than the %s routing shards";
      throw new InvalidInputException("", problem, partitionSize, routingShards);
    }
  }

  /** The routing of an index with default settings. */
  public static Routing of(int shards) {
    int log2 = Integer.SIZE - Integer.numberOfLeadingZeros(shards - 1);
    return new Routing(shards, shards << Math.max(1, 10 - log2), 1);
  }

  /** The shard of a document. Its id is hashed if it has no routing value. */
  public int shardOf(String id, @Nullable String routing) {
    if (shards == 1) {
      return 0;
    }
    int offset = partitionSize == 1 ? 0 : Math.floorMod(hash(id), partitionSize);
    return shardOfHash(hash(routing == null ? id : routing) + offset);
  }

  /** The shards that may hold documents with this one routing value. */
  public BitSet shardsOf(String routing) {
    BitSet found = new BitSet(shards);
    int hash = hash(routing);
    for (int offset = 0; offset < partitionSize; offset++) {
      found.set(shardOfHash(hash + offset));
    }
    return found;
  }

  private int shardOfHash(int hash) {
    return Math.floorMod(hash, routingShards) / (routingShards / shards);
  }

  private static int hash(String key) {
    byte[] bytes = new byte[key.length() * 2];
    for (int i = 0; i < key.length(); i++) {
      bytes[2 * i] = (byte) key.charAt(i);
      bytes[2 * i + 1] = (byte) (key.charAt(i) >>> 8);
    }
    return StringHelper.murmurhash3_x86_32(bytes, 0, bytes.length, 0);
  }
}
