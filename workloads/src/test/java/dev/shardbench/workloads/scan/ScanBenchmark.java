package dev.shardbench.workloads.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.shardbench.datasets.generate.Generator;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.lucene.util.IOUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Finds the count and the largest value for each country and element, on the engine and in a bare
 * loop over arrays, with as many threads. The two must first give the same sums.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 8, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(
    value = 3,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g"})
@State(Scope.Benchmark)
public class ScanBenchmark {
  private static final int DOCUMENTS = 3_000_000;
  private static final int COUNTRIES = 200;
  private static final int ELEMENTS = 5;
  private static final String MAPPING =
      """
      {"properties": {"country": {"type": "keyword"}, "element": {"type": "keyword"},
                      "date": {"type": "date"}, "value": {"type": "integer"}}}
      """;
  private static final String REQUEST =
      """
      {"size": 0, "aggs": {"country": {"terms": {"field": "country", "size": 200},
       "aggs": {"element": {"terms": {"field": "element"}, "aggs": {"highest": {"max": {"field": "value"}}}}}}}}
      """;

  private final byte[] countries = new byte[DOCUMENTS];
  private final byte[] elements = new byte[DOCUMENTS];
  private final short[] values = new short[DOCUMENTS];
  private final int threads = EngineSettings.defaults().threads();
  private Path folder;
  private Engine engine;

  /** The counts and the largest values, by cell. */
  public record Cells(int[] counts, int[] maxes) {
    Cells plus(Cells other) {
      Arrays.setAll(counts, cell -> counts[cell] + other.counts[cell]);
      Arrays.setAll(maxes, cell -> Math.max(maxes[cell], other.maxes[cell]));
      return this;
    }
  }

  @Benchmark
  public byte[] engine() throws IOException {
    return engine.search("weather", REQUEST).response();
  }

  @Benchmark
  public Cells bareLoop() {
    return IntStream.range(0, threads)
        .parallel()
        .mapToObj(this::part)
        .reduce(Cells::plus)
        .orElseThrow();
  }

  private Cells part(int thread) {
    int[] counts = new int[COUNTRIES * ELEMENTS];
    int[] maxes = new int[COUNTRIES * ELEMENTS];
    Arrays.fill(maxes, Integer.MIN_VALUE);
    int end = (int) ((long) DOCUMENTS * (thread + 1) / threads);
    for (int i = (int) ((long) DOCUMENTS * thread / threads); i < end; i++) {
      int cell = (countries[i] & 0xFF) * ELEMENTS + elements[i];
      counts[cell]++;
      if (values[i] > maxes[cell]) {
        maxes[cell] = values[i];
      }
    }
    return new Cells(counts, maxes);
  }

  @Setup
  public void load() throws IOException {
    folder = Files.createTempDirectory("scan");
    ObjectMapper json = new ObjectMapper();
    List<byte[]> documents = new ArrayList<>();
    Generator.named("weather", Map.of("documents", IntNode.valueOf(DOCUMENTS)))
        .generate(1, DOCUMENTS, (document, number) -> documents.add(document));
    Map<String, Integer> countryCodes = new HashMap<>();
    Map<String, Integer> elementCodes = new HashMap<>();
    try (IndexLoader loader =
        IndexLoader.create(folder, IndexDefinition.of("weather", MAPPING, 1))) {
      loader.assumeUniqueIds();
      for (int i = 0; i < DOCUMENTS; i++) {
        JsonNode document = json.readTree(documents.get(i));
        countries[i] = code(document.get("country"), countryCodes);
        elements[i] = code(document.get("element"), elementCodes);
        values[i] = document.get("value").shortValue();
        loader.add(Integer.toString(i), null, documents.get(i));
      }
      loader.merge(1);
      loader.commit();
    }
    engine = Engine.open(folder, EngineSettings.defaults());
    long ofEngine =
        json.readTree(engine()).findParents("highest").stream()
            .mapToLong(cell -> cell.get("doc_count").asLong() * cell.at("/highest/value").asLong())
            .sum();
    Cells cells = bareLoop();
    long ofLoop =
        IntStream.range(0, cells.counts.length)
            .mapToLong(cell -> (long) cells.counts[cell] * cells.maxes[cell])
            .sum();
    if (ofEngine != ofLoop) {
      throw new IllegalStateException(
          "the engine's cells add up to " + ofEngine + ", not " + ofLoop);
    }
  }

  private static byte code(JsonNode keyword, Map<String, Integer> codes) {
    codes.putIfAbsent(keyword.asText(), codes.size());
    return codes.get(keyword.asText()).byteValue();
  }

  @TearDown
  public void close() throws IOException {
    engine.close();
    IOUtils.rm(folder);
  }
}
