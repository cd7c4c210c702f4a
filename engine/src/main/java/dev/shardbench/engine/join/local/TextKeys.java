package dev.shardbench.engine.join.local;

import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Routing;
import java.io.IOException;
import java.util.AbstractList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;
import org.apache.lucene.util.FixedBitSet;

/** Keywords and ids as UTF-8. Each segment turns them into its ordinals before it is scanned. */
final class TextKeys implements KeySet {
  /** Finding one term in a dictionary costs about as much as reading this many in order. */
  static final int TERMS_PER_SEEK = 24;

  private final BytesRefHash table = new BytesRefHash();

  @Override
  public int size() {
    return table.size();
  }

  void add(BytesRef key) {
    table.add(key);
  }

  boolean contains(BytesRef key) {
    return table.find(key) >= 0;
  }

  @Override
  public long collect(ChildScan children) throws IOException {
    return children.terms(this::add);
  }

  @Override
  public void addAll(KeySet other) {
    ((TextKeys) other).toList().forEach(this::add);
  }

  @Override
  public void scan(KeyColumn.Slice slice, FixedBitSet matches) throws IOException {
    slice.matchOrdinals(ordinalsIn(slice.column()), matches);
  }

  private FixedBitSet ordinalsIn(KeyColumn column) throws IOException {
    SortedSetDocValues dictionary = column.dictionary();
    if ((long) size() * TERMS_PER_SEEK >= dictionary.getValueCount()) {
      return column.ordinalsWhere(this::contains);
    }
    FixedBitSet ordinals = new FixedBitSet(Math.toIntExact(dictionary.getValueCount()));
    for (BytesRef key : toList()) {
      long ordinal = dictionary.lookupTerm(key);
      if (ordinal >= 0) {
        ordinals.set((int) ordinal);
      }
    }
    return ordinals;
  }

  @Override
  public Query lookUp(MappedField field) {
    return new TermInSetQuery(field.name(), toList());
  }

  @Override
  public List<TextKeys> route(Routing routing) {
    List<TextKeys> owned = Stream.generate(TextKeys::new).limit(routing.shards()).toList();
    toList().forEach(key -> owned.get(routing.shardOf(key.utf8ToString(), null)).add(key));
    return owned;
  }

  /** Views of the table's own bytes, made one at a time. */
  private List<BytesRef> toList() {
    return new AbstractList<>() {
      @Override
      public BytesRef get(int position) {
        return table.get(position, new BytesRef());
      }

      @Override
      public int size() {
        return table.size();
      }
    };
  }
}
