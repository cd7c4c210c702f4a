package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a file's documents would go, for each candidate routing key and layout. */
public record SkewForecast(
    String file, long documents, List<Key> keys, List<Placement> placements) {
  public SkewForecast {
    keys = List.copyOf(keys);
    placements = List.copyOf(placements);
  }

  /** Why this placement's key cannot route an index well, as a clause to follow its name. */
  public Optional<String> flaw(Placement placement) {
    return keys.stream()
        .filter(key -> key.field().equals(placement.field()))
        .findFirst()
        .map(key -> flaw(key, placement));
  }

  private static @Nullable String flaw(Key key, Placement placement) {
    if (key.withSeveralKeys() > 0) {
      return "has several values in some documents";
    }
    if (key.withComma() > 0) {
      return "has values with a comma, or with a space at one end, which a search cannot send as its routing";
    }
    return key.distinct() * placement.partitionSize() < placement.shards()
        ? "has fewer values than " + placement.shards() + " shards, so some stay empty"
        : null;
  }

  /**
   * A candidate field's values.
   *
   * @param exact false if there were too many values to keep; {@code distinct} and the counts of
   *     {@code heaviest} are then lower bounds
   * @param withComma the documents whose key a search cannot send as its routing
   */
  public record Key(
      String field,
      long distinct,
      boolean exact,
      long withNoKey,
      long withSeveralKeys,
      long withComma,
      List<Count> heaviest) {
    public Key {
      heaviest = List.copyOf(heaviest);
    }
  }

  public record Count(String value, long documents) {}

  /**
   * The documents on each shard.
   *
   * @param field null for the file as it is: by its own routing values, or else by id
   * @param shardsPerKey how many shards a search for one of the heaviest keys reaches, at most
   */
  public record Placement(
      @Nullable String field,
      String formula,
      int partitionSize,
      int shardsPerKey,
      List<Long> documents) {
    public Placement {
      documents = List.copyOf(documents);
    }

    public long largest() {
      return Collections.max(documents);
    }

    public long smallest() {
      return Collections.min(documents);
    }

    public int shards() {
      return documents.size();
    }

    /** NaN if no document could be placed. */
    public double largestOverMean() {
      return (double) largest() * documents.size() / documents.stream().mapToLong(n -> n).sum();
    }
  }
}
