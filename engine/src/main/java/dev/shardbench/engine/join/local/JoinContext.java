package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.ColumnCache;
import dev.shardbench.engine.column.OrdinalCache;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.JoinRules;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.request.JoinClause;
import dev.shardbench.engine.source.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** What the joins of all an engine's searches share. Nothing in it depends on a query. */
public final class JoinContext {
  /** For a side whose keys need no ordinals. */
  private static final long BYTES_PER_SHARD = 1024;

  private final Function<List<String>, List<Shard>> shards;
  private final ColumnCache columns;
  private final OrdinalCache ordinalCache;
  final ParallelExecutor parallel;
  final JoinPlanner planner;
  final long flatBudget;

  private record KeyPair(
      List<String> parents, String parentKey, List<String> children, String childKey) {}

  record Sides(JoinSide parents, JoinSide children) {}

  /**
   * Makes the context of one engine, whose indices never change.
   *
   * @param shards finds the shards of index names and patterns
   * @param threads how many may work on one join, the caller included
   * @param flatBudget the most flat values that one response may hold
   */
  public JoinContext(
      Function<List<String>, List<Shard>> shards,
      Executor executor,
      int threads,
      ColumnCache columns,
      OrdinalCache ordinalCache,
      long flatBudget) {
    this.shards = shards;
    this.columns = columns;
    this.ordinalCache = ordinalCache;
    this.parallel = new ParallelExecutor(executor, threads);
    this.planner = new JoinPlanner(new RoutingCheck(), threads);
    this.flatBudget = flatBudget;
  }

  /** The keys of a join in their segments. Refuses keys that cannot be joined. */
  Sides bind(JoinClause join, List<Shard> parents) {
    List<String> children = JoinSide.names(childShards(join));
    KeyPair keys =
        new KeyPair(JoinSide.names(parents), join.parentKey(), children, join.childKey());
    try {
      Sides whole =
          ordinalCache.get(
              keys,
              Sides.class,
              join.childKey(),
              () -> bytes(keys.parents(), keys.parentKey()) + bytes(children, keys.childKey()),
              () -> bindWholeIndices(keys, join));
      return new Sides(whole.parents().within(parents), whole.children());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long bytes(List<String> indices, String key) throws IOException {
    long bytes = 0;
    for (Shard shard : shards.apply(indices)) {
      MappedField field = shard.mapping().field(key);
      boolean numbered = field != null && field.type().isString() && field.docValues();
      bytes += numbered ? OrdinalCache.bytesNeeded(shard.reader(), key) : BYTES_PER_SHARD;
    }
    return bytes;
  }

  private List<Shard> childShards(JoinClause join) {
    try {
      return shards.apply(join.indices());
    } catch (InvalidInputException e) {
      throw new InvalidInputException(join.path() + ".indices", String.valueOf(e.getMessage()));
    }
  }

  private Sides bindWholeIndices(KeyPair keys, JoinClause join) throws IOException {
    List<Shard> parents = shards.apply(keys.parents());
    List<Shard> children = shards.apply(keys.children());
    String path = join.path() + ".on";
    ColumnType parentType = JoinSide.typeOf(parents, join.parentKey(), path);
    ColumnType childType = JoinSide.typeOf(children, join.childKey(), path);
    JoinRules.requireComparable(join, parentType, childType);
    SharedOrdinals ordinals =
        parentType == ColumnType.TEXT
            ? new SharedOrdinals(parents, join.parentKey(), children, join.childKey())
            : null;
    return new Sides(
        JoinSide.of(parents, join.parentKey(), parentType, ordinals, columns),
        JoinSide.of(children, join.childKey(), childType, ordinals, columns));
  }
}
