package dev.shardbench.ci.gate;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results that JMH writes with {@code -rf json}.
 *
 * @param label the files, as the user named them
 * @param series by benchmark, mode, threads and parameters
 */
public record JmhResults(String label, Map<String, JmhSeries> series) {
  private static final Pattern UNIT = Pattern.compile("ops/(?<rate>\\w+)|(?<time>\\w+)/op");
  private static final Map<String, Double> NANOS =
      Map.of("ns", 1.0, "us", 1e3, "ms", 1e6, "s", 1e9, "min", 60e9, "hr", 3600e9, "day", 86_400e9);

  /** Pools the forks of each series, within a file and over all of them. */
  public static JmhResults read(String label, List<Path> files) throws IOException {
    Map<String, JmhSeries> series = new LinkedHashMap<>();
    Set<Path> seen = new HashSet<>();
    for (Path file : files) {
      JsonNode results = parse(file);
      if (!seen.add(file.toRealPath())) {
        throw new IOException(file + " is named twice, which would count its forks twice");
      }
      for (int position = 0; position < results.size(); position++) {
        JsonNode result = results.get(position);
        if (!result.path("benchmark").isTextual()) {
          throw new IOException(file + ": result " + (position + 1) + " names no 'benchmark'");
        }
        String name = name(result);
        List<JmhSeries.Fork> forks = forks(file + ": " + name, result);
        series.merge(
            name, new JmhSeries(result.path("benchmark").asText(), forks), JmhSeries::plus);
      }
    }
    return new JmhResults(label, series);
  }

  private static JsonNode parse(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(file + ": no such file");
    }
    JsonNode results;
    try {
      results =
          new ObjectMapper()
              .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .readTree(file.toFile());
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
      throw new IOException(file + line + ": not JSON as JMH writes it with -rf json", e);
    }
    if (!results.isArray() || results.isEmpty()) {
      throw new IOException(file + ": no list of benchmarks, as JMH writes it with -rf json");
    }
    return results;
  }

  private static String name(JsonNode result) {
    Set<String> parameters = new TreeSet<>();
    result.path("params").forEachEntry((key, value) -> parameters.add(key + "=" + value.asText()));
    StringJoiner name =
        new StringJoiner(", ", result.path("benchmark").asText() + " (", ")")
            .add(result.path("mode").asText());
    int threads = result.path("threads").asInt(1);
    if (threads != 1) {
      name.add(threads + " threads");
    }
    parameters.forEach(name::add);
    return name.toString();
  }

  /** Throughput is turned into time, so that less is better in every mode. */
  private static List<JmhSeries.Fork> forks(String place, JsonNode result) throws IOException {
    JsonNode metric = result.path("primaryMetric");
    Matcher unit = UNIT.matcher(metric.path("scoreUnit").asText());
    Double nanos =
        unit.matches()
            ? NANOS.get(Objects.requireNonNullElse(unit.group("rate"), unit.group("time")))
            : null;
    if (nanos == null) {
      throw new IOException(
          place + " has the unknown unit '" + metric.path("scoreUnit").asText() + "'");
    }
    String jdk =
        Stream.of("jdkVersion", "vmName", "vmVersion")
            .map(key -> result.path(key).asText())
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining(" "));
    List<String> jvmOptions = result.path("jvmArgs").valueStream().map(JsonNode::asText).toList();
    List<JmhSeries.Fork> forks = new ArrayList<>();
    for (JsonNode iterations :
        metric.has("rawData") ? metric.get("rawData") : metric.path("rawDataHistogram")) {
      double score = mean(iterations);
      if (!(score > 0 && Double.isFinite(score))) {
        String cause = place + " has no score above 0 in fork " + (forks.size() + 1);
        throw new IOException(cause + ", so nothing was measured there");
      }
      double time = unit.group("rate") == null ? score * nanos : nanos / score;
      forks.add(
          new JmhSeries.Fork(time, iterations.size(), allocatedBytes(result), jdk, jvmOptions));
    }
    if (forks.isEmpty()) {
      throw new IOException(place + " has no fork's scores in 'rawData', so nothing was measured");
    }
    return forks;
  }

  /** What {@code -prof gc} adds. JMH before 1.37 starts the name with a middle dot. */
  private static @Nullable Double allocatedBytes(JsonNode result) {
    return Stream.of("gc.alloc.rate.norm", "·gc.alloc.rate.norm")
        .map(key -> result.path("secondaryMetrics").path(key).path("score"))
        .map(score -> score.asDouble(Double.NaN))
        .filter(Double::isFinite)
        .findFirst()
        .orElse(null);
  }

  /** An iteration is a score or, in the mode that samples, a list of [score, count]. */
  private static double mean(JsonNode iterations) {
    double sum = 0;
    double count = 0;
    for (JsonNode iteration : iterations) {
      for (JsonNode sample : iteration.isArray() ? iteration : List.of(iteration)) {
        double weight = sample.path(1).asDouble(1);
        sum += weight * (sample.isArray() ? sample.path(0) : sample).asDouble(Double.NaN);
        count += weight;
      }
    }
    return sum / count;
  }
}
