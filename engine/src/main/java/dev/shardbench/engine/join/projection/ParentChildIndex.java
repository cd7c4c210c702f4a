package dev.shardbench.engine.join.projection;

import dev.shardbench.engine.column.LongHashTable;
import dev.shardbench.engine.memory.HeapBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Which children belong to which parents. A pair counts once, however many keys it shares. */
public final class ParentChildIndex {
  /** Estimated heap bytes for each document, and below for each of its keys. */
  public static final long DOCUMENT_BYTES = 64;

  public static final long KEY_BYTES = 24;

  private static final int END = -1;

  private final long[][] parentKeys;
  private final int children;

  // The children of each key form a linked list.
  private final LongHashTable firstLink;
  private final int[] childOfLink;
  private final int[] nextLink;

  /** Takes each document's keys, as longs that are equal exactly where the keys are. */
  public ParentChildIndex(long[][] parentKeys, long[][] childKeys) {
    this.parentKeys = parentKeys;
    children = childKeys.length;
    firstLink = new LongHashTable(children, 0.75);
    childOfLink = new int[Arrays.stream(childKeys).mapToInt(keys -> keys.length).sum()];
    nextLink = new int[childOfLink.length];
    int link = 0;
    for (int child = children - 1; child >= 0; child--) {
      for (long key : childKeys[child]) {
        nextLink[link] = firstLink.getOrDefault(key, END);
        firstLink.put(key, link);
        childOfLink[link++] = child;
      }
    }
  }

  int children() {
    return children;
  }

  /** For each parent, the values of all its children. Parents with the same one key share them. */
  List<ValueGraph> gather(List<ValueGraph> ofChild, HeapBudget budget) {
    ValueGraph[] ofChain = new ValueGraph[childOfLink.length];
    int[] lastParent = new int[children];
    Arrays.fill(lastParent, END);
    List<ValueGraph> gathered = new ArrayList<>(parentKeys.length);
    for (int parent = 0; parent < parentKeys.length; parent++) {
      long[] keys = parentKeys[parent];
      int onlyChain = keys.length == 1 ? firstLink.getOrDefault(keys[0], END) : END;
      if (onlyChain == END) {
        gathered.add(gather(parent, ofChild, lastParent, budget));
        continue;
      }
      if (ofChain[onlyChain] == null) {
        ofChain[onlyChain] = gather(parent, ofChild, lastParent, budget);
      }
      gathered.add(ofChain[onlyChain]);
    }
    return gathered;
  }

  private ValueGraph gather(
      int parent, List<ValueGraph> ofChild, int[] lastParent, HeapBudget budget) {
    List<ValueGraph> parts = new ArrayList<>();
    for (long key : parentKeys[parent]) {
      for (int link = firstLink.getOrDefault(key, END); link != END; link = nextLink[link]) {
        int child = childOfLink[link];
        if (lastParent[child] != parent && ofChild.get(child).count > 0) {
          lastParent[child] = parent;
          parts.add(ofChild.get(child));
        }
      }
    }
    return ValueGraph.concatenate(parts, budget);
  }
}
