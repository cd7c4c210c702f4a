package dev.shardbench.ci;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
 * <p>A table follows a comment that names its experiment and its columns. A column is a variant,
 * for its mean time, or {@code variant/baseline}, for their ratio, with {@code :metric} for another
 * metric than time. For JMH, the comment names the benchmark's class.
 */
public final class ResultsPage {
  private static final Pattern TABLE = Pattern.compile("(<!-- table: (.+) -->\n)(?:\\|.*\n)*");
  private static final String NONE = "";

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
    List<List<String>> rows =
        words.size() == 1
            ? ofBenchmark(words.get(0))
            : ofExperiment(words.get(0), words.subList(1, words.size()));
    if (rows.size() == 1) {
      return Matcher.quoteReplacement(table.group());
    }
    List<String> lines =
        new ArrayList<>(rows.stream().map(row -> "| " + String.join(" | ", row) + " |\n").toList());
    lines.add(1, "|---".repeat(rows.get(0).size()) + "|\n");
    return Matcher.quoteReplacement(table.group(1) + String.join("", lines));
  }

  private List<List<String>> ofExperiment(String experiment, List<String> columns) {
    Map<String, List<String>> rows = new LinkedHashMap<>();
    rows.put(NONE, row("Request", columns.stream().map(ResultsPage::heading)));
    for (JsonNode each : measurements) {
      if (each.get("experiment").asText().equals(experiment)) {
        rows.computeIfAbsent(
            label(each), label -> row(label, columns.stream().map(column -> cell(each, column))));
      }
    }
    return List.copyOf(rows.values());
  }

  private static List<String> row(String label, Stream<String> cells) {
    return Stream.concat(Stream.of(label), cells).toList();
  }

  private static String heading(String column) {
    return column.contains("/")
        ? column.replaceFirst("(.+)/([^:]+)", "`$1` against `$2`").replace(":", ", ")
        : "`" + column + "` (ms)";
  }

  private static String label(JsonNode entry) {
    JsonNode point = entry.get("point");
    return entry.get("request").asText()
        + (point.isNull() ? "" : " at " + point.path("value").asText(point.asText()));
  }

  private String cell(JsonNode row, String column) {
    String[] parts = column.split("[/:]", -1);
    Stream<JsonNode> candidates =
        (parts.length == 1 ? measurements : comparisons)
            .stream()
                .filter(
                    each ->
                        Stream.of("experiment", "point", "request")
                            .allMatch(key -> each.get(key).equals(row.get(key))))
                .filter(each -> each.get("variant").asText().equals(parts[0]));
    if (parts.length == 1) {
      return candidates
          .map(each -> digits(each.get("mean").asDouble() / 1e6))
          .findFirst()
          .orElse(NONE);
    }
    return candidates
        .filter(each -> each.get("baseline").asText().equals(parts[1]))
        .filter(each -> each.get("metric").asText().equals(parts.length > 2 ? parts[2] : "time"))
        .map(ResultsPage::ratio)
        .findFirst()
        .orElse(NONE);
  }

  private static String ratio(JsonNode comparison) {
    double ratio = comparison.get("ratio").asDouble();
    double low = comparison.get("low").asDouble();
    double high = comparison.get("high").asDouble();
    String verdict = comparison.get("verdict").asText();
    return switch (verdict) {
      case "faster", "smaller" -> digits(1 / ratio) + "× " + verdict + range(1 / high, 1 / low);
      case "slower", "larger" -> "**" + digits(ratio) + "× " + verdict + "**" + range(low, high);
      case "equivalent", "inconclusive" -> verdict + range(low, high);
      default -> verdict;
    };
  }

  private static String range(double low, double high) {
    return " (" + digits(low) + "–" + digits(high) + ")";
  }

  private List<List<String>> ofBenchmark(String name) {
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("Benchmark", "Time (ms)", "99.9% interval", "Forks")));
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
                digits(result.get("score").asDouble()),
                "±" + digits(result.get("scoreError").asDouble()),
                each.get("forks").asText()));
      }
    }
    return rows;
  }

  private static String digits(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }
}
