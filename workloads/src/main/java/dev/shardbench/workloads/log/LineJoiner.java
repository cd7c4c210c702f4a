package dev.shardbench.workloads.log;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Joins the lines that can be of one search and follow each other within some pause. It takes them
 * in the order of their starts, and passes on the unfinished ones in that order.
 */
final class LineJoiner {
  private static final int MAX_OPEN = 1000;
  private static final long MAX_CHARACTERS = 1 << 20;

  private final long pauseMillis;
  private final Predicate<SearchLines> isWhole;
  private final Consumer<SearchLines> finished;
  private final @Nullable LineJoiner next;
  private final Deque<SearchLines> open = new ArrayDeque<>();
  private long characters;

  /** {@code next} allows a longer pause, and gets what is not whole. */
  LineJoiner(
      long pauseMillis,
      Predicate<SearchLines> isWhole,
      Consumer<SearchLines> finished,
      @Nullable LineJoiner next) {
    this.pauseMillis = pauseMillis;
    this.isWhole = isWhole;
    this.finished = finished;
    this.next = next;
  }

  void add(SearchLines lines) {
    advanceTo(lines.first().start());
    for (Iterator<SearchLines> newestFirst = open.iterator(); newestFirst.hasNext(); ) {
      SearchLines search = newestFirst.next();
      if (search.end() + pauseMillis >= lines.first().start() && search.tryAdd(lines)) {
        if (isWhole.test(search)) {
          newestFirst.remove();
          characters -= search.first().source().length();
          finished.accept(search);
        }
        return;
      }
    }
    if (isWhole.test(lines)) {
      finished.accept(lines);
    } else {
      open.addFirst(lines);
      characters += lines.first().source().length();
    }
  }

  /** No line that starts earlier is still to come. */
  void advanceTo(long now) {
    while (!open.isEmpty()
        && (open.getLast().end() + pauseMillis < now
            || open.size() > MAX_OPEN
            || (characters > MAX_CHARACTERS && open.size() > 1))) {
      SearchLines oldest = open.removeLast();
      characters -= oldest.first().source().length();
      (next == null ? finished : (Consumer<SearchLines>) next::add).accept(oldest);
    }
    if (next != null) {
      next.advanceTo(open.isEmpty() ? now : open.getLast().first().start());
    }
  }
}
