package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.IndexNames;
import dev.shardbench.workloads.log.LoggedCall.Loss;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines of one search, and the body that they give together. */
final class SearchLines {
  /** A search stops counting here, unless it says otherwise. */
  private static final int COUNTED_HITS = 10_000;

  private record Shard(String index, int number) {}

  private final PrintedLine first;
  private final LoggedShards known;
  private final Set<Shard> shards = new HashSet<>();
  private final NavigableSet<String> indices = new TreeSet<>();
  private final Set<String> sources = new HashSet<>();
  private @Nullable PrintedLine coordinator;
  private @Nullable ObjectNode body;
  private boolean damaged;
  private int totalShards;
  private long end;
  private long shardHits;
  private boolean allCounted = true;
  private boolean missedAShard;

  SearchLines(PrintedLine line, LoggedShards known) {
    first = line;
    this.known = known;
    end = line.end();
    sources.add(line.source());
    if (line.ofShard()) {
      shards.add(new Shard(line.index(), line.shard()));
      indices.add(line.index());
      totalShards = line.totalShards();
      shardHits = Math.max(0, line.hits());
      allCounted = line.hits() != PrintedLine.UNCOUNTED;
    } else {
      coordinator = line;
    }
  }

  /** Adds the other lines if they can be of this search. */
  boolean tryAdd(SearchLines other) {
    if ((hasCoordinator() && other.hasCoordinator())
        || !hasRoomFor(other)
        || !(sources.containsAll(other.sources) || tryAddBody(other))) {
      return false;
    }
    sources.addAll(other.sources);
    shards.addAll(other.shards);
    indices.addAll(other.indices);
    coordinator = hasCoordinator() ? coordinator : other.coordinator;
    totalShards = Math.max(totalShards, other.totalShards);
    end = Math.max(end, other.end);
    shardHits += other.shardHits;
    allCounted &= other.allCounted;
    missedAShard |= other.missedAShard;
    return true;
  }

  private boolean hasRoomFor(SearchLines other) {
    if (shards.isEmpty() || other.shards.isEmpty()) {
      return true;
    }
    if (other.totalShards != totalShards
        || other.first.dfs() != first.dfs()
        || shards.size() + other.shards.size() > totalShards
        || !Collections.disjoint(shards, other.shards)) {
      return false;
    }
    // Two customers' indices get the same search at the same time, and their shards do not add up.
    List<String> added = other.indices.stream().filter(index -> !indices.contains(index)).toList();
    return added.isEmpty() || known.count(indices) + known.count(added) <= totalShards;
  }

  private boolean tryAddBody(SearchLines other) {
    ShardRewrites rewrites = ShardRewrites.ofOneSearch();
    ObjectNode whole;
    if (isDamaged() || other.isDamaged()) {
      return false;
    } else if (hasCoordinator() || other.hasCoordinator()) {
      ObjectNode sent = hasCoordinator() ? body() : other.body();
      whole = rewrites.canTurn(sent, hasCoordinator() ? other.body() : body()) ? sent : null;
    } else {
      whole = rewrites.combine(body(), other.body());
    }
    if (whole != null) {
      body = whole;
      missedAShard |= rewrites.metMatchNone();
    }
    return whole != null;
  }

  PrintedLine first() {
    return first;
  }

  /** It is parsed when it is needed, since most lines have the same text as another. */
  ObjectNode body() {
    if (body == null) {
      try {
        body = LogJson.object(first.source());
        PrintedSearch.restore(body);
      } catch (IOException cut) {
        damaged = true;
        body = LogJson.MAPPER.createObjectNode();
      }
    }
    return body;
  }

  boolean isDamaged() {
    return body().isEmpty() && damaged;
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
    ObjectNode parts = body().objectNode().set("body", body());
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
    boolean unbounded = ShardRewrites.hasUnboundedRange(body());
    if (unbounded && (missedAShard || (lacksAnIndex() && !foundEnoughHits()))) {
      return Loss.BOUNDS;
    }
    if (!lacksNoLine() && ShardRewrites.mayHaveLostSize(body())) {
      return Loss.SIZE;
    }
    return unbounded || body().findValue(ShardRewrites.MATCH_NONE) != null
        ? Loss.CLAUSE
        : Loss.NOTHING;
  }

  /**
   * A sorted search that needs no more counts starts at one end of its series, and skips the rest.
   */
  private boolean foundEnoughHits() {
    boolean newestFirst = body().at("/sort/0").findPath("order").asText().equals("desc");
    JsonNode counts = body().path("track_total_hits");
    return body().has("sort")
        && !body().has("aggregations")
        && (counts.isBoolean() ? !counts.asBoolean() : shardHits >= counts.asInt(COUNTED_HITS))
        && known.endsItsSeries(newestFirst ? indices.last() : indices.first(), newestFirst, end);
  }
}
