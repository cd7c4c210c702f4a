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
  private record Candidate(Shape shape, ObjectNode mask) {}

  List<Shape> merge(Collection<Shape> shapes) {
    List<Shape> kept = new ArrayList<>();
    List<Candidate> candidates = new ArrayList<>();
    Comparator<Shape> intactFirst =
        Comparator.<Shape, Loss>comparing(shape -> shape.key.loss())
            .thenComparingDouble(shape -> -shape.searches());
    for (Shape shape : shapes.stream().sorted(intactFirst).toList()) {
      ObjectNode mask =
          ShapeMask.of(
              shape.key.endpoint(), shape.example().orElseGet(LogJson.MAPPER::createObjectNode));
      Optional<Candidate> sent =
          shape.key.loss() == Loss.NOTHING
              ? Optional.empty()
              : candidates.stream().filter(each -> canTurn(each, shape, mask)).findFirst();
      if (sent.isPresent()) {
        move(shape, sent.get());
      } else if (shape.key.loss() == Loss.BOUNDS) {
        sink.drop("whose range no shard logged", shape.searches());
      } else {
        kept.add(shape);
        if (shape.key.loss() != Loss.NOTHING || candidates.size() < ShapeRequests.MAX_TOP) {
          candidates.add(new Candidate(shape, mask));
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
