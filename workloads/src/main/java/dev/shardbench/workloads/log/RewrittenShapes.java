package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.log.LoggedCall.Loss;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Gives searches that all their shards have rewritten the shape that they were sent in, if the log
 * has other searches of that shape.
 */
record RewrittenShapes(LoggedCall.Sink sink, int maxRows) {
  private static final Comparator<Candidate> INTACT_FIRST =
      Comparator.<Candidate, Loss>comparing(each -> each.shape().key.loss())
          .thenComparingInt(each -> each.mask().findValues(ShardRewrites.MATCH_NONE).size())
          .thenComparingDouble(each -> -each.shape().searches());

  private record Candidate(Shape shape, ObjectNode mask) {
    Candidate(Shape shape) {
      this(
          shape,
          ShapeMask.of(
              shape.key.endpoint(), shape.example().orElseGet(LogJson.MAPPER::createObjectNode)));
    }
  }

  List<Shape> merge(Collection<Shape> shapes) {
    List<Shape> kept = new ArrayList<>();
    List<Candidate> candidates = new ArrayList<>();
    for (Candidate each : shapes.stream().map(Candidate::new).sorted(INTACT_FIRST).toList()) {
      Shape shape = each.shape();
      ObjectNode mask = each.mask();
      Optional<Candidate> sent =
          shape.key.loss() == Loss.NOTHING
              ? Optional.empty()
              : candidates.stream().filter(other -> canTurn(other, shape, mask)).findFirst();
      if (sent.isPresent()) {
        move(shape, sent.get());
      } else if (shape.key.loss() == Loss.BOUNDS) {
        sink.drop("whose range no shard logged", shape.searches());
      } else {
        kept.add(shape);
        if (shape.key.loss() != Loss.NOTHING || candidates.size() < ShapeRequests.MAX_TOP) {
          candidates.add(each);
        }
      }
    }
    return kept;
  }

  private static boolean canTurn(Candidate sent, Shape logged, ObjectNode mask) {
    return sent.shape().key.endpoint().equals(logged.key.endpoint())
        && sent.shape().key.index().equals(logged.key.index())
        && sent.mask().path("params").equals(mask.path("params"))
        && ShardRewrites.ofOneShape(logged.key.loss() == Loss.SIZE)
            .canTurn(sent.mask().withObjectProperty("body"), mask.withObjectProperty("body"));
  }

  private void move(Shape from, Candidate to) {
    to.shape().count(from.searches());
    to.shape().times.addAll(from.times);
    for (Shape.Row row : from.key.loss() == Loss.BOUNDS ? List.<Shape.Row>of() : from.rows()) {
      row.parsed()
          .ifPresent(
              parts -> {
                ShardRewrites.OF_SORTED
                    .keySet()
                    .forEach(
                        key ->
                            ShardRewrites.copy(
                                key, to.mask().path("body"), parts.withObjectProperty("body")));
                to.shape()
                    .add(
                        new Shape.Row(row.priority(), row.indices(), parts.toString(), row.found()),
                        maxRows);
              });
    }
  }
}
