package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.ColumnCache;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Routing;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.source.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.lucene.index.LeafReaderContext;
import org.jspecify.annotations.Nullable;

/**
 * One side of a join: the key columns of the parents or of the children, in all their shards.
 *
 * @param columns the segments in which some document has the key
 * @param span bounds the keys
 * @param ordinals null unless the key is text
 */
record JoinSide(
    List<Shard> shards,
    ColumnType type,
    List<KeyColumn> columns,
    ValueRange span,
    @Nullable SharedOrdinals ordinals) {

  static JoinSide of(
      List<Shard> shards,
      String key,
      ColumnType type,
      @Nullable SharedOrdinals ordinals,
      ColumnCache cache)
      throws IOException {
    ValueRange span = ValueRange.EMPTY;
    List<KeyColumn> columns = new ArrayList<>();
    for (Shard shard : shards) {
      MappedField field = shard.mapping().field(key);
      for (LeafReaderContext leaf : shard.reader().leaves()) {
        if (field != null && leaf.reader().getFieldInfos().fieldInfo(key) != null) {
          var dictionary = ordinals == null ? null : ordinals.dictionary(leaf.reader(), key);
          KeyColumn column = KeyColumn.of(shard, leaf, field, dictionary, cache);
          columns.add(column);
          span = span.union(column.span());
        }
      }
    }
    return new JoinSide(shards, type, columns, span, ordinals);
  }

  /** The one type of a field in the indices that map it. At least one must, with doc values. */
  static ColumnType typeOf(List<Shard> shards, String name, String path) {
    ColumnType found = null;
    for (Shard shard : shards) {
      MappedField field = shard.mapping().field(name);
      if (field == null) {
        continue;
      }
      ColumnType type = ColumnType.of(field.requireDocValues(path).type());
      if (found != null && found != type) {
        throw new InvalidInputException(
            path,
            "field [" + name + "] is both " + found + " and " + type + " in " + names(shards));
      }
      found = type;
    }
    if (found == null) {
      throw new InvalidInputException(
          path, "field [" + name + "] is not mapped in " + names(shards));
    }
    return found;
  }

  /** The indices that these shards belong to. */
  static List<String> names(List<Shard> shards) {
    Set<String> names = new TreeSet<>();
    for (Shard shard : shards) {
      names.add(shard.index().name());
    }
    return List.copyOf(names);
  }

  long documents() {
    long documents = 0;
    for (KeyColumn column : columns) {
      documents += column.documents();
    }
    return documents;
  }

  boolean isIndexed() {
    return columns.stream().allMatch(column -> column.field().indexed());
  }

  /** This side in some of its shards, such as those that a search's routing leads to. */
  JoinSide within(List<Shard> some) {
    if (some.size() == shards.size()) {
      return this;
    }
    Set<Shard> kept = Set.copyOf(some);
    List<KeyColumn> theirs = columns.stream().filter(c -> kept.contains(c.shard())).toList();
    return new JoinSide(some, type, theirs, span, ordinals);
  }

  /** For each shard of an index, the keys that route to it. The keys are text or integers. */
  List<SparseKeys> route(KeySet keys, Routing routing) {
    long[] sorted = keys.toSortedArray();
    List<SparseKeys> owned = Stream.generate(SparseKeys::new).limit(routing.shards()).toList();
    try {
      String[] terms = ordinals == null ? null : ordinals.terms(sorted);
      for (int i = 0; i < sorted.length; i++) {
        String key = terms == null ? Long.toString(sorted[i]) : terms[i];
        owned.get(routing.shardOf(key, null)).add(sorted[i]);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return owned;
  }
}
