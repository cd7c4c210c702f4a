package dev.shardbench.engine.column;

import org.apache.lucene.util.BitUtil;

/**
 * A set of longs, or a map from longs to ints, with open addressing and no boxing. One table is
 * used as a set or as a map, not both. One thread fills it, and any number may then read it.
 */
public class LongHashTable {
  /** Odd, so that a walk in steps of this size reaches every slot. */
  private static final int MERGE_STRIDE = 29;

  private final double maxLoad;

  /** A free slot holds 0. The key 0 has an extra slot at the end, which holds 1 when it is used. */
  private long[] keys;

  private int[] values = {};
  private int mask;
  private int size;
  private int maxSize;

  /** The table doubles when more than {@code maxLoad} of its slots, below 1, would be in use. */
  public LongHashTable(int expectedKeys, double maxLoad) {
    this.maxLoad = maxLoad;
    keys = allocate(BitUtil.nextHighestPowerOfTwo(Math.max(4, (int) (expectedKeys / maxLoad))));
  }

  public final int size() {
    return size;
  }

  public final boolean contains(long key) {
    return keys[slotOf(key)] != 0;
  }

  public final int getOrDefault(long key, int absent) {
    int slot = slotOf(key);
    return keys[slot] == 0 ? absent : values[slot];
  }

  public final void put(long key, int value) {
    int slot = add(key);
    if (values.length == 0) {
      values = new int[keys.length];
    }
    values[slot] = value;
  }

  /** Adds the key unless it is there, and returns its slot. */
  public final int add(long key) {
    int slot = slotOf(key);
    if (keys[slot] == 0) {
      if (size++ == maxSize) {
        grow();
        slot = slotOf(key);
      }
      keys[slot] = key == 0 ? 1 : key;
    }
    return slot;
  }

  /** Walks the other table out of order, since keys that arrive in hash order form long runs. */
  public final void addKeys(LongHashTable other) {
    for (int i = 0; i <= other.mask; i++) {
      long key = other.keys[(i * MERGE_STRIDE) & other.mask];
      if (key != 0) {
        add(key);
      }
    }
    if (other.contains(0)) {
      add(0);
    }
  }

  /** The keys, in no particular order. */
  public final long[] toArray() {
    long[] found = new long[size];
    int count = 0;
    for (int slot = 0; slot <= mask; slot++) {
      if (keys[slot] != 0) {
        found[count++] = keys[slot];
      }
    }
    return found; // An element that was not written is the key 0.
  }

  /** The slot that holds the key, or the free one where it belongs. */
  private int slotOf(long key) {
    if (key == 0) {
      return mask + 1;
    }
    long hash = key * 0x9E3779B97F4A7C15L;
    int slot = (int) (hash ^ (hash >>> 32)) & mask;
    while (keys[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private long[] allocate(int slots) {
    mask = slots - 1;
    maxSize = (int) (slots * maxLoad);
    return new long[slots + 1];
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldValues = values;
    int oldSlots = mask + 1;
    keys = allocate(Math.multiplyExact(oldSlots, 2));
    values = new int[oldValues.length == 0 ? 0 : keys.length];
    for (int old = 0; old <= oldSlots; old++) {
      if (oldKeys[old] != 0) {
        int slot = slotOf(old == oldSlots ? 0 : oldKeys[old]);
        keys[slot] = oldKeys[old];
        if (values.length > 0) {
          values[slot] = oldValues[old];
        }
      }
    }
  }
}
