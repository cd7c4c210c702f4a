package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.reports.verdict.Status;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.run.Runner;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.worker.Messages;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "shardbench",
    description = "Finds out whether one way to run a search is faster than another, and why.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Shardbench.Version.class,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:Ran, and every expectation held",
      "1:An expectation or the gate failed",
      "2:Bad usage or input, a server could not be had, or clean-up failed",
      "3:Invalid run: answers differed, or requests failed",
      "4:The gate or an expectation could not be decided",
      "5:A fault in Shardbench itself",
      "130:Interrupted"
    },
    subcommands = {
      RunCommand.class,
      GateCommand.class,
      AdviseCommand.class,
      CalibrateCommand.class,
      QueryCommand.class,
      ListCommand.class,
      InitCommand.class,
      SkewCommand.class,
      ReportCommand.class,
      CompletionCommand.class
    })
public final class Shardbench {
  static final int BAD_INPUT = 2;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Prints the stack trace of a fault in Shardbench itself.")
  private boolean verbose;

  private Shardbench() {}

  public static void main(String[] arguments) {
    System.setProperty("java.awt.headless", "true");
    // After Ctrl-C the JVM stays until the command has saved what it measured.
    CompletableFuture<Integer> status = new CompletableFuture<>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> status.completeOnTimeout(BAD_INPUT, 1, TimeUnit.MINUTES).join()));
    try {
      PrintWriter out = new PrintWriter(System.out, true, UTF_8);
      PrintWriter err = new PrintWriter(System.err, true, UTF_8);
      status.complete(execute(out, err, arguments));
    } catch (OutOfMemoryError e) {
      System.err.println("Out of memory. Give Shardbench more with SHARDBENCH_OPTS=-Xmx8g");
    } finally {
      status.complete(BAD_INPUT);
    }
    if (!Scratch.isJvmStopping()) {
      System.exit(status.join());
    }
  }

  /** Runs a command and returns its exit status. */
  static int execute(PrintWriter out, PrintWriter err, String... arguments) {
    CommandLine commands =
        new CommandLine(new Shardbench())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler((thrown, command, parsed) -> report(thrown, command));
    try {
      return commands.execute(arguments);
    } catch (StackOverflowError | AssertionError | LinkageError e) {
      return report(e, commands);
    }
  }

  private static int report(Throwable thrown, CommandLine command) {
    command.getErr().println(Console.printable(Messages.of(thrown)));
    Optional<String> trace = Messages.internalTrace(thrown);
    trace.ifPresent(text -> trace(text, command));
    Status known = thrown instanceof CallException ? Status.INVALID : Status.BAD_INPUT;
    return (trace.isPresent() ? Status.INTERNAL_FAULT : known).code();
  }

  /** Prints a stack trace, with {@code --verbose}. */
  static void trace(String text, CommandLine command) {
    if (((Shardbench) command.getCommandSpec().root().userObject()).verbose) {
      command.getErr().println(Console.printable(text));
    }
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Shardbench " + Runner.version()};
    }
  }
}
