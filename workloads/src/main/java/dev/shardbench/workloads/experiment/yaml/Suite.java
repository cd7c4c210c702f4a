package dev.shardbench.workloads.experiment.yaml;

import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.YamlDocument;
import dev.shardbench.workloads.spelling.Nearest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A built-in suite: experiment files that ship inside the program, and nothing more. */
public record Suite(String name, String question, List<String> experiments) {
  public static List<Suite> all() {
    ConfigNode index = YamlDocument.ofResource("/suites/index.yaml").root();
    return index.entries().stream()
        .map(each -> new Suite(each.key(), each.get("question").text(), each.get("files").texts()))
        .toList();
  }

  /** The experiments that a command line means: a file, a suite, or one experiment of a suite. */
  public static List<ExperimentFile> resolve(String fileOrSuite) {
    if (Files.isRegularFile(Path.of(fileOrSuite))) {
      return List.of(ExperimentFile.read(Path.of(fileOrSuite)));
    }
    return builtIn(fileOrSuite);
  }

  public static List<ExperimentFile> builtIn(String name) {
    Map<String, List<String>> known = new HashMap<>();
    all().forEach(suite -> suite.experiments().forEach(each -> known.put(each, List.of(each))));
    all().forEach(suite -> known.put(suite.name(), suite.experiments()));
    List<String> experiments = known.get(name);
    if (experiments == null) {
      boolean looksLikeFile = name.contains(".") || name.contains("/");
      String hint = "Did you mean '" + Nearest.to(name, known.keySet()).orElseThrow() + "'?";
      throw new ExperimentException(
          looksLikeFile ? name + ": no such file" : "No file or suite '" + name + "'. " + hint);
    }
    return experiments.stream().map(Suite::file).toList();
  }

  /** A commented experiment for a user to start from. */
  public static ExperimentFile starter() {
    return file("experiment");
  }

  private static ExperimentFile file(String name) {
    return new ExperimentFile(
        name, name + ".yaml", Path.of(""), YamlDocument.readResource("/suites/" + name + ".yaml"));
  }
}
