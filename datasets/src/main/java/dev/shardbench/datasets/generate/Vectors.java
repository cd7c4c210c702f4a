package dev.shardbench.datasets.generate;

import java.math.BigDecimal;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Points in clusters, as embeddings are. Every {@code sample} has the same centres, and other
 * points.
 */
final class Vectors {
  /** Of a point around its centre, in each dimension. The centres' own is 1. */
  private static final double SPREAD = 0.6;

  private Vectors() {}

  static GeneratedTable table(GeneratorSettings settings) {
    int dimensions = (int) settings.count("dimensions", 96, 4096);
    int clusters = (int) settings.count("clusters", 50, 10_000);
    long sample = settings.count("sample", 1, 1_000_000);
    long documents = settings.documents(20_000);
    return new GeneratedTable(
        List.of(
            GeneratedTable.Column.keyword("cluster"),
            new GeneratedTable.Column("vector", "float", true)),
        random -> {
          long centres = random.nextLong();
          SplittableRandom points = new SplittableRandom(random.nextLong() + sample).split();
          return LongStream.range(0, documents)
              .mapToObj(
                  any -> {
                    int cluster = points.nextInt(clusters);
                    SplittableRandom centre = new SplittableRandom(centres + cluster).split();
                    List<BigDecimal> vector =
                        IntStream.range(0, dimensions)
                            .mapToObj(
                                dimension ->
                                    BigDecimal.valueOf(
                                        Math.round(1e4 * (bell(centre) + SPREAD * bell(points))),
                                        4))
                            .toList();
                    return List.<Object>of("cluster-" + (cluster + 1), vector);
                  })
              .iterator();
        });
  }

  /**
   * Nearly normal, with a deviation of 1. The JDK's own normal draws may change between versions.
   */
  private static double bell(SplittableRandom random) {
    return 2 * (random.nextDouble() + random.nextDouble() + random.nextDouble() - 1.5);
  }
}
