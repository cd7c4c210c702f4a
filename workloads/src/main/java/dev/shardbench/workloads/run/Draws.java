package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.datasets.DataException;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.workloads.experiment.ExperimentException;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The seeded sequence of parameter values, which is the same for every variant. */
final class Draws {
  /** The sequence repeats after this many calls. */
  private static final int LENGTH = 4096;

  private static final int MOST_VALUES = 1 << 20;

  private final Map<String, List<JsonNode>> sequences = new HashMap<>();

  Draws(Map<String, Parameter> parameters, Map<String, Dataset> data, long seed) {
    parameters.forEach(
        (name, parameter) ->
            sequences.put(name, sequence(parameter, data, 31 * seed + name.hashCode())));
  }

  /** The values for the call at this position. */
  Function<String, JsonNode> at(int position) {
    return name -> {
      List<JsonNode> sequence = requireNonNull(sequences.get(name));
      return sequence.get(position % sequence.size());
    };
  }

  /** The first positions whose values differ, each under a name such as {@code country=DE}. */
  Map<String, Integer> sample(Request request, int size) {
    Map<List<JsonNode>, Integer> positions = new LinkedHashMap<>();
    for (int position = 0; position < LENGTH && positions.size() < size; position++) {
      positions.putIfAbsent(request.parameters().stream().map(at(position)).toList(), position);
    }
    Map<String, Integer> named = new LinkedHashMap<>();
    for (int position : positions.values()) {
      String values =
          request.parameters().stream()
              .map(name -> name + "=" + at(position).apply(name))
              .collect(Collectors.joining(", "));
      named.put(values.length() <= 80 ? values : "draw " + (position + 1), position);
    }
    return named;
  }

  private static List<JsonNode> sequence(
      Parameter parameter, Map<String, Dataset> data, long seed) {
    Integer count = parameter.count();
    if (count == null) {
      return draw(parameter, data, LENGTH, seed);
    }
    int length = Math.min(LENGTH, MOST_VALUES / count);
    List<JsonNode> values = draw(parameter, data, length * count, seed);
    return IntStream.range(0, length)
        .<JsonNode>mapToObj(
            i ->
                JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(values.subList(i * count, (i + 1) * count)))
        .toList();
  }

  private static List<JsonNode> draw(
      Parameter parameter, Map<String, Dataset> data, int count, long seed) {
    if (parameter.pool() instanceof Parameter.FieldValues field) {
      try {
        return requireNonNull(data.get(field.index())).draw(field.field(), count, seed);
      } catch (DataException e) {
        throw new ExperimentException(parameter.place() + ": " + e.getMessage());
      }
    }
    List<JsonNode> listed = ((Parameter.Listed) parameter.pool()).values();
    return new SplittableRandom(seed).ints(count, 0, listed.size()).mapToObj(listed::get).toList();
  }
}
