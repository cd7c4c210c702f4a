package dev.shardbench.workloads.log;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/**
 * Orders the lines of all nodes' files by their start, in bounded memory. What does not fit waits
 * in temporary files that have no name.
 */
final class SortedLines implements AutoCloseable {
  private static final int CHARACTERS_BESIDE_SOURCE = 200;
  private static final Comparator<PrintedLine> ORDER = Comparator.comparingLong(PrintedLine::start);

  private record Head(PrintedLine line, int run, Iterator<PrintedLine> rest) {}

  private final long maxCharacters;
  private final List<PrintedLine> lines = new ArrayList<>();
  private final List<FileChannel> files = new ArrayList<>();
  private long characters;

  SortedLines(long maxCharacters) {
    this.maxCharacters = maxCharacters;
  }

  void add(PrintedLine line) {
    lines.add(line);
    characters += line.source().length() + CHARACTERS_BESIDE_SOURCE;
    if (characters > maxCharacters) {
      try {
        spill();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void spill() throws IOException {
    FileChannel file =
        FileChannel.open(
            Files.createTempFile("shardbench-log", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    files.add(file);
    lines.sort(ORDER);
    LogJson.MAPPER
        .writer()
        .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
        .writeValue(Channels.newOutputStream(file), lines);
    lines.clear();
    characters = 0;
  }

  /** Lines that start together keep the order in which they were added. */
  void forEach(Consumer<PrintedLine> action) throws IOException {
    List<Iterator<PrintedLine>> runs = new ArrayList<>();
    for (FileChannel file : files) {
      runs.add(
          LogJson.MAPPER
              .readerFor(PrintedLine.class)
              .readValues(Channels.newInputStream(file.position(0))));
    }
    lines.sort(ORDER);
    runs.add(lines.iterator());
    PriorityQueue<Head> heads =
        new PriorityQueue<>(Comparator.comparing(Head::line, ORDER).thenComparingInt(Head::run));
    for (int run = 0; run < runs.size(); run++) {
      advance(heads, run, runs.get(run));
    }
    while (!heads.isEmpty()) {
      Head head = heads.remove();
      action.accept(head.line());
      advance(heads, head.run(), head.rest());
    }
  }

  private static void advance(PriorityQueue<Head> heads, int run, Iterator<PrintedLine> rest) {
    if (rest.hasNext()) {
      heads.add(new Head(rest.next(), run, rest));
    }
  }

  @Override
  public void close() throws IOException {
    for (FileChannel file : files) {
      file.close();
    }
  }
}
