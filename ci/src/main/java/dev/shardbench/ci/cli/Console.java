package dev.shardbench.ci.cli;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.text.Escaping;
import dev.shardbench.workloads.targets.Progress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command's two streams: results go to standard output, and progress to standard error. */
@Command
final class Console implements Progress {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n]]");

  @Spec private @Nullable CommandSpec command;
  private final long start = System.nanoTime();

  /** Users' text cannot drive the terminal. */
  static String printable(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  void result(String text) {
    requireNonNull(command).commandLine().getOut().println(text);
  }

  void remark(String text) {
    requireNonNull(command).commandLine().getErr().println(printable(text));
  }

  /** With {@code --verbose}, the stack traces of the faults in Shardbench itself that a run met. */
  void traces(RunRecord run) {
    Set<@Nullable String> traces = new LinkedHashSet<>();
    for (ExperimentRun experiment : run.experiments()) {
      Stream.ofNullable(experiment.failure()).map(Failure::trace).forEach(traces::add);
      experiment.requests().stream()
          .flatMap(request -> request.measurements().stream())
          .flatMap(each -> Stream.ofNullable(each.problem()))
          .forEach(problem -> traces.add(problem.trace()));
    }
    for (String trace : traces) {
      if (trace != null) {
        Shardbench.trace(trace, requireNonNull(command).commandLine());
      }
    }
  }

  @Override
  public void experimentBegan(String title, int number, int experiments) {
    step(experiments == 1 ? title : "Experiment " + number + " of " + experiments + ": " + title);
  }

  @Override
  public void step(String doing) {
    remark(
        "[" + clock(Duration.ofNanos(System.nanoTime() - start)) + "] " + Escaping.oneLine(doing));
  }

  @Override
  public void roundEnded(int round, int rounds, Duration timeLeft) {
    String left = ", about " + clock(timeLeft) + " left in this experiment";
    step("Round " + round + " of " + rounds + (round < rounds ? left : ""));
  }

  @Override
  public void settled(int settled, int comparisons, Duration budgetLeft) {
    String left = ", at most " + clock(budgetLeft) + " left in this experiment";
    step("Settled " + settled + " of " + comparisons + (budgetLeft.isZero() ? "" : left));
  }

  private static String clock(Duration time) {
    return String.format(Locale.ROOT, "%d:%02d", time.toMinutes(), time.toSecondsPart());
  }
}
