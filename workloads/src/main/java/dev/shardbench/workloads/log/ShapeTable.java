package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.IndexNames;
import dev.shardbench.workloads.log.LoggedCall.Skipped;
import dev.shardbench.workloads.log.LoggedCall.Source;
import dev.shardbench.workloads.log.PrintedSearch.Loss;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Groups a log's calls by shape, in bounded memory. */
final class ShapeTable implements LoggedCall.Sink {
  private static final int MAX_SHAPES = 10_000;
  private static final int MAX_ROWS = 1000;

  /** Of all samples together. */
  private static final long MAX_CHARACTERS = 16 << 20;

  private record Key(Source source, String index, Loss loss, String hash) {}

  private final Map<Key, Shape> shapes = new LinkedHashMap<>();

  /** The searches of the lines that lost a part of their query. */
  private final Map<Key, Double> damaged = new LinkedHashMap<>();

  private final Map<String, Double> dropped = new TreeMap<>();
  private final Map<Skipped, Long> skipped = new EnumMap<>(Skipped.class);
  private final SplittableRandom random = new SplittableRandom(1);
  private int maxRows = MAX_ROWS;
  private long characters;

  @Override
  public void add(LoggedCall call) {
    String index =
        Stream.of(call.index().split(",", -1))
            .map(IndexNames::folded)
            .distinct()
            .collect(Collectors.joining(","));
    JsonNode body = call.parts().path("body");
    Loss loss = PrintedSearch.restore(body, call.source());
    Key key = new Key(call.source(), index, loss, new ShapeKey(loss).of(call));
    if (index.startsWith(".")) {
      drop("on system indices", call.weight());
    } else if (body.has("pit") || body.has("slice")) {
      drop("that belong to a point in time or a sliced scroll", call.weight());
    } else if (loss == Loss.NOTHING) {
      sample(shapes.computeIfAbsent(key, any -> new Shape(call, index)), call);
    } else if (loss == Loss.VECTOR || (damaged.size() >= MAX_SHAPES && !damaged.containsKey(key))) {
      drop(loss.cause, call.weight());
    } else {
      damaged.merge(key, call.weight(), Double::sum);
    }
  }

  private void sample(Shape shape, LoggedCall call) {
    characters -= shape.characters();
    shape.count(call.weight());
    shape.offer(call, Math.log(1 - random.nextDouble()) / call.weight(), maxRows);
    characters += shape.characters();
    while (characters > MAX_CHARACTERS || shapes.size() > MAX_SHAPES) {
      if (shapes.size() <= MAX_SHAPES && maxRows > 1) {
        maxRows /= 2;
        shapes.values().forEach(each -> each.trim(maxRows));
      } else {
        dropRarerHalf();
      }
      characters = shapes.values().stream().mapToLong(Shape::characters).sum();
    }
  }

  private void dropRarerHalf() {
    List<Map.Entry<Key, Shape>> rarer =
        shapes.entrySet().stream()
            .sorted(Comparator.comparingDouble(each -> each.getValue().searches()))
            .limit((shapes.size() + 1) / 2)
            .map(Map.Entry::copyOf)
            .toList();
    for (Map.Entry<Key, Shape> each : rarer) {
      shapes.remove(each.getKey());
      drop(TrafficLog.RARE, each.getValue().searches());
    }
  }

  @Override
  public void drop(String cause, double searches) {
    dropped.merge(cause, searches, Double::sum);
  }

  @Override
  public void skip(Skipped kind) {
    skipped.merge(kind, 1L, Long::sum);
  }

  /** Call once, after the last line. */
  TrafficLog finish() {
    shareOutDamaged();
    Map<String, List<Shape>> byKey = new LinkedHashMap<>();
    for (Shape shape : shapes.values()) {
      byKey.computeIfAbsent(shape.key(Loss.NOTHING), any -> new ArrayList<>()).add(shape);
    }
    List<Shape> all = new ArrayList<>();
    byKey.values().forEach(alike -> all.addAll(countedOnce(alike)));
    all.sort(Comparator.comparingDouble(shape -> -shape.searches()));
    return new TrafficLog(all, dropped, skipped);
  }

  /**
   * A damaged line counts for the shapes that other shards logged whole and that it could be of, by
   * their shares.
   */
  private void shareOutDamaged() {
    for (Loss loss : List.of(Loss.BOUNDS, Loss.QUERY)) {
      Map<Key, List<Shape>> whole = new HashMap<>();
      for (Shape shape : shapes.values()) {
        // Only a range is known to turn into match_none on some shards and not on others.
        if (!shape.key(Loss.BOUNDS).equals(shape.key(Loss.NOTHING))) {
          Key key = new Key(shape.source, shape.index(), loss, shape.key(loss));
          whole.computeIfAbsent(key, any -> new ArrayList<>()).add(shape);
        }
      }
      damaged.forEach(
          (key, searches) -> {
            List<Shape> candidates = whole.getOrDefault(key, List.of());
            double total = searches(candidates);
            if (key.loss() == loss && candidates.isEmpty()) {
              drop(loss.cause, searches);
            }
            candidates.forEach(shape -> shape.count(searches * shape.searches() / total));
          });
    }
  }

  /**
   * One file may have a search both from its coordinator and from its shards. Those lines count
   * that saw more of them.
   */
  private static List<Shape> countedOnce(List<Shape> alike) {
    List<Shape> ofShards = alike.stream().filter(shape -> shape.source == Source.SHARD).toList();
    List<Shape> ofCoordinators =
        alike.stream().filter(shape -> shape.source == Source.COORDINATOR).toList();
    if (ofShards.isEmpty() || ofCoordinators.isEmpty()) {
      return alike;
    }
    if (ofShards.size() == 1) {
      ofCoordinators.stream()
          .filter(shape -> shape.index().isEmpty())
          .forEach(shape -> shape.setIndex(ofShards.get(0).index()));
    }
    boolean named = ofCoordinators.stream().noneMatch(shape -> shape.index().isEmpty());
    List<Shape> repeats =
        named && searches(ofCoordinators) >= searches(ofShards) - 1e-6 ? ofShards : ofCoordinators;
    return alike.stream().filter(shape -> !repeats.contains(shape)).toList();
  }

  static double searches(List<Shape> shapes) {
    return shapes.stream().mapToDouble(Shape::searches).sum();
  }
}
