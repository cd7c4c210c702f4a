package dev.shardbench.workloads.log;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;

/**
 * Turns the lines that servers printed into searches. A search has a line on each of its shards and
 * maybe one of its coordinator, in the files of several nodes, and no id that they share.
 */
final class PrintedLog implements AutoCloseable {
  private static final long MAX_CHARACTERS = 16 << 20;
  private static final int MAX_OPEN_SEARCHES = 2000;
  private static final int MAX_PARENTS = 200_000;

  /** The longest pause between two lines of a search: queues, and clocks that differ. */
  private static final long MAX_PAUSE_MILLIS = 1000;

  private final LoggedCall.Sink sink;
  private final SortedLines lines = new SortedLines(MAX_CHARACTERS);
  private final LoggedShards shards = new LoggedShards();
  private final Set<String> parents = new HashSet<>();
  private final Deque<SearchLines> open = new ArrayDeque<>();
  private final FollowUps searches;
  private boolean hasShardLines;
  private boolean hasCoordinatorLines;
  private long openCharacters;

  PrintedLog(LoggedCall.Sink sink) {
    this.sink = sink;
    searches = new FollowUps(sink);
  }

  void add(PrintedLine line) {
    lines.add(line);
    hasShardLines |= line.ofShard();
    hasCoordinatorLines |= !line.ofShard();
    if (line.ofShard()) {
      shards.add(line);
    }
  }

  /** Takes the task of an EQL or SQL query, whose searches the server sends itself. */
  void addParent(String task) {
    if (parents.size() < MAX_PARENTS) {
      parents.add(task);
    }
  }

  /** Call once, after the last file. */
  void finish() throws IOException {
    lines.forEach(this::join);
    open.forEach(this::end);
    searches.finish();
  }

  private void join(PrintedLine line) {
    while (!open.isEmpty()
        && (open.size() > MAX_OPEN_SEARCHES
            || openCharacters > MAX_CHARACTERS / 8
            || hasEnded(open.getLast(), line))) {
      end(open.removeLast());
    }
    try {
      SearchLines.Line printed = new SearchLines.Line(line);
      for (Iterator<SearchLines> newestFirst = open.iterator(); newestFirst.hasNext(); ) {
        SearchLines search = newestFirst.next();
        if (!hasEnded(search, line) && search.tryAdd(printed)) {
          if (isWhole(search)) {
            newestFirst.remove();
            end(search);
          }
          return;
        }
      }
      SearchLines search = new SearchLines(printed, shards);
      openCharacters += line.source().length();
      if (isWhole(search)) {
        end(search);
      } else {
        open.addFirst(search);
      }
    } catch (IOException damaged) {
      sink.skip(LoggedCall.Skipped.CUT);
    }
  }

  private static boolean hasEnded(SearchLines search, PrintedLine next) {
    return search.end() + MAX_PAUSE_MILLIS < next.start();
  }

  private boolean isWhole(SearchLines search) {
    return (!hasShardLines || search.hasAllShards())
        && (!hasCoordinatorLines || search.hasCoordinator());
  }

  private void end(SearchLines search) {
    openCharacters -= search.first().source().length();
    if (parents.contains(search.parent())) {
      sink.skip(LoggedCall.Skipped.FOLLOW_UP);
    } else {
      searches.add(search);
    }
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
