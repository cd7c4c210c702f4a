package dev.shardbench.workloads.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.answers.AnswerComparison;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.target.ClusterIndices;
import dev.shardbench.workloads.target.LoadedVariant;
import dev.shardbench.workloads.targets.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Compares a variant's answers to one request with those of one of its baselines. */
record VariantPair(
    Request request, LoadedVariant baseline, LoadedVariant variant, Material material) {
  /** The index settings that can change a score. */
  private static final Pattern SCORING_SETTING =
      Pattern.compile(
          "(analysis|similarity|query)\\..*|routing_partition_size|number_of_routing_shards");

  AnswerCheck compare(Inquiry theirs, Inquiry ours, boolean gate) {
    List<JsonNode> mappings = new ArrayList<>(material.mappingsOf(baseline.variant()).values());
    mappings.addAll(material.mappingsOf(variant.variant()).values());
    boolean ownData =
        material.ownsDataOf(baseline.variant()) && material.ownsDataOf(variant.variant());
    AnswerComparison comparison =
        new AnswerComparison(
            new AnswerComparison.Setting(mappings, scoresMayDiffer(), gate, ownData),
            request.rules());
    if (holdTheSameDocuments(comparison)) {
      for (int i = 0; i < ours.answered(); i++) {
        if (comparison.add(theirs.answer(i), ours.answer(i))) {
          LikelyCauses.of(baseline.variant(), theirs.call(i), material).forEach(comparison::note);
          LikelyCauses.of(variant.variant(), ours.call(i), material).forEach(comparison::note);
        }
      }
    }
    return comparison.finish();
  }

  private boolean scoresMayDiffer() {
    Call theirs = request.callOf(baseline.variant());
    Call ours = request.callOf(variant.variant());
    if (!scoring(baseline).equals(scoring(variant))) {
      return true;
    }
    if (theirs instanceof Call.Search first
        && ours instanceof Call.Search second
        && !first.indices().equals(second.indices())) {
      return true;
    }
    // The copies of somebody else's shards may hold other deleted documents, which count in scores.
    return !material.ownsDataOf(variant.variant()) && theirs.body().equals(ours.body());
  }

  /** All that a variant's scores depend on, but for the request. */
  private List<?> scoring(LoadedVariant loaded) {
    Variant own = loaded.variant();
    Layout layout = own.layout();
    Map<String, JsonNode> settings = new TreeMap<>(layout.settings());
    settings.keySet().removeIf(key -> !SCORING_SETTING.matcher(key).matches());
    ClusterIndices indices = loaded.indices();
    return Arrays.asList(
        loaded.system(),
        own.build(),
        new Layout(
            layout.shards(), layout.segments(), layout.replicas(), layout.routeBy(), settings),
        material.dataOf(own),
        material.mappingsOf(own),
        indices == null || material.ownsDataOf(own) ? null : indices.cluster().address());
  }

  private boolean holdTheSameDocuments(AnswerComparison comparison) {
    boolean same = true;
    for (IndexLayout theirs : baseline.layouts()) {
      for (IndexLayout ours : variant.layouts()) {
        if (ours.index().equals(theirs.index())
            && documents(ours) != documents(theirs)
            && !baseline.variant().ownData().changes(ours.index())
            && !variant.variant().ownData().changes(ours.index())) {
          comparison.differ(
              "documents in " + ours.index(),
              Long.toString(documents(theirs)),
              Long.toString(documents(ours)));
          same = false;
        }
      }
    }
    return same;
  }

  private static long documents(IndexLayout index) {
    return index.shards().stream().mapToLong(ShardLayout::documents).sum();
  }
}
