package dev.shardbench.reports.text;

import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.EmptyAnswers;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.List;
import java.util.Optional;

/** The words for how often searches found nothing. */
public final class EmptyWording {
  private static final int MAX_NAMED = 3;

  private EmptyWording() {}

  /**
   * Such as "99% of the checked calls found nothing, against 5% in the log". Empty if all found
   * something and none is from a log.
   */
  public static String shares(EmptyAnswers answers) {
    double share = answers.share().orElse(0);
    if (share == 0 && !answers.areFromLog()) {
      return "";
    }
    String here = Numbers.share(share) + " of the checked calls found nothing";
    EmptyAnswers counted = answers.withHitCounts();
    if (counted.searches().isEmpty()) {
      return here + (answers.areFromLog() ? ", and the log has no hit counts" : "");
    }
    String inLog = "against " + Numbers.share(counted.shareInLog().orElseThrow()) + " in the log";
    return counted.searches().size() == answers.searches().size()
        ? here + ", " + inLog
        : here
            + " (where the log has hit counts "
            + Numbers.share(counted.share().orElseThrow())
            + ", "
            + inLog
            + ")";
  }

  /** The shares, and the requests that are no evidence. */
  static String beside(Decision decision) {
    EmptyAnswers answers = decision.emptyAnswers();
    List<String> names = answers.tooEmpty();
    String requests =
        names.size() > MAX_NAMED ? Numbers.count(names.size(), "request") : Wording.list(names);
    String unchecked =
        requests
            + ", with "
            + Numbers.share(answers.tooEmptyShare())
            + " of the traffic, "
            + (names.size() == 1 ? "finds too little and is" : "find too little and are")
            + " not checked";
    return Wording.join("; ", shares(answers), names.isEmpty() ? "" : unchecked);
  }

  /** What to do about the requests that are no evidence, if there are any. */
  static Optional<String> advice(JudgedExperiment experiment) {
    return Optional.of(
            "A request that finds too little supports no recommendation, and passes no gate. Give it data that holds what it looks for or, if it is meant to find nothing, 'answers: {may_be_empty: true}'.")
        .filter(any -> experiment.sides().stream().anyMatch(ComparisonSide::isTooEmpty));
  }
}
