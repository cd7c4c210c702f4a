package dev.shardbench.engine.aggregation.column;

import java.io.IOException;

/** A stage of a scan of one segment. It gets blocks that are not empty, in document order. */
@FunctionalInterface
public interface Sink {
  void accept(Rows rows) throws IOException;

  /** A stage that gives each block to all of these in turn. */
  static Sink all(Sink... sinks) {
    if (sinks.length == 1) {
      return sinks[0];
    }
    return rows -> {
      for (Sink sink : sinks) {
        sink.accept(rows);
      }
    };
  }
}
