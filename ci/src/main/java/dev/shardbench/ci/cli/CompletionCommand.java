package dev.shardbench.ci.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Prints completion for bash and zsh: source <(shardbench completion)")
final class CompletionCommand implements Runnable {
  @Spec private @Nullable CommandSpec command;
  @Mixin private final Console console = new Console();

  @Override
  public void run() {
    console.result(AutoComplete.bash("shardbench", requireNonNull(command).root().commandLine()));
  }
}
