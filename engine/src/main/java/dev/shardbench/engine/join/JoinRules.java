package dev.shardbench.engine.join;

import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.request.JoinClause;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;

/** The joins that are refused, in the same words on the engine and on a cluster. */
public final class JoinRules {
  private JoinRules() {}

  public static void requireComparable(JoinClause join, ColumnType parent, ColumnType child) {
    if (!Keys.comparable(parent, child)) {
      String problem = "the key types differ: the parent's [%s] is %s and the child's [%s] is %s";
      throw new InvalidInputException(
          join.path() + ".on", problem, join.parentKey(), parent, join.childKey(), child);
    }
  }

  /** Refuses projection in a join whose children reach no hit. {@code place} says where it is. */
  public static void requireNoProjection(JoinClause join, String place) {
    if (!join.project().isEmpty()) {
      throw new InvalidInputException(
          join.path() + ".request.project",
          "a join " + place + " cannot project, since it hands no children to a hit");
    }
  }
}
