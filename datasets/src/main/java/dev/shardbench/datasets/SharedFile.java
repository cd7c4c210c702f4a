package dev.shardbench.datasets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Divides a file with the documents of several indices among the data entries that name it. */
final class SharedFile {
  private static final int NAMES_SHOWN = 5;

  private SharedFile() {}

  /**
   * Which values of {@code _index} the entry takes: all, unless there are several and it shares the
   * file.
   */
  static Predicate<String> indicesOf(DataSpec spec, Path folder, Consumer<String> notes) {
    if (!(spec.origin() instanceof Origin.File file) || file.entries().isEmpty()) {
      return any -> true;
    }
    Set<String> all = new TreeSet<>();
    JsonNode noFields = JsonNodeFactory.instance.objectNode().put("dynamic", false);
    // This pass takes only the first record of each index.
    new DocumentValidator(
            new DataSpec(file, noFields), DocumentValidator.Store.NONE, all::add, folder)
        .run(0);
    if (all.size() < 2) {
      return any -> true;
    }
    Map<String, List<String>> byEntry =
        all.stream()
            .collect(
                Collectors.groupingBy(index -> IndexNames.owner(index, file.entries()).orElse("")));
    String entry = file.entries().get(0);
    List<String> own = byEntry.get(entry);
    if (own == null) {
      throw new DataException(
          file.name()
              + ": each entry that shares it takes the index of its own name, and none is '"
              + entry
              + "'. It has "
              + some(all));
    }
    List<String> unclaimed = byEntry.get("");
    if (unclaimed != null) {
      notes.accept("No entry takes the file's documents of " + some(unclaimed) + ".");
    }
    return Set.copyOf(own)::contains;
  }

  static String some(Collection<String> indices) {
    return indices.stream()
            .limit(NAMES_SHOWN)
            .map(index -> index.isEmpty() ? "no index" : index)
            .collect(Collectors.joining(", "))
        + (indices.size() > NAMES_SHOWN ? " and " + (indices.size() - NAMES_SHOWN) + " more" : "");
  }
}
