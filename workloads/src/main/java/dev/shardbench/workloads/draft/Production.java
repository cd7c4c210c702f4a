package dev.shardbench.workloads.draft;

import dev.shardbench.workloads.config.ServerChoices;
import dev.shardbench.workloads.targets.elasticsearch.IndexExport;
import dev.shardbench.workloads.targets.elasticsearch.IndexStatistics;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * What a cluster's indices are and do, in words. What the login may not read is said to be unknown.
 */
final class Production {
  /** Between the two readings that give a rate. */
  private static final Duration MIN_WINDOW = Duration.ofSeconds(1);

  private final IndexExport export;
  private final Map<String, Long> documents;
  private final IndexStatistics first;
  private final List<Integer> processors;

  /** Takes the first reading. {@code documents} are those of each index. */
  Production(IndexExport export, Map<String, Long> documents) {
    this.export = export;
    this.documents = documents;
    processors = export.processors();
    first = export.statistics();
  }

  long documents() {
    return documents.values().stream().mapToLong(each -> each).sum();
  }

  private boolean isKnown() {
    return first.covers(documents.keySet());
  }

  /** The mean of a shard; 1 if it is not known. */
  int segments(Collection<String> indices) {
    return isKnown()
        ? (int) Math.max(1, Math.round((double) first.segments(indices) / shards(indices)))
        : 1;
  }

  /** As a share, in hundredths; 0 if it is not known. */
  double deleted(Collection<String> indices) {
    return isKnown() ? Math.min(99, Math.rint(100 * first.deleted(indices))) / 100 : 0;
  }

  private int shards(Collection<String> indices) {
    return indices.stream().mapToInt(export::shards).sum();
  }

  /** Takes the second reading. */
  List<String> facts() {
    Set<String> all = documents.keySet();
    String size =
        export.name()
            + " has "
            + count(documents(), "document")
            + " in "
            + (all.size() == 1 ? "" : all.size() + " indices with ")
            + count(shards(all), "shard");
    String nodes =
        processors.isEmpty()
            ? "Its nodes and processors are unknown: reading them needs the cluster privilege 'monitor'."
            : "Its cluster has "
                + count(processors.size(), "data node")
                + " with "
                + count(processors.stream().mapToInt(each -> each).sum(), "processor")
                + ".";
    if (!isKnown()) {
      return List.of(
          size + ".", nodes, unknown("segments, deletions, writes and cache hits", first));
    }
    String state =
        ", with "
            + count(segments(all), "segment")
            + " in a shard and "
            + Math.round(100 * deleted(all))
            + "% deleted.";
    return List.of(size + state, nodes, rates());
  }

  private String rates() {
    long end = first.at() + MIN_WINDOW.toNanos();
    while (System.nanoTime() < end) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
    IndexStatistics second = export.statistics();
    if (!second.covers(documents.keySet())) {
      return unknown("writes and cache hits", second);
    }
    IndexStatistics.Rates rates = second.since(first);
    return String.format(
            Locale.ROOT,
            "Over %,.0f s it had, in a second, %,.1f writes, %,.1f searches of a shard, %,.1f hits in the request cache and %,.1f in the query cache.",
            rates.seconds(),
            rates.writes(),
            rates.searches(),
            rates.requestCacheHits(),
            rates.queryCacheHits())
        .replace(".0 ", " ");
  }

  private static String unknown(String what, IndexStatistics reading) {
    String cause =
        switch (reading.status()) {
          case 200 -> "the cluster's statistics lack an index";
          case 403 -> "reading them needs the privilege 'monitor' on the index";
          default -> "the cluster answers HTTP " + reading.status() + " for its statistics";
        };
    return "Its " + what + " are unknown: " + cause + ".";
  }

  /** For a run on a server that Shardbench starts. */
  String leftOut() {
    String nodes =
        processors.size() == 1
            ? ""
            : " It is for one node: "
                + (processors.isEmpty()
                    ? "'nodes'"
                    : "'nodes: " + Math.min(processors.size(), ServerChoices.MAX_NODES) + "'")
                + " in each variant starts more on this machine, and init --copy uses the cluster's own.";
    return "The verdict leaves out writes and cache hits: the keys 'writes' and 'caches: true' add them."
        + nodes;
  }

  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
