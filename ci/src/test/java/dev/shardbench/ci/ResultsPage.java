package dev.shardbench.ci;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.text.Numbers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes the tables of docs/results.md from runs. The first argument is the page, and the others
 * are {@code summary.json} files or JMH's JSON results. Tables that they do not cover stay as they
 * are.
 *
 * <p>A table follows a comment {@code <!-- table: WORDS -->}, whose words are one of these:
 *
 * <ul>
 *   <li>{@code EXPERIMENT COLUMN...}, for a row of each request. A column is a variant, for its
 *       mean time, or {@code variant/baseline}, for their ratio.
 *   <li>{@code EXPERIMENT/REQUEST METRIC...}, for a row of each variant and baseline.
 *   <li>The class of a JMH benchmark.
 * </ul>
 */
public final class ResultsPage {
  private static final Pattern TABLE = Pattern.compile("(<!-- table: (.+) -->\n)(?:\\|.*\n)*");

  private final List<JsonNode> comparisons = new ArrayList<>();
  private final List<JsonNode> measurements = new ArrayList<>();
  private final List<JsonNode> benchmarks = new ArrayList<>();

  private ResultsPage() {}

  public static void main(String[] arguments) throws IOException {
    ResultsPage results = new ResultsPage();
    for (String file : Arrays.asList(arguments).subList(1, arguments.length)) {
      results.add(Path.of(file));
    }
    Path page = Path.of(arguments[0]);
    Files.writeString(page, TABLE.matcher(Files.readString(page)).replaceAll(results::replacement));
  }

  private void add(Path file) throws IOException {
    JsonNode json = new ObjectMapper().readTree(file.toFile());
    if (json.isArray()) {
      json.forEach(benchmarks::add);
    } else if (json.get("quick").asBoolean() || !json.get("problems").isEmpty()) {
      throw new IllegalArgumentException(file + " is of a quick run, or of one with problems");
    } else {
      json.get("comparisons").forEach(comparisons::add);
      json.get("measurements").forEach(measurements::add);
    }
  }

  private String replacement(MatchResult table) {
    List<String> words = List.of(table.group(2).split(" ", -1));
    String[] names = words.get(0).split("/", -1);
    List<String> columns = words.subList(1, words.size());
    List<List<String>> rows =
        columns.isEmpty()
            ? ofBenchmark(names[0])
            : names.length == 1
                ? ofRequests(names[0], columns)
                : ofVariants(names[0], names[1], columns);
    if (rows.size() == 1) {
      return Matcher.quoteReplacement(table.group());
    }
    List<String> lines =
        new ArrayList<>(rows.stream().map(row -> "| " + String.join(" | ", row) + " |\n").toList());
    lines.add(1, "|---".repeat(rows.get(0).size()) + "|\n");
    return Matcher.quoteReplacement(table.group(1) + String.join("", lines));
  }

  private List<List<String>> ofRequests(String experiment, List<String> columns) {
    Map<String, List<String>> rows = new LinkedHashMap<>();
    rows.put(
        "", row("Request", columns.stream().map(c -> "`" + c.replace("/", "` against `") + "`")));
    for (JsonNode each : where(measurements, "experiment", experiment)) {
      JsonNode point = each.get("point");
      String label =
          each.get("request").asText()
              + (point.isNull() ? "" : " at " + point.path("value").asText(point.asText()));
      rows.putIfAbsent(label, row(label, columns.stream().map(column -> timeCell(each, column))));
    }
    return List.copyOf(rows.values());
  }

  private String timeCell(JsonNode request, String column) {
    String[] names = column.split("/", -1);
    return names.length == 1
        ? first(where(ofRequest(measurements, request), "variant", column), m -> value(m, "time"))
        : ratio(request, names[0], names[1], "time");
  }

