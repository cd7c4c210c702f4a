package dev.shardbench.workloads.draft;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.DataException;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.answers.MissingFields;
import dev.shardbench.workloads.provision.Scratch;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What reading an entry's documents, as a run would, shows.
 *
 * @param mapping with the inferred fields
 * @param needsNewIds whether the file is refused with its own ids
 * @param repeatsIds whether a document would replace another
 */
record DraftEntry(
    JsonNode mapping, boolean needsNewIds, boolean repeatsIds, MissingFields missing) {
  static final String NEW_IDS =
      "Some documents share an _id. 'ids: auto' keeps them all, under new ids, so a look-up by id finds nothing.";

  static DraftEntry read(Origin.File file, @Nullable String id, @Nullable JsonNode known) {
    try (Scratch scratch = Scratch.create("data")) {
      Function<Boolean, Dataset> prepare =
          withoutIds ->
              Dataset.prepare(
                  new DataSpec(file, known, DataSpec.NO_LIMIT, 1, id, 0, withoutIds, List.of()),
                  0,
                  scratch.path());
      Dataset data;
      try {
        data = prepare.apply(false);
      } catch (DataException refused) {
        if (id != null) {
          throw refused;
        }
        data = prepare.apply(true);
      }
      return new DraftEntry(
          data.mapping(),
          data.autoIds(),
          data.autoIds() || !data.uniqueIds(),
          new MissingFields(data));
    }
  }

  static String indexName(String given) {
    String name =
        given.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "-").replaceAll("^[-_]+|-$", "");
    return name.isEmpty() || name.length() > 100 ? "documents" : name;
  }

  /** A note on each of the searched fields that all of these lack. */
  static List<String> lacked(
      String subject, List<DraftEntry> entries, Collection<String> searched) {
    Map<String, String> causes = new TreeMap<>();
    for (String field : searched) {
      Map<String, String> inAll = new TreeMap<>(entries.get(0).missing.causes(field));
      entries.forEach(entry -> inAll.keySet().retainAll(entry.missing.causes(field).keySet()));
      causes.putAll(inAll);
    }
    return causes.entrySet().stream()
        .map(
            each ->
                subject
                    + " lacks the searched field '"
                    + each.getKey()
                    + "': "
                    + each.getValue()
                    + ".")
        .toList();
  }
}
