package dev.shardbench.engine.select;

import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Predicate.Operator;
import dev.shardbench.engine.source.Source;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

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
record Plan(
    int number,
    Step step,
    Source source,
    List<String> columns,
    int kept,
    List<Integer> returned,
    List<Predicate> pushed,
    List<Filter> filters,
    List<Link> links,
    List<Plan> steps) {

  private static final int OPERANDS_SHOWN = 5;

  record Filter(int position, Operator operator, Object operand) {}

  record Link(int position, ColumnType type, Operator operator, int parentPosition) {}

  boolean isDeferred() {
    return !links.isEmpty();
  }

  /** Writes a few lines for this step, then for those under it. */
  void print(StringBuilder out, String indent, List<String> parentColumns, Strategy strategy) {
    out.append(indent).append(step.name()).append(": ").append(source.name()).append('/');
    out.append(step.model().dataPath());
    out.append(isDeferred() ? ", deferred, " + strategy : ", at once").append('\n');
    String line = indent + "  ";
    out.append(line).append("read ").append(String.join(", ", columns)).append('\n');
    for (Predicate predicate : pushed) {
      out.append(line)
          .append("push ")
          .append(predicate.column())
          .append(word(predicate.operator()));
      out.append(shown(predicate.operands())).append('\n');
    }
    for (Filter filter : filters) {
      out.append(line).append("check ").append(columns.get(filter.position()));
      out.append(word(filter.operator())).append(filter.operand()).append('\n');
    }
    for (Link link : links) {
      out.append(line).append("match ").append(columns.get(link.position()));
      out.append(word(link.operator())).append("parent's ");
      out.append(parentColumns.get(link.parentPosition())).append('\n');
    }
    Step.Window window = step.window();
    if (window.sortBy() != null) {
      out.append(line).append("sort by ").append(window.sortBy());
      out.append(window.descending() ? " descending\n" : " ascending\n");
    }
    if (window.offset() > 0) {
      out.append(line).append("skip ").append(window.offset()).append('\n');
    }
    if (window.isLimited()) {
      out.append(line).append("keep ").append(window.limit()).append('\n');
    }
    steps.forEach(child -> child.print(out, line, columns, strategy));
  }

  private static String word(Operator operator) {
    return " " + operator.name().toLowerCase(Locale.ROOT) + " ";
  }

  private static String shown(List<Object> operands) {
    return operands.isEmpty() || operands.size() > OPERANDS_SHOWN
        ? operands.size() + " values"
        : operands.stream().map(Object::toString).collect(Collectors.joining(", "));
  }
}
