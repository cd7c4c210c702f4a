package dev.shardbench.reports.text;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Host;
import dev.shardbench.reports.run.HostLoad;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.verdict.Candidate;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;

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
    long documents = experiment.documents(variant);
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
    experiment.requests().forEach(request -> putLoad(request.workload(), conditions));
    conditions.forEach((name, value) -> parts.add(name + ": " + value));
    return parts;
  }

  private static void putLoad(WorkloadRun workload, Map<String, String> conditions) {
    if (workload instanceof WorkloadRun.ClosedLoop load) {
      conditions.put("clients", Integer.toString(load.clients()));
      conditions.put("rate", "closed loop");
    } else if (workload instanceof WorkloadRun.FixedRate load) {
      String rate = load.rate() == 0 ? "a light one" : Numbers.exact(load.rate()) + "/s";
      conditions.put("clients", Integer.toString(load.clients()));
      conditions.put(
          "rate",
          load.loggedRate() > 0
              ? "the log's own times, at "
                  + Numbers.times(load.rate() / load.loggedRate())
                  + " its speed"
              : rate + arrivals(load.poisson()));
    } else if (workload instanceof WorkloadRun.HighestRate load) {
      StringJoiner rate =
          new StringJoiner(
              " and ",
              "the highest with ",
              load.loggedRate() > 0 ? ", at the log's own times" : arrivals(load.poisson()));
      Map<String, Long> limits = load.limit().nanos();
      limits.forEach((name, nanos) -> rate.add(name + " within " + Numbers.time((double) nanos)));
      conditions.put("clients", "up to " + load.clients());
      conditions.put("rate", rate.toString());
    } else if (workload instanceof WorkloadRun.Mix mix) {
      putLoad(mix.load(), conditions);
      if (mix.weights().size() > 1) {
        conditions.put(WorkloadRun.Mix.NAME, shares(mix.weights()));
      }
    }
  }

  private static String arrivals(boolean poisson) {
    return poisson ? ", Poisson" : ", fixed";
  }

  private static String shares(Map<String, Double> weights) {
    double total = weights.values().stream().mapToDouble(weight -> weight).sum();
    StringJoiner shares = new StringJoiner(", ");
    for (Map.Entry<String, Double> each : weights.entrySet()) {
      BigDecimal percent =
          BigDecimal.valueOf(100 * each.getValue() / total).round(new MathContext(3));
      shares.add(each.getKey() + " " + Numbers.exact(percent.doubleValue()) + "%");
    }
    return shares.toString();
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
    for (VariantRun variant : last.variants()) {
      List<String> parts = list(last, variant);
      parts.add(0, variant.system());
      own.put(variant.name(), parts);
    }
    List<String> lines = new ArrayList<>();
    if (own.size() > 1) {
      List<String> shared = new ArrayList<>(own.values().iterator().next());
      own.values().forEach(shared::retainAll);
      own.values().forEach(parts -> parts.removeAll(shared));
      lines.add(line("All", last, shared));
    }
    own.forEach((name, parts) -> lines.add(line(name, last, parts)));
    return lines.stream().filter(line -> !line.isEmpty()).toList();
  }

  private static String line(String name, ExperimentRun point, List<String> parts) {
    return parts.isEmpty() ? "" : name + Wording.at(point) + ": " + String.join(" · ", parts);
  }

  /** What else than the variants may be behind a decision: two servers, and a busy machine. */
  static String beside(Decision decision) {
    String servers = "";
    boolean busy = false;
    for (Candidate each : decision.candidates()) {
      if (each.total().interval() != null) {
        servers = servers.isEmpty() ? servers(each) : servers;
        busy |= !hostLoad(each.point()).isEmpty();
      }
    }
    return Wording.join("; ", servers, busy ? "the machine was busy" : "");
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
    Set<String> names = new LinkedHashSet<>(ours.conditions().keySet());
    names.addAll(theirs.conditions().keySet());
    for (String name : names) {
      String one = ours.conditions().get(name);
      String other = theirs.conditions().get(name);
      if (!Objects.equals(one, other)) {
        differences.add(
            one == null || other == null ? name : name + " (" + one + " against " + other + ")");
      }
    }
    String restarts = sampling == Sampling.TWO_SERVERS ? " that were never restarted, and" : ",";
    return differences.isEmpty()
        ? ""
        : "they ran on two servers" + restarts + " which differ in " + Wording.list(differences);
  }

  /** A sentence, if the machine was busy with other work; otherwise empty. */
  static String hostLoad(ExperimentRun point) {
    HostLoad load = point.hostLoad();
    List<String> high = new ArrayList<>();
    if (load != null && load.hasBusyNeighbours()) {
      high.add("other processes used " + Numbers.share(load.others()) + " of its processors");
    }
    if (load != null && load.hasHighSteal()) {
      high.add("its host took " + Numbers.share(load.steal()) + " of the processors' time (steal)");
    }
    return high.isEmpty()
        ? ""
        : "The machine was busy" + Wording.at(point) + ": " + String.join(", and ", high) + ".";
  }
}
