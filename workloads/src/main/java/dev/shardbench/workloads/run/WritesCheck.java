package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.WriteDriver;
import dev.shardbench.workloads.targets.WritePlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes a block's documents untimed, and compares the answers of variants whose writes are equal.
 * Each of the {@code cases} keeps the worse of its two checks.
 */
record WritesCheck(Verifier verifier, List<VerifiedCase> cases) {
  /** A longer block adds little to the check. */
  private static final int MAX_DOCUMENTS = 50_000;

  void run(List<DeployedVariant> variants) {
    Map<WritePlan, List<DeployedVariant>> alike = new LinkedHashMap<>();
    for (DeployedVariant each : variants) {
      alike.computeIfAbsent(each.writer().plan(), any -> new ArrayList<>()).add(each);
    }
    alike.keySet().removeIf(plan -> plan.rate() == 0);
    for (List<DeployedVariant> group : alike.values()) {
      List<String> names = group.stream().map(DeployedVariant::name).toList();
      if (group.stream()
          .anyMatch(each -> !Collections.disjoint(each.variant().baselines(), names))) {
        verifier.context().progress().step("Checking the answers after the writes");
        withCopies(group, List.of());
      }
    }
  }

  /** Each variant's copy stays open while those of the rest are made. */
  private void withCopies(List<DeployedVariant> rest, List<DeployedVariant> written) {
    if (rest.isEmpty()) {
      for (Request request :
          written.size() < 2 ? List.<Request>of() : verifier.experiment().requests()) {
        verifier.afterWrites().verify(request, written).forEach(this::keepWorse);
      }
      return;
    }
    DeployedVariant variant = rest.get(0);
    try (WriteDriver.Copy copy = variant.writer().copy()) {
      List<DeployedVariant> more = new ArrayList<>(written);
      try {
        write(copy, variant.writer().plan());
        more.add(new DeployedVariant(variant.variant(), copy.deployment(), variant.writer()));
      } catch (CallException e) {
        if (e.duringShutdown()) {
          throw e;
        }
        cases.stream()
            .filter(each -> each.id().variant().equals(variant.name()))
            .forEach(each -> each.benchmark().fail(e.problem()));
      }
      withCopies(rest.subList(1, rest.size()), more);
    }
  }

  private void write(WriteDriver.Copy copy, WritePlan plan) {
    Duration block = verifier.context().options().loadBlock(verifier.experiment());
    List<Integer> sizes = plan.bulkSizes(WritePlan.writingTime(block));
    for (int bulk = 0, documents = 0; bulk < sizes.size() && documents < MAX_DOCUMENTS; bulk++) {
      copy.write(bulk, false);
      documents += sizes.get(bulk);
    }
    copy.finish();
  }

  private void keepWorse(VerifiedCase after) {
    for (VerifiedCase before : cases) {
      if (before.id().equals(after.id()) && !after.findsNothing()) {
        Optional.ofNullable(after.benchmark().problem()).ifPresent(before.benchmark()::fail);
        before
            .answers()
            .replaceAll((baseline, own) -> worse(own, after.answers().getOrDefault(baseline, own)));
      }
    }
  }

  private static AnswerCheck worse(AnswerCheck earlier, AnswerCheck later) {
    if (later.status().compareTo(earlier.status()) >= 0) {
      return earlier;
    }
    List<Difference> differences = new ArrayList<>();
    for (Difference each : later.differences()) {
      String path = "after the writes, " + each.path();
      differences.add(new Difference(path, each.place(), each.baseline(), each.variant()));
    }
    List<String> notes = new ArrayList<>(later.notes());
    notes.add(0, "This is after the writes: before them, the answers agreed.");
    return new AnswerCheck(later.status(), differences, notes, later.overlap(), later.mayDiffer());
  }
}
