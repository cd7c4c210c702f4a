package dev.shardbench.workloads.experiment.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Acceptance;
import dev.shardbench.reports.run.SweepPoint;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.FileLocator;
import dev.shardbench.workloads.config.Mistakes;
import dev.shardbench.workloads.config.Secrets;
import dev.shardbench.workloads.config.ServerChoices;
import dev.shardbench.workloads.config.YamlDocument;
import dev.shardbench.workloads.experiment.Experiment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The text of an experiment.
 *
 * @param label what messages call the file
 * @param folder what its paths are relative to
 * @param files where each file that it names is read from
 */
public record ExperimentFile(
    String name, String label, Path folder, String text, FileLocator files, ServerChoices choices) {
  public static final int MAX_ROUNDS = 10_000;
  private static final int QUICK_DOCUMENTS = 20_000;

  public ExperimentFile(String name, String label, Path folder, String text) {
    this(name, label, folder, text, FileLocator.AS_NAMED, ServerChoices.NONE);
  }

  public ExperimentFile with(ServerChoices others) {
    return new ExperimentFile(name, label, folder, text, files, others);
  }

  public static ExperimentFile read(Path file) {
    String text = YamlDocument.readText(file);
    String name = file.getFileName().toString().replaceFirst("(?i)\\.(ya?ml|json)$", "");
    return new ExperimentFile(name, file.toString(), file.resolveSibling(""), text);
  }

  /** Gives the points of each file's sweep, or throws the mistakes of all the files at once. */
  public static List<List<Experiment>> parseAll(List<ExperimentFile> files, boolean quick) {
    Mistakes mistakes = new Mistakes();
    List<List<Experiment>> sweeps = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (ExperimentFile file : files) {
      if (!names.add(file.name())) {
        throw new ExperimentException(
            file.label() + ": this run already has an experiment named " + file.name());
      }
      mistakes.attempt(() -> sweeps.add(file.parse(quick)));
    }
    mistakes.report();
    return sweeps;
  }

  /** One experiment, or one for each point of the sweep. */
  public List<Experiment> parse(boolean quick) {
    return parse(document(), quick);
  }

  /** The text as a tree, afresh. */
  public YamlDocument document() {
    return new YamlDocument(label, folder, text, files);
  }

  /** The same for one of its {@link #document}s, whose tree is changed on the way. */
  public List<Experiment> parse(YamlDocument document, boolean quick) {
    ConfigNode root = document.root();
    root.allowing(ExperimentReader.KEYS);
    if (quick) {
      shrink(root);
    }
    ConfigNode sweep = root.get("sweep").allowing("setting", "values", "label");
    LogReader logs = new LogReader();
    if (!sweep.isPresent()) {
      return List.of(new ExperimentReader(root, choices, logs).read(name, null));
    }
    List<ConfigNode> settings = sweep.get("setting").someItems("the path of a setting");
    for (ConfigNode setting : settings) {
      if (Secrets.isKey(setting.text())) {
        throw setting.mistake(
            "a password or key cannot be swept, since reports name each point by its value");
      }
    }
    String firstPath = settings.get(0).text();
    String lastKey = firstPath.substring(firstPath.lastIndexOf('.') + 1);
    String axis = sweep.get("label").or(lastKey, ConfigNode::text);
    Set<String> seen = new HashSet<>();
    List<Experiment> points = new ArrayList<>();
    for (ConfigNode value : sweep.get("values").someItems("a list of values")) {
      if (!seen.add(value.text())) {
        throw value.mistake("the sweep has the value " + value.text() + " twice");
      }
      ConfigNode point = new ConfigNode(root.document(), root.pointer(), root.value().deepCopy());
      settings.forEach(path -> Overrides.set(point.value(), path.text(), value.value(), path));
      points.add(
          new ExperimentReader(point, choices, logs)
              .read(name, new SweepPoint(axis, value.value())));
    }
    return points;
  }

  /**
   * Reads a file that holds only {@code accept} entries, for requests that were timed elsewhere.
   */
  public List<Acceptance> accepted(String experiment, List<String> requests) {
    ConfigNode root = new YamlDocument(label, folder, text).root();
    List<ConfigNode> entries = root.allowing("accept").get("accept").items();
    entries.forEach(entry -> entry.refusing("goes only with an experiment", "variant"));
    return entries.stream()
        .map(entry -> ExperimentReader.acceptance(experiment, entry, requests, List.of()))
        .toList();
  }

  /**
   * Takes the test corpora, and applies the file's {@code quick} settings or, if it has none, a
   * limit on all of its data.
   */
  private static void shrink(ConfigNode root) {
    for (JsonNode entry : root.get("data").value()) {
      if (entry.get("corpus") instanceof ObjectNode corpus) {
        corpus.put("test", true);
      }
    }
    ConfigNode quick = root.get("quick");
    quick.entries().forEach(each -> Overrides.set(root.value(), each.key(), each.value(), each));
    if (!quick.isPresent()) {
      List<ConfigNode> entries = new ArrayList<>(root.get("data").entries());
      root.get("variants").entries().forEach(each -> entries.addAll(each.get("data").entries()));
      for (ConfigNode data : entries) {
        long limit = data.get("limit").or(Long.MAX_VALUE, entry -> entry.whole(1, Long.MAX_VALUE));
        data.object().put("limit", Math.min(limit, QUICK_DOCUMENTS)).remove("copies");
      }
    }
  }
}
