package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.IndexNames;
import dev.shardbench.workloads.log.LoggedCall.Loss;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines of one search, and the body that they give together. */
final class SearchLines {
  /** A line whose body is parsed only if no other line of its search has the same text. */
  static final class Line {
    private final PrintedLine printed;
    private @Nullable ObjectNode body;

    Line(PrintedLine printed) {
      this.printed = printed;
    }

    private ObjectNode body() throws IOException {
      if (body == null) {
        body = LogJson.object(printed.source());
        PrintedSearch.restore(body);
      }
      return body;
    }
  }

  private record Shard(String index, int number) {}

  private final PrintedLine first;
  private final LoggedShards known;
  private final Set<Shard> shards = new HashSet<>();
  private final Set<String> indices = new TreeSet<>();
  private final Set<String> sources = new HashSet<>();
  private @Nullable PrintedLine coordinator;
  private ObjectNode body;
  private int totalShards;
  private long end;
  private long shardHits;
  private boolean allCounted = true;
  private boolean missedAShard;

  SearchLines(Line line, LoggedShards known) throws IOException {
    first = line.printed;
    this.known = known;
    body = line.body();
    count(first);
  }

  /** Adds the line if it can be of this search. */
  boolean tryAdd(Line line) throws IOException {
    PrintedLine printed = line.printed;
    if (printed.ofShard() ? !hasRoomFor(printed) : hasCoordinator()) {
      return false;
    }
    if (!sources.contains(printed.source())) {
      ShardRewrites rewrites = ShardRewrites.ofOneSearch();
      ObjectNode whole;
      if (printed.ofShard() && !hasCoordinator()) {
        whole = rewrites.combine(body, line.body());
      } else {
        ObjectNode sent = printed.ofShard() ? body : line.body();
        whole = rewrites.canTurn(sent, printed.ofShard() ? line.body() : body) ? sent : null;
      }
      if (whole == null) {
        return false;
      }
      body = whole;
      missedAShard |= rewrites.metMatchNone();
    }
    count(printed);
    return true;
  }

  private boolean hasRoomFor(PrintedLine line) {
    if (shards.isEmpty()) {
      return true;
    }
    if (line.totalShards() != totalShards
        || line.dfs() != first.dfs()
        || hasAllShards()
        || shards.contains(new Shard(line.index(), line.shard()))) {
      return false;
    }
    // Two customers' indices get the same search at the same time, and their shards do not add up.
    return indices.contains(line.index())
        || known.count(indices) + known.count(List.of(line.index())) <= totalShards;
  }

  private void count(PrintedLine line) {
    sources.add(line.source());
    end = Math.max(end, line.end());
    if (line.ofShard()) {
      shards.add(new Shard(line.index(), line.shard()));
      indices.add(line.index());
      totalShards = line.totalShards();
      shardHits += Math.max(0, line.hits());
      allCounted &= line.hits() != PrintedLine.UNCOUNTED;
    } else {
      coordinator = line;
    }
  }

  PrintedLine first() {
    return first;
  }

  ObjectNode body() {
    return body;
  }

  long end() {
    return end;
  }

  String parent() {
    return coordinator == null ? "" : coordinator.parent();
  }

  int times() {
    return coordinator == null ? 1 : coordinator.times();
  }

  boolean hasCoordinator() {
    return coordinator != null;
  }

  boolean hasAllShards() {
    return !shards.isEmpty() && shards.size() >= totalShards;
  }

  /**
   * At least so many; {@link PrintedLine#UNCOUNTED} if the lines do not say whether it found any.
   */
  long hits() {
    if (coordinator != null && coordinator.hits() != PrintedLine.UNCOUNTED) {
      return coordinator.hits();
    }
    return shardHits > 0 || (allCounted && lacksNoLine()) ? shardHits : PrintedLine.UNCOUNTED;
  }

  /** A shard that was skipped has no line, but it had nothing to add either. */
  private boolean lacksNoLine() {
    return hasAllShards() || known.logsEverything(indices);
  }

  LoggedCall call() {
    ObjectNode parts = body.objectNode().set("body", body);
    if (first.dfs()) {
      parts.putObject("params").put("search_type", "dfs_query_then_fetch");
    }
    long hits = hits();
    return new LoggedCall(
        LoggedCall.SEARCH,
        indices(),
        parts,
        hits == PrintedLine.UNCOUNTED ? null : hits > 0,
        loss());
  }

  private LoggedCall.Indices indices() {
    if (coordinator != null && !coordinator.index().isEmpty()) {
      return new LoggedCall.Indices(coordinator.index(), false);
    }
    Collection<TreeSet<String>> series =
        indices.stream()
            .collect(
                Collectors.groupingBy(
                    IndexNames::series, TreeMap::new, Collectors.toCollection(TreeSet::new)))
            .values();
    Stream<String> ends =
        series.stream().flatMap(names -> Stream.of(names.first(), names.last()).distinct());
    return new LoggedCall.Indices(
        ends.collect(Collectors.joining(",")), indices.size() > 1 || lacksAnIndex());
  }

  private boolean lacksAnIndex() {
    return known.count(indices) < totalShards
        && indices.stream().anyMatch(index -> !IndexNames.folded(index).equals(index));
  }

  private Loss loss() {
    if (hasCoordinator()) {
      return Loss.NOTHING;
    }
    boolean unbounded = ShardRewrites.hasUnboundedRange(body);
    if (unbounded && (missedAShard || lacksAnIndex())) {
      return Loss.BOUNDS;
    }
    if (!lacksNoLine() && ShardRewrites.mayHaveLostSize(body)) {
      return Loss.SIZE;
    }
    return unbounded || body.findValue(ShardRewrites.MATCH_NONE) != null
        ? Loss.CLAUSE
        : Loss.NOTHING;
  }
}
