package dev.shardbench.ci.cli;

import dev.shardbench.workloads.experiment.yaml.Suite;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "Names the built-in suites and their experiments.")
final class ListCommand implements Runnable {
  @Mixin private final Console console = new Console();

  @Override
  public void run() {
    for (Suite suite : Suite.all()) {
      console.result(String.format(Locale.ROOT, "%-22s%s", suite.name(), suite.question()));
      if (suite.experiments().size() > 1) {
        suite.experiments().forEach(experiment -> console.result("  " + experiment));
      }
    }
  }
}
