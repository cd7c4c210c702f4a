package dev.shardbench.engine.select;

import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Predicate.Operator;
import dev.shardbench.engine.source.Source;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A step that is ready to run.
 *
 * @param number its place among all the query's steps
 * @param columns what is read. Rows keep the first {@code kept} and are ordered by them; the rest
 *     are only compared
 * @param returned the positions of the columns in the response
 * @param pushed predicates that the source applies
 * @param filters constant conditions that the column's type cannot express exactly
 * @param links conditions on the parent's values; a step with none runs at once, and once
 */
record StepPlan(
    int number,
    Step step,
    Source source,
    List<String> columns,
    int kept,
    List<Integer> returned,
    List<Predicate> pushed,
    List<Filter> filters,
    List<Link> links,
    List<StepPlan> steps) {

  record Filter(int position, Operator operator, Object operand) {}

  record Link(int position, ColumnType type, Operator operator, int parentPosition) {}

  boolean isDeferred() {
    return !links.isEmpty();
  }

  /** When the step runs. */
  String timing(Strategy strategy) {
    return isDeferred() ? strategy.toString() : "at once";
  }

  /** What the step does. Constants are left out, so it is the same for every parameter value. */
  String description() {
    StringJoiner text = new StringJoiner("; ");
    String table = step.model().sync() + "/" + step.model().dataPath();
    text.add("read " + String.join(", ", columns) + " from " + table);
    pushed.forEach(each -> text.add("push " + test(each.column(), each.operator())));
    filters.forEach(
        each -> text.add("check " + test(columns.get(each.position()), each.operator())));
    for (Step.Condition condition : step.conditions()) {
      if (condition instanceof Step.Reference link) {
        text.add(
            "match " + test(link.column(), link.operator()) + " parent's " + link.parentColumn());
      }
    }
    Step.Window window = step.window();
    if (window.sortBy() != null) {
      text.add("sort by " + window.sortBy() + (window.descending() ? " descending" : ""));
    }
    if (window.offset() > 0) {
      text.add("skip " + window.offset());
    }
    if (window.isLimited()) {
      text.add("keep " + window.limit());
    }
    return text.toString();
  }

  /** One line for this step, and those of the steps under it, indented. */
  String print(Strategy strategy) {
    String line = step.name() + ", " + timing(strategy) + ": " + description() + "\n";
    return steps.stream()
        .map(child -> child.print(strategy).indent(2))
        .reduce(line, String::concat);
  }

  private static String test(String column, Operator operator) {
    return column + " " + operator.name().toLowerCase(Locale.ROOT);
  }
}
