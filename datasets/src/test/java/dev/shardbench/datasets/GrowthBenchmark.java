package dev.shardbench.datasets;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.datasets.read.Document;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Measures {@code grow}. DATA is a file, or a generator with settings, such as {@code
 * orders{documents:1000000}}.
 *
 * <ul>
 *   <li>{@code values DATA...} grows a twentieth of each back to its size, and counts the values.
 *   <li>{@code speed DATA SIZE} grows all of it to the size.
 *   <li>{@code sample DATA FILE} writes a twentieth, for the experiments in {@code
 *       src/test/resources/growth}.
 * </ul>
 */
final class GrowthBenchmark {
  private static final int FACTOR = 20;

  private GrowthBenchmark() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("growth-");
    try {
      switch (args[0]) {
        case "values" -> Arrays.stream(args).skip(1).forEach(each -> values(each, folder));
        case "speed" -> speed(prepare(args[1], folder), Long.parseLong(args[2]), folder);
        case "sample" -> sample(prepare(args[1], folder), Path.of(args[2]), folder);
        default -> throw new IllegalArgumentException("Give values, speed or sample");
      }
    } finally {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(folder);
    }
  }

  private static Dataset prepare(String data, Path folder) {
    int settings = data.indexOf('{');
    Origin origin =
        settings < 0
            ? new Origin.File(List.of(Path.of(data)), null, List.of(), null, List.of())
            : Fixtures.generated(data.substring(0, settings), data.substring(settings));
    return Dataset.prepare(new DataSpec(origin, null), 1, folder);
  }

  private static void values(String data, Path folder) {
    Dataset real = prepare(data, folder);
    Dataset part = real.resized(real.live() / FACTOR, null, folder);
    Dataset grown = part.resized(real.live(), null, folder);
    Map<String, Integer> inPart = distinct(part);
    Map<String, Integer> inGrown = distinct(grown);
    System.out.printf(Locale.ROOT, "%s%n%-28s %9s %9s %9s%n", data, "", "sample", "grown", "real");
    distinct(real)
        .forEach(
            (field, count) -> {
              int made = inGrown.getOrDefault(field, 0);
              System.out.printf(
                  Locale.ROOT,
                  "%-28s %,9d %,9d %,9d %5.2fx%n",
                  field,
                  inPart.get(field),
                  made,
                  count,
                  (double) made / count);
            });
  }

  /** How many values each field has, and how many words if it is text. */
  static Map<String, Integer> distinct(Dataset data) {
    Mapping mapping = Mapping.of(data.mapping());
    Map<String, Integer> counts = new TreeMap<>();
    for (String name : mapping.fieldNames()) {
      counts.put(name, distinct(data, name, Stream::of));
      if (requireNonNull(mapping.field(name)).path("type").asText().equals("text")) {
        counts.put(name + " (words)", distinct(data, name, text -> Stream.of(text.split(" ", -1))));
      }
    }
    return counts;
  }

  private static int distinct(Dataset data, String name, Function<String, Stream<String>> parts) {
    Set<String> values = new HashSet<>();
    SourceField field = data.field(name);
    try (Replay replay = data.replay()) {
      for (Document each = replay.next(); each != null; each = replay.next()) {
        field.values(each).stream().map(JsonNode::asText).flatMap(parts).forEach(values::add);
      }
    }
    return values.size();
  }

  private static void speed(Dataset sample, long size, Path folder) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long busy = threads.getCurrentThreadCpuTime();
    long start = System.nanoTime();
    long documents = sample.resized(size, null, folder).documents();
    double seconds = (double) (System.nanoTime() - start) / 1e9;
    System.out.printf(
        Locale.ROOT,
        "%,d documents in %.1f s (%.1f s of CPU), %,.0f a second, in a heap of %d MB%n",
        documents,
        seconds,
        (double) (threads.getCurrentThreadCpuTime() - busy) / 1e9,
        (double) documents / seconds,
        Runtime.getRuntime().maxMemory() >> 20);
  }

  private static void sample(Dataset real, Path file, Path folder) throws IOException {
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    try (OutputStream out = Files.newOutputStream(file);
        Replay replay = real.resized(real.live() / FACTOR, null, folder).replay()) {
      for (Document each = replay.next(); each != null; each = replay.next()) {
        out.write(each.source());
        out.write('\n');
      }
    }
  }
}
