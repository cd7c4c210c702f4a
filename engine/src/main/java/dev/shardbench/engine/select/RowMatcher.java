package dev.shardbench.engine.select;

import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.Column;
import dev.shardbench.engine.source.Keys;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Predicate.Operator;
import dev.shardbench.engine.source.Read;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds the read for some parent rows, and adds each returned row to the parents that it matches.
 * Parents are hashed on the equality with the most distinct values, if there is one.
 */
final class RowMatcher {
  /** A second equality with more values than this costs more to send than to check. */
  private static final int MAX_VALUES_PUSHED = 10_000;

  /** A parent's row is null for a step that refers to none. */
  record Parent(@Nullable ResultRow row, RowGroup group) {
    List<Object> values(StepPlan.Link link) {
      return row == null ? List.of() : row.values(link.parentPosition());
    }
  }

  /** Takes how many more rows and bytes the groups hold than before. */
  interface Growth {
    void add(long rows, long bytes);
  }

  private final StepPlan plan;
  private final List<Parent> parents;
  private final StepPlan.@Nullable Link key;
  private final Map<Object, List<Parent>> byKey;
  private final List<StepPlan.Link> others;
  private long unreportedBytes;

  /** Every parent has a value for each of the plan's links. */
  RowMatcher(StepPlan plan, List<Parent> parents) {
    this.plan = plan;
    this.parents = parents;
    StepPlan.Link best = null;
    Map<Object, List<Parent>> widest = Map.of();
    for (StepPlan.Link link : plan.links()) {
      if (Operands.isEquality(link.operator())) {
        Map<Object, List<Parent>> hashed = hash(link);
        if (best == null || hashed.size() > widest.size()) {
          best = link;
          widest = hashed;
        }
      }
    }
    key = best;
    byKey = widest;
    others = new ArrayList<>(plan.links());
    others.remove(best);
  }

  /** A read with only the constant predicates. */
  Read scan() {
    return new Read(plan.step().model().dataPath(), plan.columns(), plan.pushed(), null, null);
  }

  /** The most selective read that covers all the parents. */
  Read lookUp() {
    List<Predicate> predicates = new ArrayList<>(plan.pushed());
    boolean exact = parents.size() == 1 && plan.filters().isEmpty();
    for (StepPlan.Link link : others) {
      Set<Object> values = new HashSet<>();
      parents.forEach(parent -> values.addAll(parent.values(link)));
      Predicate loosest = Operands.loosest(column(link), link.type(), link.operator(), values);
      if (loosest != null && loosest.operands().size() <= MAX_VALUES_PUSHED) {
        predicates.add(loosest);
        exact &= Operands.isExact(link.operator(), values, link.type());
      } else {
        exact = false;
      }
    }
    Step.Window window = plan.step().window();
    Read.Top top = null;
    if (exact && window.isLimited()) {
      top = new Read.Top(plan.columns().subList(0, plan.kept()), window.descending(), window.end());
    }
    Read read = new Read(plan.step().model().dataPath(), plan.columns(), predicates, null, top);
    return key == null ? read : read.withKeys(column(key), new ArrayList<>(byKey.keySet()));
  }

  /** Reports to {@code growth} at least once for each batch. */
  void match(Batch batch, Growth growth) {
    long unreportedRows = 0;
    for (int row = 0; row < batch.rows(); row++) {
      if (passesFilters(batch, row)) {
        unreportedRows += match(batch, row);
      }
      if (unreportedRows > batch.rows() || row == batch.rows() - 1) {
        growth.add(unreportedRows, unreportedBytes);
        unreportedBytes = 0;
        unreportedRows = 0;
      }
    }
  }

  private int match(Batch batch, int row) {
    List<Parent> candidates = key == null ? parents : owners(batch.column(key.position()), row);
    ResultRow made = null;
    int growth = 0;
    for (int i = 0; i < candidates.size(); i++) {
      Parent parent = candidates.get(i);
      if (passesLinks(batch, row, parent)) {
        made = made == null ? new ResultRow(plan, batch, row) : made;
        RowGroup group = parent.group();
        long before = group.heapBytes();
        growth += group.add(made);
        unreportedBytes += group.heapBytes() - before;
      }
    }
    return growth;
  }

  private List<Parent> owners(Column keys, int row) {
    if (keys.end(row) - keys.start(row) == 1) {
      return byKey.getOrDefault(keys.valueAt(keys.start(row)), List.of());
    }
    List<Parent> owners = new ArrayList<>();
    for (int i = keys.start(row); i < keys.end(row); i++) {
      owners.addAll(byKey.getOrDefault(keys.valueAt(i), List.of()));
    }
    return owners;
  }

  private boolean passesFilters(Batch batch, int row) {
    for (int i = 0; i < plan.filters().size(); i++) {
      StepPlan.Filter filter = plan.filters().get(i);
      if (!holds(
          batch.column(filter.position()), row, filter.operator(), List.of(filter.operand()))) {
        return false;
      }
    }
    return true;
  }

  private boolean passesLinks(Batch batch, int row, Parent parent) {
    for (int i = 0; i < others.size(); i++) {
      StepPlan.Link link = others.get(i);
      if (!holds(batch.column(link.position()), row, link.operator(), parent.values(link))) {
        return false;
      }
    }
    return true;
  }

  private static boolean holds(Column column, int row, Operator operator, List<Object> operands) {
    for (int i = column.start(row); i < column.end(row); i++) {
      Object value = column.valueAt(i);
      for (Object operand : operands) {
        if (operator.holds(value, operand)) {
          return true;
        }
      }
    }
    return false;
  }

  private Map<Object, List<Parent>> hash(StepPlan.Link link) {
    Map<Object, List<Parent>> hashed = new HashMap<>(2 * parents.size());
    for (Parent parent : parents) {
      for (Object value : parent.values(link)) {
        Object converted = Keys.convert(value, link.type());
        if (converted != null) {
          hashed.computeIfAbsent(converted, absent -> new ArrayList<>(1)).add(parent);
        }
      }
    }
    return hashed;
  }

  private String column(StepPlan.Link link) {
    return plan.columns().get(link.position());
  }
}
