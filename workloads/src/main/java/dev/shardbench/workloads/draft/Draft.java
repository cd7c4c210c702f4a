package dev.shardbench.workloads.draft;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.YamlDocument;
import dev.shardbench.workloads.log.LoggedIndices;
import dev.shardbench.workloads.log.ShapeRequests;
import dev.shardbench.workloads.log.TrafficLog;
import dev.shardbench.workloads.targets.PastedDefinition;
import dev.shardbench.workloads.targets.elasticsearch.ServerVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A first experiment on a user's own data, searches or both.
 *
 * @param index the name of the data's entry; null takes it from the file's
 * @param candidate a mapping or a whole definition
 * @param query one request or several
 */
public record Draft(
    @Nullable String index,
    @Nullable Path candidate,
    @Nullable String candidateVersion,
    @Nullable Path query,
    @Nullable TrafficLog traffic) {
  public static final String FILE = "experiment.yaml";

  private static final String NOW =
      """
      # If a request says now-7d and the data is older, say when "now" is:
      # now: 2024-12-31T00:00:00Z
      """;

  /** Refuses what it can before a sample is taken, which may be slow. */
  public Draft {
    Optional.ofNullable(candidate).ifPresent(file -> requireFile("--candidate", file));
    Optional.ofNullable(query).ifPresent(file -> requireFile("--query", file));
    if (candidateVersion != null && ServerVersion.USUAL.other(candidateVersion).isEmpty()) {
      String example = ServerVersion.USUAL.product().newestVersion();
      throw new ExperimentException(
          "--candidate-version takes a whole version, such as " + example + ", or latest");
    }
  }

  /** Writes an experiment on indices that a cluster has, and returns notes for the user. */
  public List<String> writeWithoutData(DraftFolder folder) throws IOException {
    DraftRequests requests = new DraftRequests(folder, new Modules());
    List<String> coverage =
        add(requests, new LoggedIndices(List.of(), List.of(), Map.of(), index), index);
    write(
        folder,
        "How fast are the logged searches?",
        coverage,
        DraftVariants.AT_URL,
        requests.text());
    return coverage;
  }

  /** Writes an experiment that loads the documents, and returns notes for the user. */
  public List<String> write(DraftSource source, DraftFolder folder) throws IOException {
    DraftData data = new DraftData(source, index);
    String name = data.name();
    Modules modules = new Modules();
    modules.addDefinition(data.mapping(), data.options().settings());
    if (candidate != null) {
      PastedDefinition changed = PastedDefinition.read(fileEntry("--candidate", candidate), name);
      modules.addDefinition(
          requireNonNullElse(changed.mappings(), MissingNode.getInstance()),
          changed.options().settings());
    }
    List<String> known =
        Stream.concat(Stream.of(name), data.options().aliases().keySet().stream()).toList();
    Map<String, String> renames = index == null ? Map.of() : Map.of(index, name);
    DraftRequests requests = new DraftRequests(folder, modules);
    List<String> coverage =
        add(requests, new LoggedIndices(List.of(name), known, renames, null), name);
    DraftVariants variants =
        new DraftVariants(
            name,
            source.server(),
            candidate == null ? null : folder.pathOf(candidate),
            candidateVersion == null ? null : source.server().other(candidateVersion).orElseThrow(),
            modules);
    write(folder, variants.title(), coverage, data.text(folder), variants.text(), requests.text());
    // The notes on fields stay out of the file: a name in a query string is a logged value.
    return Stream.of(coverage, data.notes(requests.fields()), variants.notes())
        .flatMap(List::stream)
        .toList();
  }

  /** Returns how much of the log they cover. */
  private List<String> add(DraftRequests requests, LoggedIndices indices, @Nullable String name)
      throws IOException {
    List<String> coverage = List.of();
    if (traffic != null) {
      ShapeRequests shapes = ShapeRequests.of(traffic, indices, ShapeRequests.DEFAULT_TOP);
      coverage = shapes.notes();
      for (ShapeRequests.Entry shape : shapes.entries()) {
        requests.addLogged(shape);
      }
    }
    if (query != null) {
      requests.addWritten(query, name);
    } else if (traffic == null) {
      requests.addMatchAll(name);
    }
    return coverage;
  }

  private static void write(
      DraftFolder folder, String title, List<String> description, String... parts)
      throws IOException {
    String start = "# Run this with:  shardbench run " + FILE + "\ntitle: " + title + "\n";
    if (!description.isEmpty()) {
      start += "description: " + YamlText.quote(String.join(" ", description)) + "\n";
    }
    Path unused = folder.write(FILE, String.join("\n", start, NOW, String.join("\n", parts)));
  }

  /** As the {@code body} of a request would name it. */
  static ConfigNode fileEntry(String option, Path path) {
    requireFile(option, path);
    String text = "body: " + YamlText.quote(path.toString());
    return new YamlDocument(option, Path.of(""), text).root().get("body");
  }

  private static void requireFile(String option, Path path) {
    if (!Files.isRegularFile(path)) {
      throw new ExperimentException(option + " " + path + ": no such file");
    }
  }
}
