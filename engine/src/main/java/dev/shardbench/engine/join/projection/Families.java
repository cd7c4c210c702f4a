package dev.shardbench.engine.join.projection;

import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which children belong to which parents. A pair counts once, however many keys it shares. */
final class Families {
  private final Map<Object, Family> byKey = new HashMap<>();
  private final List<Object> keys = new ArrayList<>();
  private final List<List<Family>> ofParent = new ArrayList<>();

  /** The children that hold one key. */
  private static final class Family {
    final int number;
    int[] children = new int[1];
    int size;

    Family(int number) {
      this.number = number;
    }

    void add(int child) {
      if (size == children.length) {
        children = Arrays.copyOf(children, 2 * size);
      }
      children[size++] = child;
    }
  }

  Families(List<List<Object>> parentKeys, ColumnType childKeyType) {
    for (List<Object> values : parentKeys) {
      List<Family> families = new ArrayList<>(values.size());
      for (int i = 0; i < values.size(); i++) {
        Object key = Keys.convert(values.get(i), childKeyType);
        if (key != null) {
          families.add(byKey.computeIfAbsent(key, this::newFamily));
        }
      }
      ofParent.add(families);
    }
  }

  private Family newFamily(Object key) {
    keys.add(key);
    return new Family(keys.size() - 1);
  }

  /** The parents' distinct keys, in the child key's type. */
  List<Object> keys() {
    return keys;
  }

  void adopt(List<List<Object>> childKeys) {
    for (int child = 0; child < childKeys.size(); child++) {
      List<Object> values = childKeys.get(child);
      for (int i = 0; i < values.size(); i++) {
        Family family = byKey.get(values.get(i));
        if (family != null && (family.size == 0 || family.children[family.size - 1] != child)) {
          family.add(child);
        }
      }
    }
  }

  /** For each parent, the values of all its children. Parents with the same one key share them. */
  List<Values> gather(List<Values> ofChild) {
    Values[] ofOnlyKey = new Values[keys.size()];
    int[] lastParent = new int[ofChild.size()];
    Arrays.fill(lastParent, -1);
    List<Values> gathered = new ArrayList<>(ofParent.size());
    List<Values> parts = new ArrayList<>();
    for (int parent = 0; parent < ofParent.size(); parent++) {
      List<Family> families = ofParent.get(parent);
      Values values = families.size() == 1 ? ofOnlyKey[families.get(0).number] : null;
      if (values == null) {
        parts.clear();
        for (Family family : families) {
          for (int i = 0; i < family.size; i++) {
            int child = family.children[i];
            if (lastParent[child] != parent && ofChild.get(child).count > 0) {
              lastParent[child] = parent;
              parts.add(ofChild.get(child));
            }
          }
        }
        values = Values.concatenate(parts);
        if (families.size() == 1) {
          ofOnlyKey[families.get(0).number] = values;
        }
      }
      gathered.add(values);
    }
    return gathered;
  }
}
