package dev.shardbench.engine.select;

import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Answers cross-source queries, for any number of threads. A mistake in a query is an {@link
 * dev.shardbench.engine.json.InvalidInputException}, thrown before any row is asked for. A source
 * that fails throws its {@link dev.shardbench.engine.source.SourceException}; there is no partial
 * answer.
 */
public final class Selector {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "select-step");
            thread.setDaemon(true);
            return thread;
          });

  /** A column by which a query looks rows up, and which is therefore worth an index. */
  public record LookUp(String sync, String dataPath, String column) {}

  private final Map<String, Source> sources;
  private final SelectParser parser;

  /** The caller closes the sources. */
  public Selector(Map<String, Source> sources, Map<String, Model> models) {
    this.sources = Map.copyOf(sources);
    this.parser = new SelectParser(Map.copyOf(models), this.sources.keySet());
  }

  /**
   * Refuses the mistakes that can be found with no source open, and returns the columns that are
   * compared for equality: those with a reference first, then those with a constant.
   */
  public static List<LookUp> check(byte[] request, Set<String> sources, Map<String, Model> models) {
    List<LookUp> lookUps = new ArrayList<>();
    Step root = parse(new SelectParser(models, sources), request);
    collectLookUps(root, Step.Reference.class, lookUps);
    collectLookUps(root, Step.Constant.class, lookUps);
    return lookUps.stream().distinct().toList();
  }

  /** The plan as lines of text. The sources describe their tables, and no row is read. */
  public String plan(byte[] request, Strategy strategy) {
    List<StepPlan> plans = SelectPlanner.plan(parse(parser, request), sources);
    return plans.get(plans.size() - 1).print(strategy);
  }

  /**
   * Returns {@code {"data": [...]}}. The trace counts {@code round_trips}, {@code keys_sent},
   * {@code rows_read} and {@code bytes_read} in all, and for each source as in {@code
   * events.round_trips}. Its path notes hold the plan.
   */
  public byte[] select(byte[] request, Strategy strategy, Trace trace) {
    long start = System.nanoTime();
    List<StepPlan> plans = SelectPlanner.plan(parse(parser, request), sources);
    trace.timeSince("planning", start);

    start = System.nanoTime();
    Execution execution = new Execution(plans, strategy, THREADS);
    execution.run();
    trace.timeSince("fetching", start);

    start = System.nanoTime();
    byte[] response = ResponseWriter.write(plans, execution);
    trace.timeSince("writing", start);

    execution.counters.forEach((source, counters) -> count(source, counters, trace));
    for (StepPlan plan : plans) {
      trace.taken("step " + plan.step().name(), plan.timing(strategy), 0);
      trace.taken("step " + plan.step().name() + ", plan", plan.description(), 0);
    }
    return response;
  }

  private static Step parse(SelectParser parser, byte[] request) {
    return parser.parse(JsonValue.parse(request, "select").node());
  }

  private static void count(String source, ReadCounters counters, Trace trace) {
    for (String prefix : List.of("", source + ".")) {
      trace.count(prefix + "round_trips", counters.roundTrips());
      trace.count(prefix + "keys_sent", counters.keys());
      trace.count(prefix + "rows_read", counters.rows());
      trace.count(prefix + "bytes_read", counters.bytes());
    }
  }

  private static void collectLookUps(Step step, Class<?> kind, List<LookUp> lookUps) {
    for (Step.Condition condition : step.conditions()) {
      if (kind.isInstance(condition) && Operands.isEquality(condition.operator())) {
        lookUps.add(new LookUp(step.model().sync(), step.model().dataPath(), condition.column()));
      }
    }
    step.steps().forEach(child -> collectLookUps(child, kind, lookUps));
  }
}
