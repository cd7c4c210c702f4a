package dev.shardbench.engine.select;

import static dev.shardbench.engine.select.SelectParser.refusal;

import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Predicate.Operator;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Checks one query's steps against their tables, and decides what each source is asked for. */
record SelectPlanner(Map<String, Source> sources, List<StepPlan> planned) {

  /** The plans of all the steps, by number. The root's is the last. */
  static List<StepPlan> plan(Step root, Map<String, Source> sources) {
    SelectPlanner planner = new SelectPlanner(sources, new ArrayList<>());
    planner.plan(root, new TableSchema("", Map.of()), new ArrayList<>());
    return planner.planned;
  }

  /** Adds the columns that the step refers to, to {@code parentColumns}. */
  private StepPlan plan(Step step, TableSchema parent, List<String> parentColumns) {
    Source source = Objects.requireNonNull(sources.get(step.model().sync()));
    TableSchema table = source.describe(step.model().dataPath());
    List<String> columns = new ArrayList<>();
    String sortBy = step.window().sortBy();
    if (sortBy != null) {
      type(table, sortBy, step.place() + ".sortBy");
      columns.add(sortBy);
    }
    List<Integer> returned = new ArrayList<>();
    selection(step, table).forEach(column -> returned.add(position(columns, column)));
    List<StepPlan> steps = new ArrayList<>();
    step.steps().forEach(child -> steps.add(plan(child, table, columns)));
    int kept = columns.size();

    List<Predicate> pushed = new ArrayList<>();
    List<StepPlan.Filter> filters = new ArrayList<>();
    List<StepPlan.Link> links = new ArrayList<>();
    for (Step.Condition condition : step.conditions()) {
      String column = condition.column();
      Operator operator = condition.operator();
      ColumnType type = type(table, column, condition.place());
      if (operator == Operator.INCLUDES && type != ColumnType.TEXT) {
        throw refusal(condition.place(), "needs text, but [" + column + "] is of type " + type);
      }
      if (condition instanceof Step.Reference reference) {
        requireComparable(reference, type, parent);
        int parentPosition = position(parentColumns, reference.parentColumn());
        links.add(new StepPlan.Link(position(columns, column), type, operator, parentPosition));
      } else if (condition instanceof Step.Constant constant) {
        List<Object> values =
            constant.operands().stream()
                .map(literal -> Operands.literal(literal, type, constant.place()))
                .toList();
        Predicate predicate = Operands.loosest(column, type, operator, values);
        if (predicate != null) {
          pushed.add(predicate);
        }
        if (!Operands.isExact(operator, values, type)) {
          filters.add(new StepPlan.Filter(position(columns, column), operator, values.get(0)));
        }
      }
    }
    StepPlan plan =
        new StepPlan(
            planned.size(), step, source, columns, kept, returned, pushed, filters, links, steps);
    planned.add(plan);
    return plan;
  }

  private static List<String> selection(Step step, TableSchema table) {
    String place = step.place() + ".selection";
    List<String> stepNames = step.steps().stream().map(Step::name).toList();
    Set<String> known = table.columns().keySet();
    List<String> selection = new ArrayList<>();
    for (String name : step.selected()) {
      if (!stepNames.contains(name)) {
        type(table, name, place);
        selection.add(name);
      } else if (known.contains(name)) {
        throw refusal(place, "[" + name + "] names both a column and a step");
      }
    }
    step.excluded().forEach(name -> type(table, name, place));
    if (step.everything()) {
      // By name, since the order breaks ties and must not depend on the kind of source.
      known.stream()
          .filter(name -> !selection.contains(name) && !stepNames.contains(name))
          .filter(name -> !step.excluded().contains(name) && !isMultiField(name, known))
          .sorted()
          .forEachOrdered(selection::add);
    }
    return selection;
  }

  /** As {@code name.keyword} is of {@code name}: the same value indexed in another way. */
  private static boolean isMultiField(String name, Set<String> columns) {
    int dot = name.lastIndexOf('.');
    return dot > 0 && columns.contains(name.substring(0, dot));
  }

  private static void requireComparable(
      Step.Reference reference, ColumnType type, TableSchema parent) {
    ColumnType parentType = type(parent, reference.parentColumn(), reference.place() + ".@ref");
    if (!Keys.comparable(type, parentType)) {
      throw refusal(
          reference.place(),
          ("[" + reference.column() + "] of type " + type + " does not compare with the parent's ")
              + ("[" + reference.parentColumn() + "] of type " + parentType));
    }
  }

  private static ColumnType type(TableSchema table, String column, String place) {
    Set<String> known = table.columns().keySet();
    if (!known.contains(column)) {
      throw refusal(
          place, "[" + table.name() + "] has no column [" + column + "]; it has " + known);
    }
    return table.type(column);
  }

  private static int position(List<String> columns, String column) {
    if (!columns.contains(column)) {
      columns.add(column);
    }
    return columns.indexOf(column);
  }
}
