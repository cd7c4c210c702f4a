package dev.shardbench.ci.cli;

import dev.shardbench.workloads.config.Schema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "schema", description = "Prints the experiment file's JSON Schema.")
final class SchemaCommand implements Runnable {
  @Mixin private final Console console = new Console();

  @Override
  public void run() {
    console.result(Schema.json());
  }
}
