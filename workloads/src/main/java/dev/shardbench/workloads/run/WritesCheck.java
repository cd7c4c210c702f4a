package dev.shardbench.workloads.run;


import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Progress;
import dev.shardbench.workloads.targets.WriteDriver;
import dev.shardbench.workloads.targets.WritePlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes a block's documents untimed, and compares the answers of variants whose writes are equal.
 */
record WritesCheck(Verifier verifier, Progress progress) {
  /** A longer block adds little to the check. */
  private static final int MAX_DOCUMENTS = 50_000;

  private static final String AFTER = "after the writes, ";

  /** Replaces each request's cases with ones that have the worse of the two checks. */
  void addTo(List<List<VerifiedCase>> requests, List<DeployedVariant> variants) {
    Map<WritePlan, List<DeployedVariant>> alike = new LinkedHashMap<>();
    for (DeployedVariant each : variants) {
      if (each.writer().plan().rate() > 0) {
        alike.computeIfAbsent(each.writer().plan(), any -> new ArrayList<>()).add(each);
      }
    }
    for (List<DeployedVariant> group : alike.values()) {
      if (group.stream()
          .anyMatch(
              each ->
                  group.stream()
                      .anyMatch(other -> each.variant().baselines().contains(other.name())))) {
        progress.step("Checking the answers after the writes");
        withCopies(group, List.of(), requests);
      }
    }
  }

  /** Each variant's copy stays open while those of the rest are made. */
  private void withCopies(
      List<DeployedVariant> rest,
      List<DeployedVariant> written,
      List<List<VerifiedCase>> requests) {
    if (rest.isEmpty()) {
      requests.replaceAll(
          before ->
              written.size() < 2
                  ? before
                  : merge(before, verifier.afterWrites().verify(before.get(0).request(), written)));
      return;
    }
    DeployedVariant variant = rest.get(0);
    WriteDriver writer = variant.writer();
    List<BenchmarkCase> cases =
        requests.stream()
            .flatMap(List::stream)
            .filter(each -> each.deployed().equals(variant))
            .map(VerifiedCase::benchmark)
            .toList();
    try (WriteDriver.Copy copy = writer.copy()) {
      List<DeployedVariant> more = new ArrayList<>(written);
      try {
        write(copy, writer.plan());
        more.add(new DeployedVariant(variant.variant(), copy.deployment(), writer));
      } catch (CallException e) {
        if (e.duringShutdown()) {
          throw e;
        }
        cases.forEach(each -> each.fail(e.problem()));
      }
      withCopies(rest.subList(1, rest.size()), more, requests);
    }
  }

  private void write(WriteDriver.Copy copy, WritePlan plan) {
    List<Integer> sizes =
        plan.bulkSizes(WritePlan.writingTime(verifier.options().loadBlock(verifier.experiment())));
    for (int bulk = 0, documents = 0; bulk < sizes.size() && documents < MAX_DOCUMENTS; bulk++) {
      copy.write(bulk, false);
      documents += sizes.get(bulk);
    }
    copy.finish();
  }

  private static List<VerifiedCase> merge(List<VerifiedCase> before, List<VerifiedCase> after) {
    return before.stream()
        .map(
            own ->
                after.stream()
                    .filter(each -> each.id().equals(own.id()) && !each.findsNothing())
                    .findFirst()
                    .map(later -> merge(own, later))
                    .orElse(own))
        .toList();
  }

  private static VerifiedCase merge(VerifiedCase before, VerifiedCase after) {
    Optional.ofNullable(after.benchmark().problem()).ifPresent(before.benchmark()::fail);
    Map<String, AnswerCheck> answers = new LinkedHashMap<>(before.answers());
    after
        .answers()
        .forEach(
            (baseline, later) ->
                answers.computeIfPresent(
                    baseline,
                    (any, earlier) ->
                        later.status().compareTo(earlier.status()) < 0 ? marked(later) : earlier));
    return new VerifiedCase(
        before.request(),
        before.deployed(),
        before.benchmark(),
        before.profile(),
        before.checked(),
        answers,
        before.notes());
  }

  private static AnswerCheck marked(AnswerCheck check) {
    return new AnswerCheck(
        check.status(),
        check.differences().stream()
            .map(
                each ->
                    new Difference(
                        AFTER + each.path(), each.place(), each.baseline(), each.variant()))
            .toList(),
        Stream.concat(
                Stream.of("This is after the writes: before them, the answers agreed."),
                check.notes().stream())
            .toList(),
        check.overlap(),
        check.mayDiffer());
  }
}
