package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Work;
import dev.shardbench.reports.verdict.GateCheck.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares counters and paths with a baseline. A decrease fails too, because a baseline that is too
 * high would hide a later regression.
 */
final class ExactGate {
  private ExactGate() {}

  static Stream<GateCheck> checks(
      GateTerms.Exact terms, RunRecord run, Stream<ComparisonSide> sides) {
    Map<CaseName, Work> unseen = new LinkedHashMap<>();
    terms.expected().forEach(work -> unseen.put(work.caseName(), work));
    List<GateCheck> checks = new ArrayList<>();
    Map<CaseName, String> unchecked = GateCheck.unchecked(sides);
    for (Work seen : Work.of(run)) {
      Work expected = unseen.remove(seen.caseName());
      List<String> differences =
          expected == null ? List.of("the baseline does not have it") : differences(seen, expected);
      if (!differences.isEmpty()) {
        checks.add(check(seen, Result.FAILED, differences));
      } else if (unchecked.containsKey(seen.caseName())) {
        checks.add(check(seen, Result.UNDECIDED, List.of(unchecked.get(seen.caseName()))));
      } else {
        checks.add(check(seen, Result.PASSED, differences));
      }
    }
    if (run.experiments().stream().allMatch(experiment -> experiment.failure() == null)) {
      List<String> missing = List.of("only the baseline has it");
      unseen.values().forEach(work -> checks.add(check(work, Result.FAILED, missing)));
    }
    return checks.stream();
  }

  private static GateCheck check(Work work, Result result, List<String> differences) {
    return new GateCheck(work.caseName(), result, null, differences, null);
  }

  private static List<String> differences(Work seen, Work expected) {
    List<String> differences = new ArrayList<>();
    onlyIn(expected, seen).forEach(path -> differences.add("lost the path " + path));
    onlyIn(seen, expected).forEach(path -> differences.add("gained the path " + path));
    Set<String> names = new TreeSet<>(seen.counters().keySet());
    names.addAll(expected.counters().keySet());
    for (String name : names) {
      Long now = seen.counters().get(name);
      Long before = expected.counters().get(name);
      if (!Objects.equals(now, before)) {
        differences.add(name + " went from " + count(before) + " to " + count(now));
      }
    }
    return differences;
  }

  private static Stream<String> onlyIn(Work work, Work other) {
    return work.paths().stream().filter(path -> !other.paths().contains(path));
  }

  private static String count(@Nullable Long value) {
    return value == null ? "none" : String.format(Locale.ROOT, "%,d", value);
  }
}
