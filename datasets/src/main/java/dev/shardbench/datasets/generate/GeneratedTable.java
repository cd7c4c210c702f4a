package dev.shardbench.datasets.generate;

import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.LongStream;

/** A generator's columns, and its rows as values in that order: text, numbers or lists of text. */
record GeneratedTable(
    List<Column> columns, Function<SplittableRandom, Iterator<List<Object>>> rows) {
  /** A field. {@code members} are those of an object, whose value is a map or a list of maps. */
  record Column(String name, String type, boolean multiValued, List<Column> members) {
    Column(String name, String type, boolean multiValued) {
      this(name, type, multiValued, List.of());
    }

    Column(String name, String type) {
      this(name, type, false);
    }

    static Column keyword(String name) {
      return new Column(name, "keyword");
    }
  }

  /** Makes the row with a number, which counts from 1. */
  interface RowMaker {
    List<Object> row(long number, SplittableRandom random);
  }

  static GeneratedTable of(List<Column> columns, long documents, RowMaker maker) {
    return new GeneratedTable(
        columns,
        random ->
            LongStream.rangeClosed(1, documents)
                .mapToObj(number -> maker.row(number, random))
                .iterator());
  }
}
