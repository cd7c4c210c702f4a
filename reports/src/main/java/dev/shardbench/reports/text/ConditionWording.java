package dev.shardbench.reports.text;

import dev.shardbench.reports.run.DataSummary;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Host;
import dev.shardbench.reports.run.HostLoad;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.verdict.Candidate;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words for the conditions under which variants ran. */
public final class ConditionWording {
  private ConditionWording() {}

  /** Those of one variant, on one line. */
  public static String of(ExperimentRun experiment, VariantRun variant) {
    return String.join(" · ", list(experiment, variant));
  }

  private static List<String> list(ExperimentRun experiment, VariantRun variant) {
    List<String> parts = new ArrayList<>();
    List<ShardLayout> shards =
        variant.indices().stream().flatMap(index -> index.shards().stream()).toList();
    long documents =
        shards.isEmpty()
            ? experiment.data().stream().mapToLong(DataSummary::documents).sum()
            : shards.stream().mapToLong(ShardLayout::documents).sum();
    int segments = shards.stream().mapToInt(ShardLayout::segments).sum();
    if (documents > 0) {
      parts.add(Numbers.count((double) documents, "document"));
    }
    if (segments > 0) {
      parts.add(Numbers.count(segments, "segment"));
    }
    Map<String, String> conditions = new LinkedHashMap<>();
    if (!variant.indices().isEmpty()) {
      conditions.put("caches", experiment.caches() ? "on" : "off");
    }
    conditions.putAll(own(variant));
    conditions.putAll(variant.definitions());
    experiment
        .requests()
        .forEach(
            request ->
                request
                    .workload()
                    .conditions(Numbers::time, Numbers::exact)
                    .forEach(each -> conditions.put(each.getKey(), each.getValue())));
    conditions.forEach((name, value) -> parts.add(name + ": " + value));
    return parts;
  }

  /** With those of its server. */
  static Map<String, String> own(VariantRun variant) {
    Map<String, String> conditions = new LinkedHashMap<>(variant.conditions());
    Host host = variant.host();
    if (host.nodes() > 0) {
      String place = (host.nodes() == 1 ? ", on" : ", sharing") + " this machine";
      conditions.put("nodes", host.nodes() + (host.kind() == Host.Kind.STARTED ? place : ""));
    }
    conditions.putAll(host.conditions());
    return conditions;
  }

  /** Those that all variants share, and then each one's own; under a sweep, at its last point. */
  static List<String> lines(JudgedExperiment experiment) {
    ExperimentRun last = experiment.last();
    Map<String, List<String>> own = new LinkedHashMap<>();
    last.variants()
        .forEach(
            variant ->
                own.put(
                    variant.name(),
                    Stream.concat(Stream.of(variant.system()), list(last, variant).stream())
                        .collect(Collectors.toCollection(ArrayList::new))));
    List<String> lines = new ArrayList<>();
    if (own.size() > 1) {
      List<String> shared =
          own.values().iterator().next().stream()
              .filter(part -> own.values().stream().allMatch(parts -> parts.contains(part)))
              .toList();
      own.values().forEach(parts -> parts.removeAll(shared));
      lines.add(
          shared.isEmpty() ? "" : "All" + Wording.at(last) + ": " + String.join(" · ", shared));
    }
    own.forEach(
        (name, parts) ->
            lines.add(
                parts.isEmpty() ? "" : name + Wording.at(last) + ": " + String.join(" · ", parts)));
    return lines.stream().filter(line -> !line.isEmpty()).toList();
  }

  /** What else than the variants may be behind a decision: two servers, and a busy machine. */
  static String beside(Decision decision) {
    List<Candidate> timed =
        decision.candidates().stream().filter(each -> each.total().interval() != null).toList();
    return Wording.join(
        "; ",
        timed.stream()
            .map(ConditionWording::servers)
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse(""),
        timed.stream().anyMatch(each -> !hostLoad(each.point()).isEmpty())
            ? "the machine was busy"
            : "");
  }

  private static String servers(Candidate candidate) {
    Sampling sampling = candidate.total().sampling();
    if (sampling != Sampling.TWO_SERVERS && sampling != Sampling.RESTARTS) {
      return "";
    }
    Host ours = candidate.variant().host();
    Host theirs = candidate.baseline().host();
    List<String> differences = new ArrayList<>();
    if (ours.nodes() != theirs.nodes() && ours.nodes() * theirs.nodes() > 0) {
      differences.add("nodes (" + ours.nodes() + " against " + theirs.nodes() + ")");
    }
    Stream.of(ours, theirs)
        .flatMap(host -> host.conditions().keySet().stream())
        .distinct()
        .forEach(
            name -> {
              String one = ours.conditions().get(name);
              String other = theirs.conditions().get(name);
              if (!Objects.equals(one, other)) {
                differences.add(
                    one == null || other == null
                        ? name
                        : name + " (" + one + " against " + other + ")");
              }
            });
    return differences.isEmpty()
        ? ""
        : "they ran on two servers"
            + (sampling == Sampling.TWO_SERVERS ? " that were never restarted, and" : ",")
            + " which differ in "
            + Wording.list(differences);
  }

  /** A sentence, if the machine was busy with other work; otherwise empty. */
  static String hostLoad(ExperimentRun point) {
    HostLoad load = point.hostLoad();
    String high =
        load == null
            ? ""
            : Wording.join(
                ", and ",
                load.hasBusyNeighbours()
                    ? "other processes used " + Numbers.share(load.others()) + " of its processors"
                    : "",
                load.hasHighSteal()
                    ? "its host took "
                        + Numbers.share(load.steal())
                        + " of the processors' time (steal)"
                    : "");
    return high.isEmpty() ? "" : "The machine was busy" + Wording.at(point) + ": " + high + ".";
  }
}
