package dev.shardbench.ci.gate;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.Round;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Timer;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.run.Workload;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.workloads.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The results that JMH writes with {@code -rf json}.
 *
 * @param series by benchmark, mode, threads and parameters: the time of an operation in each fork
 */
public record JmhResults(Path file, Map<String, List<Round>> series) {
  private static final String EXPERIMENT = "jmh";
  private static final String BASE = "base";
  private static final String CANDIDATE = "candidate";
  private static final Pattern UNIT = Pattern.compile("ops/(?<rate>\\w+)|(?<time>\\w+)/op");
  private static final Map<String, Double> NANOS =
      Map.of("ns", 1.0, "us", 1e3, "ms", 1e6, "s", 1e9, "min", 60e9, "hr", 3600e9, "day", 86_400e9);

  public static JmhResults read(Path file) throws IOException {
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
      throw new IOException(
          file
              + (e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr())
              + ": not JSON as JMH writes it with -rf json",
          e);
    }
    if (!results.isArray() || results.isEmpty()) {
      throw new IOException(file + ": no list of benchmarks, as JMH writes it with -rf json");
    }
    Map<String, List<Round>> series = new LinkedHashMap<>();
    for (JsonNode result : results) {
      if (!result.path("benchmark").isTextual()) {
        throw new IOException(file + ": result " + (series.size() + 1) + " names no 'benchmark'");
      }
      String name = name(result);
      if (series.put(name, forks(file + ": " + name, result.path("primaryMetric"))) != null) {
        throw new IOException(file + ": " + name + " is there twice");
      }
    }
    return new JmhResults(file, series);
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
  private static List<Round> forks(String place, JsonNode metric) throws IOException {
    Matcher unit = UNIT.matcher(metric.path("scoreUnit").asText());
    Double nanos =
        unit.matches()
            ? NANOS.get(Objects.requireNonNullElse(unit.group("rate"), unit.group("time")))
            : null;
    if (nanos == null) {
      throw new IOException(
          place + " has the unknown unit '" + metric.path("scoreUnit").asText() + "'");
    }
    List<Round> forks = new ArrayList<>();
    for (JsonNode iterations :
        metric.has("rawData") ? metric.get("rawData") : metric.path("rawDataHistogram")) {
      double score = mean(iterations);
      if (!(score > 0 && Double.isFinite(score))) {
        throw new IOException(
            place
                + " has no score above 0 in fork "
                + (forks.size() + 1)
                + ", so nothing was measured there");
      }
      forks.add(
          new Round(
              forks.size() + 1,
              1,
              unit.group("rate") == null ? score * nanos : nanos / score,
              iterations.size(),
              null,
              null));
    }
    if (forks.size() < 2) {
      throw new IOException(
          place
              + " has "
              + Numbers.count(forks.size(), "fork")
              + ". Forks are the samples, so run JMH with -f 2 or more");
    }
    return forks;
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

  /** A gate's record, with these results as the candidate. */
  public RunRecord against(JmhResults base, double margin, boolean strict, String command) {
    List<RequestRun> requests =
        series.keySet().stream()
            .filter(base.series::containsKey)
            .map(
                name ->
                    new RequestRun(
                        name,
                        null,
                        List.of(base.measurement(BASE, name), measurement(CANDIDATE, name))))
            .toList();
    ExperimentRun experiment =
        new ExperimentRun(
            EXPERIMENT,
            "JMH results: " + file + " against " + base.file,
            null,
            null,
            margin,
            false,
            List.of(),
            List.of(variant(BASE, List.of()), variant(CANDIDATE, List.of(BASE))),
            requests,
            List.of(),
            List.of(),
            null,
            null);
    GateTerms terms =
        new GateTerms.Timed(base.file.toString(), strict, List.of(), base.notIn(this), notIn(base));
    return new RunRecord(
        RunRecord.FORMAT_VERSION,
        Runner.version(),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        0,
        false,
        command,
        null,
        List.of(experiment),
        terms,
        List.of());
  }

  private List<Workload> notIn(JmhResults other) {
    return series.keySet().stream()
        .filter(name -> !other.series.containsKey(name))
        .map(name -> new Workload(EXPERIMENT, null, name, CANDIDATE))
        .toList();
  }

  private static VariantRun variant(String name, List<String> baselines) {
    return new VariantRun(name, baselines, "JMH", null, Map.of(), List.of(), null);
  }

  private Measurement measurement(String variant, String name) {
    return new Measurement(
        variant,
        "",
        Timer.IMPORTED,
        Map.of(),
        0,
        Map.of(),
        Map.of(),
        List.of(),
        List.of(),
        null,
        List.of(),
        requireNonNull(series.get(name)),
        null,
        null);
  }
}
