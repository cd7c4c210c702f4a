package dev.shardbench.engine.column;

import org.apache.lucene.util.BitUtil;

/**
 * A set of longs, or a map from longs to ints, with open addressing and no boxing. One table is
 * used as a set or as a map, not both. One thread fills it, and any number may then read it.
 */
public class LongHashTable {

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
    keys = allocate(expectedKeys);
  }

  public final int size() {
    return size;
  }

  /** Has its own loop, which reads each slot once, since joins call it for every parent. */
  public final boolean contains(long key) {
    long[] keys = this.keys;
    int mask = keys.length - 2;
    if (key == 0) {
      return keys[mask + 1] != 0;
    }
    int slot = hash(key) & mask;
    for (long found = keys[slot]; found != 0; found = keys[slot]) {
      if (found == key) {
        return true;
      }
      slot = (slot + 1) & mask;
    }
    return false;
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
        resize(size);
        slot = slotOf(key);
      }
      keys[slot] = key == 0 ? 1 : key;
    }
    return slot;
  }

  /** Makes room first: keys that arrive in hash order would form long runs in a smaller table. */
  public final void addKeys(LongHashTable other) {
    if (size + other.size > maxSize) {
      resize(size + other.size);
    }
    for (long key : other.toArray()) {
      add(key);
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
    int slot = hash(key) & mask;
    while (keys[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private static int hash(long key) {
    return Long.hashCode(key * 0x9E3779B97F4A7C15L);
  }

  private long[] allocate(int capacity) {
    int slots = BitUtil.nextHighestPowerOfTwo(Math.max(4, (int) Math.ceil(capacity / maxLoad)));
    mask = slots - 1;
    maxSize = (int) (slots * maxLoad);
    return new long[slots + 1];
  }

  private void resize(int capacity) {
    long[] oldKeys = keys;
    int[] oldValues = values;
    int oldSlots = mask + 1;
    keys = allocate(capacity);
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
