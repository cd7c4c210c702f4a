package dev.shardbench.workloads.advise.rules;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Replay;
import dev.shardbench.datasets.SourceField;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.workloads.operation.Template;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What rules know of the data and of the parameters, whatever has been changed. */
public final class Facts {
  /** Counting a field's values ends here. */
  static final int MANY_VALUES = 10_000;

  private static final int DRAWS = 4096;
  private static final Pattern PLAIN_NUMBER = Pattern.compile("0|-?[1-9]\\d{0,18}");

  /**
   * A field's values in the documents.
   *
   * @param missing whether some document has none
   * @param several whether some document has more than one
   * @param plainNumbers whether each is a whole number as Java prints it
   * @param values how many differ, up to {@link #MANY_VALUES}
   */
  record Tally(boolean missing, boolean several, boolean plainNumbers, int values) {
    Tally plus(Tally other) {
      return new Tally(
          missing || other.missing,
          several || other.several,
          plainNumbers && other.plainNumbers,
          Math.max(values, other.values));
    }
  }

  private final IntFunction<Function<String, JsonNode>> parameters;
  private final Map<String, Dataset> data;
  private final Set<String> samples;
  private final Map<List<String>, Tally> tallies = new HashMap<>();
  private final Map<JsonNode, List<JsonNode>> filled = new HashMap<>();
  private final IdentityHashMap<JsonNode, Map<String, MappingView.Field>> fields =
      new IdentityHashMap<>();

  /**
   * For one experiment.
   *
   * @param parameters gives the values of each call in turn
   * @param samples the indices of which the data is only a part
   */
  public Facts(
      IntFunction<Function<String, JsonNode>> parameters,
      Map<String, Dataset> data,
      Set<String> samples) {
    this.parameters = parameters;
    this.data = data;
    this.samples = samples;
  }

  /** Whatever the parameters make of this part of a call. */
  List<JsonNode> values(JsonNode template) {
    if (!template.toString().contains("{{")) {
      return List.of(template);
    }
    return filled.computeIfAbsent(
        template,
        any ->
            IntStream.range(0, DRAWS)
                .mapToObj(position -> Template.fill(template, parameters.apply(position)))
                .distinct()
                .toList());
  }

  boolean isWhole(Collection<String> indices) {
    return Collections.disjoint(samples, indices);
  }

  /** By name. A runtime field hides the mapped one of its name. */
  Map<String, MappingView.Field> fields(JsonNode mapping) {
    return fields.computeIfAbsent(
        mapping,
        any -> {
          Map<String, MappingView.Field> named = new LinkedHashMap<>();
          MappingView.of(mapping).fields().forEach(field -> named.put(field.name(), field));
          return named;
        });
  }

  Tally tally(Collection<String> indices, MappingView.Field field) {
    String path = field.owner().name();
    return indices.stream()
        .map(
            index ->
                tallies.computeIfAbsent(
                    List.of(index, path), any -> count(requireNonNull(data.get(index)), path)))
        .reduce(new Tally(false, false, true, 0), Tally::plus);
  }

  private static Tally count(Dataset documents, String path) {
    SourceField field = new SourceField(documents.origin(), path);
    Set<String> distinct = new HashSet<>();
    boolean missing = false;
    boolean several = false;
    boolean plain = true;
    try (Replay replay = documents.replay()) {
      for (Document each = replay.next(); each != null; each = replay.next()) {
        List<JsonNode> values = field.values(each);
        // A server takes an empty text for no number.
        missing |= values.stream().allMatch(value -> value.asText().isEmpty());
        several |= values.size() > 1;
        for (JsonNode value : values) {
          plain =
              plain
                  && !value.isFloatingPointNumber()
                  && PLAIN_NUMBER.matcher(value.asText()).matches();
          if (distinct.size() < MANY_VALUES) {
            distinct.add(value.asText());
          }
        }
      }
    }
    return new Tally(missing, several, plain, distinct.size());
  }
}
