package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.datasets.DataException;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Replay;
import dev.shardbench.reports.run.CheckedValues;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.targets.ResponseTree;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The seeded sequence of parameter values, which is the same for every variant. */
public final class ParameterSequence {
  private static final int DRAWS_FOR_CHOOSING = 10;

  /** Without a value that has this share of the draws, the rest would be other traffic. */
  private static final double FREQUENT = 0.02;

  /** The sequence repeats after this many calls. */
  private static final int LENGTH = 4096;

  private static final int MAX_VALUES = 1 << 20;

  private final Experiment experiment;
  private final RequestResolver resolver;
  private final Map<String, List<JsonNode>> sequences = new HashMap<>();

  ParameterSequence(Experiment experiment, RequestResolver resolver, long seed) {
    this.experiment = experiment;
    this.resolver = resolver;
    Map<String, Parameter> all = experiment.parameters();
    all.forEach(
        (name, each) -> sequences.put(name, staged(name, each, 31 * seed + name.hashCode())));
  }

  /** The values for the call at this position. */
  public Function<String, JsonNode> at(int position) {
    return placeholder -> {
      String name = Parameter.nameIn(placeholder, sequences.keySet());
      List<JsonNode> sequence = requireNonNull(sequences.get(name));
      JsonNode value = sequence.get(position % sequence.size());
      return name.equals(placeholder)
          ? value
          : column(name, value, placeholder.substring(name.length() + 1));
    };
  }

  private JsonNode column(String parameter, JsonNode row, String column) {
    if (row.isArray()) {
      ArrayNode values = JsonNodeFactory.instance.arrayNode();
      row.forEach(each -> values.add(column(parameter, each, column)));
      return values;
    }
    JsonNode value = row.has(column) ? row.get(column) : row.at("/" + column.replace('.', '/'));
    if (value.isMissingNode() || value.isNull()) {
      String place = requireNonNull(experiment.parameters().get(parameter)).place();
      throw new ExperimentException(
          place + ": the row " + row + " has no value for '" + column + "'");
    }
    return value;
  }

  /** The different values that a request's calls have. They take 250 kB or more, so keep few. */
  DistinctValues distinct(Request request) {
    List<String> placeholders = List.copyOf(request.parameters());
    int length = 1;
    for (String each : placeholders) {
      String name = Parameter.nameIn(each, sequences.keySet());
      length = Math.max(length, requireNonNull(sequences.get(name)).size());
    }
    IntFunction<List<JsonNode>> values =
        position -> placeholders.stream().map(at(position)).toList();
    return new DistinctValues(placeholders, IntStream.range(0, length).mapToObj(values).toList());
  }

  /**
   * All that a parameter is drawn from, if that is a list or a file of few rows; otherwise none.
   */
  public List<JsonNode> rows(String name) {
    Parameter.Pool pool = requireNonNull(experiment.parameters().get(name)).pool();
    if (pool instanceof Parameter.Rows rows) {
      Dataset file = resolver.produce(name, rows.file());
      return file.documents() > LENGTH
          ? List.of()
          : drawRows(file, LongStream.range(0, file.documents()).boxed().toList());
    }
    return pool instanceof Parameter.Listed listed && listed.values().size() <= LENGTH
        ? listed.values()
        : List.of();
  }

  private List<JsonNode> staged(String name, Parameter parameter, long seed) {
    List<JsonNode> all = sequence(name, parameter, seed);
    List<JsonNode> first = all.subList(0, Math.min(all.size(), DRAWS_FOR_CHOOSING));
    if (parameter.stage() <= Parameter.CHOOSING) {
      return parameter.stage() == Parameter.WHOLE ? all : first;
    }
    List<JsonNode> fresh =
        sequence(name, parameter, new SplittableRandom(seed + parameter.stage()).nextLong());
    Set<JsonNode> spent =
        first.stream()
            .filter(each -> Collections.frequency(fresh, each) < FREQUENT * fresh.size())
            .collect(Collectors.toSet());
    List<JsonNode> left = fresh.stream().filter(each -> !spent.contains(each)).toList();
    return IntStream.range(0, fresh.size())
        .mapToObj(position -> left.get(position % left.size()))
        .toList();
  }

  private List<JsonNode> sequence(String name, Parameter parameter, long seed) {
    Integer count = parameter.count();
    if (count == null) {
      return draw(name, parameter, LENGTH, seed);
    }
    int length = Math.min(LENGTH, MAX_VALUES / count);
    List<JsonNode> values = draw(name, parameter, length * count, seed);
    return IntStream.range(0, length)
        .<JsonNode>mapToObj(
            i ->
                JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(values.subList(i * count, (i + 1) * count)))
        .toList();
  }

  private List<JsonNode> draw(String name, Parameter parameter, int count, long seed) {
    if (parameter.pool() instanceof Parameter.FieldValues field) {
      DataEntry entry = field.part() != null ? field.part() : experiment.data().get(field.index());
      if (entry == null || entry.isCopy()) {
        return drawFrom(sample(parameter, field, seed), count, seed);
      }
      try {
        return resolver.produce(field.index(), entry).draw(field.field(), count, seed);
      } catch (DataException e) {
        throw new ExperimentException(parameter.place() + ": " + e.getMessage());
      }
    }
    if (parameter.pool() instanceof Parameter.Rows rows) {
      Dataset file = resolver.produce(name, rows.file());
      if (file.documents() == 0) {
        throw new ExperimentException(parameter.place() + ": " + file.origin() + " has no rows");
      }
      return drawRows(
          file, new SplittableRandom(seed).longs(count, 0, file.documents()).boxed().toList());
    }
    List<JsonNode> listed = ((Parameter.Listed) parameter.pool()).values();
    return listed.size() <= CheckedValues.MAX_VALUES
        ? drawEvenly(listed, count, seed)
        : drawFrom(listed, count, seed);
  }

  /**
   * Passes over a value once it has had its share, so that each of a short list counts the same.
   */
  private static List<JsonNode> drawEvenly(List<JsonNode> pool, int count, long seed) {
    int quota = (count + pool.size() - 1) / pool.size();
    int[] drawn = new int[pool.size()];
    SplittableRandom random = new SplittableRandom(seed);
    return random
        .ints(0, pool.size())
        .filter(index -> drawn[index]++ < quota)
        .limit(count)
        .mapToObj(pool::get)
        .toList();
  }

  private static List<JsonNode> drawFrom(List<JsonNode> pool, int count, long seed) {
    return new SplittableRandom(seed).ints(count, 0, pool.size()).mapToObj(pool::get).toList();
  }

  private List<JsonNode> sample(Parameter parameter, Parameter.FieldValues field, long seed) {
    List<JsonNode> values = resolver.sampleExisting(field, seed);
    if (values.isEmpty()) {
      String lack = "no document of " + field.index() + " has a value for '" + field.field() + "'";
      throw new ExperimentException(parameter.place() + ": " + lack);
    }
    return values;
  }

  private static List<JsonNode> drawRows(Dataset file, List<Long> positions) {
    Set<Long> wanted = new HashSet<>(positions);
    Map<Long, JsonNode> rows = new HashMap<>();
    try (Replay replay = file.replay()) {
      for (long position = 0; position < file.documents(); position++) {
        byte[] source = requireNonNull(replay.next()).source();
        if (wanted.contains(position)) {
          rows.put(position, ResponseTree.parse(source));
        }
      }
    }
    return positions.stream().map(rows::get).toList();
  }
}
