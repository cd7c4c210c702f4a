package dev.shardbench.workloads.draft;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.config.YamlText;
import dev.shardbench.workloads.targets.elasticsearch.ServerVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A draft's {@code variants}: today's, and the candidate if the user gave one.
 *
 * @param entries the names in {@code data}
 * @param shared the keys that both have
 * @param mappings the candidate's file, as the experiment names it
 * @param version the candidate's server, if it has its own
 */
record DraftVariants(
    List<String> entries,
    ServerVersion today,
    ObjectNode shared,
    @Nullable String mappings,
    @Nullable ServerVersion version,
    Modules modules) {
  /** For a draft with no data. */
  static final String AT_URL =
      """
      # Put in the address of your cluster, which is only read. To compare another with it, add that too.
      variants:
        today: {target: elasticsearch, url: "http://localhost:9200"}
        # candidate: {target: elasticsearch, url: "http://localhost:9201"}
      """;

  String title() {
    if (mappings == null) {
      return version == null
          ? "How fast is today's index?"
          : "Is " + version.name() + " faster than " + today.name() + "?";
    }
    return "Is the candidate faster than today's index?";
  }

  /** What was assumed or chosen for the servers, and why. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    Optional.ofNullable(today.doubt()).ifPresent(notes::add);
    for (ServerVersion server : Stream.of(today, candidate()).distinct().toList()) {
      List<String> lacked = isAtUrl() ? List.of() : modules.lackedBy(server);
      if (!lacked.isEmpty()) {
        notes.add(
            server.name()
                + " gets 'distribution: full', which the first run downloads, because its test zip lacks "
                + String.join(", ", lacked)
                + ".");
      }
    }
    if (mappings == null && version == null) {
      notes.add(
          "There is no candidate, so only today's index is timed. Add one under 'variants', or use --candidate or --candidate-version.");
    }
    return notes;
  }

  String text() {
    String text =
        "# The first is the baseline."
            + (isAtUrl() ? "\n" : " Shardbench starts the server.\n")
            + notes().stream().map(YamlText::comment).collect(Collectors.joining())
            + "variants:\n  today: {"
            + String.join(", ", keys(today))
            + "}\n";
    List<String> candidate = keys(candidate());
    if (mappings != null) {
      ObjectNode files = shared.objectNode();
      entries.forEach(entry -> files.put(entry, mappings));
      candidate.add(
          "mappings:"
              + (entries.size() == 1
                  ? " " + YamlText.flow(files)
                  : "\n" + YamlText.block(files, "      ")));
    } else if (version == null) {
      candidate.addAll(
          List.of(
              "mappings: {"
                  + YamlText.quote(entries.get(0))
                  + ": {properties: {FIELD: {type: keyword}}}}",
              "shards: 3",
              "route_by: FIELD",
              "settings: {codec: best_compression}"));
      return text + "  # candidate:\n  #   " + String.join("\n  #   ", candidate) + "\n";
    }
    return text + "  candidate:\n    " + String.join("\n    ", candidate) + "\n";
  }

  private ServerVersion candidate() {
    return requireNonNullElse(version, today);
  }

  private boolean isAtUrl() {
    return shared.has("url");
  }

  private List<String> keys(ServerVersion server) {
    List<String> keys = new ArrayList<>(List.of("target: " + server.product().program()));
    shared.forEachEntry((key, value) -> keys.add(key + ": " + YamlText.flow(value)));
    if (isAtUrl()) {
      return keys;
    }
    if (version != null
        || server.doubt() != null
        || !server.version().equals(server.product().usualVersion())) {
      keys.add("version: " + YamlText.quote(server.version()));
    }
    if (!modules.lackedBy(server).isEmpty()) {
      keys.add("distribution: full");
    }
    return keys;
  }
}
