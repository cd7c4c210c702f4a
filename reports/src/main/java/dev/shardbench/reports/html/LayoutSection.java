package dev.shardbench.reports.html;

import dev.shardbench.reports.run.DataSummary;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** The data and the variants of an experiment, as they were after loading. */
record LayoutSection(JudgedExperiment experiment) {

  HtmlTable conditions() {
    List<List<String>> rows = new ArrayList<>();
    for (ExperimentRun point : experiment.points()) {
      for (VariantRun variant : point.variants()) {
        Double empty = variant.emptyCallNanos();
        rows.add(
            List.of(
                variant.name() + Wording.at(point),
                variant.system(),
                Wording.conditions(point, variant)
                    + (empty == null ? "" : " · an empty HTTP call: " + Numbers.time(empty))));
      }
    }
    return HtmlTable.ofText(List.of("Variant", "System", "Conditions"), rows);
  }

  HtmlTable data() {
    List<List<String>> rows = new ArrayList<>();
    for (ExperimentRun point : experiment.points()) {
      for (DataSummary data : point.data()) {
        rows.add(
            List.of(
                data.name() + Wording.at(point),
                Numbers.exact((double) data.documents()),
                Numbers.exact((double) data.deleted()),
                data.fingerprint()));
      }
    }
    return HtmlTable.ofText(List.of("Data", "Documents", "Deleted", "Fingerprint"), rows);
  }

  HtmlTable indices() {
    List<List<String>> rows = new ArrayList<>();
    for (ExperimentRun point : experiment.points()) {
      for (VariantRun variant : point.variants()) {
        for (IndexLayout index : variant.indices()) {
          rows.add(row(index.index() + " in " + variant.name() + Wording.at(point), index));
        }
      }
    }
    List<HtmlTable.Heading> head =
        Stream.of(
                Stream.of("Index", "Documents", "Deleted", "Shards", "Segments")
                    .map(HtmlTable.Heading::of),
                Stream.of(new HtmlTable.Heading("Skew", "largest ÷ mean shard", null)),
                Stream.of("On disk", "Load time", "Documents a second").map(HtmlTable.Heading::of))
            .flatMap(headings -> headings)
            .toList();
    return new HtmlTable(head, rows, true);
  }

  private static List<String> row(String label, IndexLayout index) {
    List<ShardLayout> shards = index.shards();
    double documents = shards.stream().mapToDouble(ShardLayout::documents).sum();
    double deleted = shards.stream().mapToDouble(ShardLayout::deleted).sum();
    double seconds = index.loadSeconds();
    return List.of(
        label,
        positive(documents, Numbers::exact),
        positive(deleted, Numbers::exact),
        positive(shards.size(), Numbers::exact),
        positive(shards.stream().mapToInt(ShardLayout::segments).sum(), Numbers::exact),
        HtmlTable.cell(index.skew(), Numbers::times),
        positive((double) index.bytes(), Numbers::bytes),
        positive(seconds * 1e9, Numbers::time),
        positive(Math.rint((documents + deleted) / seconds), Numbers::exact));
  }

  private static String positive(double value, DoubleFunction<String> format) {
    return value > 0 && Double.isFinite(value) ? format.apply(value) : Numbers.NONE;
  }

  /** Documents per shard for each sharded index; under a sweep, at its last point. */
  List<Figure> shards() {
    ExperimentRun point = experiment.last();
    Map<String, List<Figure.Column>> byIndex = new LinkedHashMap<>();
    for (VariantRun variant : point.variants()) {
      for (IndexLayout index : variant.indices()) {
        if (index.shards().size() > 1) {
          byIndex
              .computeIfAbsent(index.index(), name -> new ArrayList<>())
              .add(
                  Figure.Column.of(
                      HtmlTable.Heading.of(experiment, variant),
                      index.shards().size(),
                      i -> OptionalDouble.of((double) index.shards().get(i).documents())));
        }
      }
    }
    List<Figure> figures = new ArrayList<>();
    byIndex.forEach(
        (index, columns) ->
            Figure.shardSizes("Documents per shard of " + index + Wording.at(point), "", columns)
                .ifPresent(figures::add));
    return figures;
  }
}
