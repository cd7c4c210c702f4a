package dev.shardbench.workloads.log;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Turns the lines that servers printed into searches. A search has a line on each of its shards and
 * maybe one of its coordinator, in the files of several nodes, and no id that they share.
 */
final class PrintedLog implements AutoCloseable {
  private static final long MAX_CHARACTERS = 16 << 20;

  private static final int MAX_PARENTS = 200_000;

  /**
   * Between two lines of a search, for queues and for clocks that differ. The closest lines are
   * joined first, so that a search that skipped some shards does not take the next one's lines.
   */
  private static final List<Long> LONGEST_PAUSES_MILLIS = List.of(1000L, 200L, 40L, 8L, 1L);

  private final LoggedCall.Sink sink;
  private final SortedLines lines = new SortedLines(MAX_CHARACTERS);
  private final LoggedShards shards = new LoggedShards();
  private final Set<String> parents = new HashSet<>();

  private final FollowUps searches;
  private boolean hasShardLines;
  private boolean hasCoordinatorLines;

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
    LineJoiner joiner = null;
    for (long pause : LONGEST_PAUSES_MILLIS) {
      joiner = new LineJoiner(pause, this::isWhole, this::end, joiner);
    }
    LineJoiner first = requireNonNull(joiner);
    lines.forEach(line -> first.add(new SearchLines(line, shards)));
    first.advanceTo(Long.MAX_VALUE);
    searches.finish();
  }

  private boolean isWhole(SearchLines search) {
    return (!hasShardLines || search.hasAllShards())
        && (!hasCoordinatorLines || search.hasCoordinator());
  }

  private void end(SearchLines search) {
    if (search.isDamaged()) {
      sink.skip(LoggedCall.Skipped.CUT);
    } else if (parents.contains(search.parent())) {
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
