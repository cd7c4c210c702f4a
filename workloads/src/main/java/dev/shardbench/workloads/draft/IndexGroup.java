package dev.shardbench.workloads.draft;

import dev.shardbench.workloads.targets.Layout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * The indices of a cluster that one entry of {@code data} stands for.
 *
 * @param indices the newest first
 * @param shards that the entry gets
 */
record IndexGroup(String entry, List<String> indices, long documents, int shards) {
  /** A run loads each entry for every variant and size, and a node takes 1,000 shards. */
  static final int MAX_ENTRIES = 12;

  private static final int MAX_SHARDS = 72;
  private static final int MAX_NAME = 100;

  /**
   * One for each index while they are few. Otherwise the groups grow with their age, since most
   * searches read the newest indices and skip the rest. Each has the shards of its newest index.
   *
   * @param documents of each index, the newest first
   */
  static List<IndexGroup> of(
      String name, Map<String, Long> documents, ToIntFunction<String> shards) {
    List<String> all = List.copyOf(documents.keySet());
    for (int count = Math.min(all.size(), MAX_ENTRIES); ; count--) {
      List<IndexGroup> groups = new ArrayList<>();
      Set<String> taken = new HashSet<>();
      for (int group = 0, from = 0; group < count; group++) {
        double end = count == 1 ? all.size() : Math.pow(all.size(), group / (count - 1.0));
        List<String> own = all.subList(from, Math.max(from + 1, (int) Math.round(end)));
        String entry = count == 1 ? DraftEntry.indexName(name) : entryName(own.get(0));
        while (!taken.add(entry)) {
          entry += "-more";
        }
        groups.add(
            new IndexGroup(
                entry,
                own,
                own.stream().mapToLong(documents::get).sum(),
                shards.applyAsInt(own.get(0))));
        from += own.size();
      }
      if (count <= 2 || groups.stream().mapToInt(IndexGroup::shards).sum() <= MAX_SHARDS) {
        return groups;
      }
    }
  }

  /** All indices as one, with all their shards. */
  static IndexGroup whole(String name, Map<String, Long> documents, ToIntFunction<String> shards) {
    return new IndexGroup(
        DraftEntry.indexName(name),
        List.copyOf(documents.keySet()),
        documents.values().stream().mapToLong(each -> each).sum(),
        Math.min(Layout.MAX_SHARDS, documents.keySet().stream().mapToInt(shards).sum()));
  }

  /** As near to the index's as an entry's may be, so that the same patterns match it. */
  private static String entryName(String index) {
    String name =
        index
            .replaceFirst("^.*?\\.ds-", "")
            .replaceAll("[^a-z0-9_.-]+", "-")
            .replaceFirst("^[-_.]+", "");
    return name.isEmpty() ? "documents" : name.substring(0, Math.min(name.length(), MAX_NAME));
  }
}