  private List<List<String>> ofVariants(String experiment, String request, List<String> metrics) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(row("Variant", metrics.stream().map(metric -> "`" + metric + "`")));
    for (JsonNode each : where(where(measurements, "experiment", experiment), "request", request)) {
      String variant = each.get("variant").asText();
      List<String> baselines =
          where(ofRequest(comparisons, each), "variant", variant).stream()
              .map(comparison -> comparison.get("baseline").asText())
              .distinct()
              .toList();
      for (String baseline : baselines.isEmpty() ? List.of("") : baselines) {
        Stream<String> cells =
            metrics.stream()
                .map(m -> joined(", ", value(each, m), ratio(each, variant, baseline, m)));
        rows.add(row(joined(" against ", variant, baseline), cells));
      }
    }
    return rows;
  }

  private static String value(JsonNode measurement, String metric) {
    JsonNode value = measurement.get("values").path(metric);
    if (!value.isNumber()) {
      return "";
    }
    return switch (metric) {
      case "disk" -> Numbers.bytes(value.asDouble());
      case "highest_rate" -> Numbers.rate(value.asDouble());
      default -> Numbers.time(value.asDouble());
    };
  }

  private String ratio(JsonNode request, String variant, String baseline, String metric) {
    List<JsonNode> ofVariant = where(ofRequest(comparisons, request), "variant", variant);
    return first(
        where(where(ofVariant, "baseline", baseline), "metric", metric), ResultsPage::ratio);
  }

  /** A loss is bold. */
  private static String ratio(JsonNode comparison) {
    double ratio = comparison.get("ratio").asDouble();
    double low = comparison.get("low").asDouble();
    double high = comparison.get("high").asDouble();
    String verdict = comparison.get("verdict").asText();
    if (!verdict.matches("faster|slower")) {
      return verdict + (verdict.matches("equivalent|inconclusive") ? range(low, high) : "");
    }
    boolean isTime = comparison.get("metric").asText().equals("time");
    String text =
        Numbers.times(Math.max(ratio, 1 / ratio))
            + " "
            + (isTime ? verdict : ratio > 1 ? "higher" : "lower");
    return (verdict.equals("slower") ? "**" + text + "**" : text)
        + (ratio > 1 ? range(low, high) : range(1 / high, 1 / low));
  }

  private static String range(double low, double high) {
    return (" (" + Numbers.times(low) + "–" + Numbers.times(high) + ")").replace("×", "");
  }

  private List<List<String>> ofBenchmark(String name) {
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("Benchmark", "Time", "99.9% interval", "Forks")));
    for (JsonNode each : benchmarks) {
      String[] method = each.get("benchmark").asText().split("\\." + name + "\\.", -1);
      if (method.length == 2) {
        JsonNode result = each.get("primaryMetric");
        String parameters =
            each.path("params")
                .propertyStream()
                .map(parameter -> ", " + parameter.getKey() + " " + parameter.getValue().asText())
                .collect(Collectors.joining());
        rows.add(
            List.of(
                "`" + method[1] + "`" + parameters,
                Numbers.time(1e6 * result.get("score").asDouble()),
                "±" + Numbers.time(1e6 * result.get("scoreError").asDouble()),
                each.get("forks").asText()));
      }
    }
    return rows;
  }

  /** The entries of the same experiment, sweep point and request. */
  private static List<JsonNode> ofRequest(List<JsonNode> entries, JsonNode request) {
    return entries.stream()
        .filter(
            each ->
                Stream.of("experiment", "point", "request")
                    .allMatch(key -> each.get(key).equals(request.get(key))))
        .toList();
  }

  private static List<JsonNode> where(List<JsonNode> entries, String key, String value) {
    return entries.stream().filter(each -> each.get(key).asText().equals(value)).toList();
  }

  private static String first(List<JsonNode> entries, Function<JsonNode, String> text) {
    return entries.isEmpty() ? "" : text.apply(entries.get(0));
  }

  private static String joined(String separator, String first, String second) {
    return second.isEmpty() ? first : first + separator + second;
  }

  private static List<String> row(String label, Stream<String> cells) {
    return Stream.concat(Stream.of(label), cells).toList();
  }
}
