package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Asks each question of the resource folder {@code questions} on a sample of one document in
 * twenty, and holds the answers against {@code truth.json} there. With {@code --truth} it measures
 * that file instead, on all documents. The other arguments are the folder, one for the reports, and
 * the names of some experiments.
 */
public final class SizeQuestions {
  private static final ObjectMapper JSON = new ObjectMapper();

  private SizeQuestions() {}

  public static void main(String[] arguments) throws IOException {
    List<String> words = Stream.of(arguments).filter(each -> !each.equals("--truth")).toList();
    Path truthFile = Path.of(words.get(0), "truth.json");
    ObjectNode truths = (ObjectNode) JSON.readTree(truthFile.toFile());
    for (String name : words.subList(2, words.size())) {
      String text = Files.readString(Path.of(words.get(0), name + ".yaml"));
      if (words.size() < arguments.length) {
        JsonNode summary =
            run(
                text.replaceFirst("documents: \\d+(.*), full_size: (\\d+)", "documents: $2$1"),
                Path.of(words.get(1), name + "-truth"));
        for (JsonNode total : summary.get("overall")) {
          truths
              .withObjectProperty(name)
              .set(
                  total.get("variant").asText(),
                  total.<ObjectNode>deepCopy().retain("ratio", "low", "high"));
        }
        Files.writeString(truthFile, truths.toPrettyString() + "\n");
      } else {
        long start = System.nanoTime();
        Path out = Path.of(words.get(1), name);
        JsonNode summary = run(text, out);
        System.out.println(
            name
                + ", in "
                + Duration.ofNanos(System.nanoTime() - start).toSeconds()
                + " s: "
                + summary.at("/decisions/0/sentence").asText());
        summary
            .get("at_full_size")
            .forEach(
                total ->
                    System.out.println(
                        row(total, truths.path(name).path(total.get("variant").asText()))));
      }
    }
  }

  private static JsonNode run(String experiment, Path out) throws IOException {
    Path file =
        Files.writeString(
            Files.createDirectories(out).resolveSibling(out.getFileName() + ".yaml"), experiment);
    PrintWriter log = new PrintWriter(System.err, true, UTF_8);
    if (Shardbench.execute(log, log, "run", file.toString(), "--out", out.toString()) != 0) {
      throw new IllegalStateException(file + " did not run to its end");
    }
    return JSON.readTree(out.resolve("summary.json").toFile());
  }

  private static String row(JsonNode projected, JsonNode truth) {
    double ratio = truth.path("ratio").asDouble();
    boolean holds =
        projected.get("low").asDouble() <= ratio && ratio <= projected.get("high").asDouble();
    return String.join(
            " | ",
            "",
            projected.get("variant").asText(),
            interval(truth),
            interval(projected),
            projected.get("verdict").asText(),
            holds ? "holds" : "misses",
            "")
        .strip();
  }

  private static String interval(JsonNode total) {
    return String.format(
        Locale.ROOT,
        "%.2f (%.2f–%.2f)",
        total.path("ratio").asDouble(),
        total.path("low").asDouble(),
        total.path("high").asDouble());
  }
}
