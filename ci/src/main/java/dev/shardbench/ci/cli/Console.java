package dev.shardbench.ci.cli;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.text.Escaping;
import dev.shardbench.workloads.targets.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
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
    List<@Nullable String> traces = new ArrayList<>();
    for (ExperimentRun experiment : run.experiments()) {
      traces.add(experiment.failure() == null ? null : experiment.failure().trace());
      for (Measurement each : experiment.measurements()) {
        traces.add(each.problem() == null ? null : each.problem().trace());
      }
    }
    CommandLine line = requireNonNull(command).commandLine();
    traces.stream()
        .filter(Objects::nonNull)
        .distinct()
        .forEach(each -> Shardbench.trace(each, line));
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
