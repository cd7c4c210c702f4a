package dev.shardbench.engine.column;

import java.io.IOException;

/** A stage of a scan of one segment. It gets blocks that are not empty, in document order. */
@FunctionalInterface
public interface RowSink {
  void accept(RowBlock rows) throws IOException;

  /** A stage that gives each block to all of these in turn. */
  static RowSink all(RowSink... sinks) {
    if (sinks.length == 1) {
      return sinks[0];
    }
    return rows -> {
      for (RowSink sink : sinks) {
        sink.accept(rows);
      }
    };
  }
}
