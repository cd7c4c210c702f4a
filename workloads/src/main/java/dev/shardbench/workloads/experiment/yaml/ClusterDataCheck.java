package dev.shardbench.workloads.experiment.yaml;

import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.Mistakes;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.IngestOperation;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Refuses what cannot go with {@code copy_of}, and {@code indices} that no request names. */
record ClusterDataCheck(ConfigNode root, Experiment experiment) {
  void run() {
    Mistakes mistakes = new Mistakes();
    for (Variant variant : experiment.variants()) {
      mistakes.attempt(() -> checkRenames(variant));
      Map<String, DataEntry> entries = variant.ownData().entries(experiment.data());
      entries.forEach(
          (index, entry) -> {
            if (entry.isCopy()) {
              mistakes.attempt(() -> checkCopy(variant, index));
            }
          });
    }
    mistakes.report();
  }

  private ConfigNode keysOf(Variant variant) {
    return root.get("variants").get(variant.name());
  }

  private void checkRenames(Variant variant) {
    for (ConfigNode rename : keysOf(variant).get("indices").entries()) {
      Set<String> named = new TreeSet<>();
      experiment.callsOf(variant).all().forEach(call -> named.addAll(call.indexNames()));
      if (!named.contains(rename.key())) {
        throw rename.mistake(
            "no request of variant '"
                + variant.name()
                + "' names the index '"
                + rename.key()
                + "'. They name: "
                + String.join(", ", named));
      }
    }
  }

  private void checkCopy(Variant variant, String index) {
    checkCluster(variant, index);
    String cause =
        " needs the documents here, and those of "
            + index
            + " stay on their cluster with 'copy_of'. Give it a sample as 'file'";
    ConfigNode writes = root.get("writes", keysOf(variant));
    if (writes.value().isObject()
        && variant.writes().stream().anyMatch(plan -> plan.index().equals(index))) {
      throw writes.mistake("'writes'" + cause);
    }
    for (Request request : experiment.requestsOf(variant)) {
      Call call = request.callOf(variant);
      if (call.operation().equals(IngestOperation.INSTANCE) && call.indices().contains(index)) {
        throw new ExperimentException(request.place() + ": 'ingest'" + cause);
      }
    }
    for (ConfigNode other : root.get("data").entries()) {
      other.refusing(
          "does not go with the 'copy_of' of " + index + ", which has only one size", "full_size");
    }
  }

  /** A variant's own entry is on its own cluster, and a shared one on that of all who share it. */
  private void checkCluster(Variant variant, String index) {
    String subject = "variant '" + variant.name() + "' ";
    if (variant.target().url().isEmpty()) {
      throw keysOf(variant)
          .mistake(
              subject
                  + "has no cluster at a 'url', and only the cluster that holds the source of "
                  + index
                  + " can make its 'copy_of'. Give it that cluster's 'url', or give the data as a 'file'");
    }
    for (Variant first : experiment.variants()) {
      if (Stream.of(first, variant).noneMatch(each -> each.ownData().entries().containsKey(index))
          && first.target().url().isPresent()) {
        if (!first.target().url().equals(variant.target().url())) {
          throw keysOf(variant)
              .get("url")
              .mistake(
                  subject
                      + "has another 'url' than '"
                      + first.name()
                      + "', and only the cluster that holds the source of "
                      + index
                      + " can make its 'copy_of'");
        }
        return;
      }
    }
  }
}
