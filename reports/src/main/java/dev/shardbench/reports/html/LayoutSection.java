package dev.shardbench.reports.html;

import dev.shardbench.reports.html.Figure.Column;
import dev.shardbench.reports.html.HtmlTable.Heading;
import dev.shardbench.reports.run.DataSummary;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.text.ConditionWording;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** The data and the variants of an experiment, as they were after loading. */
record LayoutSection(JudgedExperiment experiment) {

  HtmlTable conditions() {
    HtmlTable table = HtmlTable.ofText("Variant", "System", "Conditions");
    for (ExperimentRun point : experiment.points()) {
      for (VariantRun variant : point.variants()) {
        Double empty = variant.emptyCallNanos();
        String call = empty == null ? "" : " · an empty HTTP call: " + Numbers.time(empty);
        String name = variant.name() + Wording.at(point);
        table.add(name, variant.system(), ConditionWording.of(point, variant) + call);
      }
    }
    return table;
  }

  HtmlTable data() {
    HtmlTable table = HtmlTable.ofText("Data", "Documents", "Deleted", "Fingerprint");
    for (ExperimentRun point : experiment.points()) {
      for (DataSummary data : point.data()) {
        String documents = Numbers.exact((double) data.documents());
        String deleted = Numbers.exact((double) data.deleted());
        table.add(data.name() + Wording.at(point), documents, deleted, data.fingerprint());
      }
    }
    return table;
  }

  HtmlTable indices() {
    Stream<IndexLayout> all = experiment.variants().flatMap(variant -> variant.indices().stream());
    DoubleFunction<String> size =
        Numbers.inOneUnit(all.mapToDouble(IndexLayout::bytes), Metric.Unit.BYTES);
    List<List<String>> rows = new ArrayList<>();
    for (ExperimentRun point : experiment.points()) {
      for (VariantRun variant : point.variants()) {
        for (IndexLayout index : variant.indices()) {
          rows.add(row(index.index() + " in " + variant.name() + Wording.at(point), index, size));
        }
      }
    }
    List<Heading> head = new ArrayList<>();
    Stream.of("Index", "Documents", "Deleted", "Shards", "Segments")
        .map(Heading::of)
        .forEach(head::add);
    head.add(new Heading("Skew", "largest ÷ mean shard", null));
    head.add(Heading.of("On disk"));
    return new HtmlTable(head, rows, column -> column > 0);
  }

  private static List<String> row(String label, IndexLayout index, DoubleFunction<String> size) {
    List<ShardLayout> shards = index.shards();
    double documents = shards.stream().mapToDouble(ShardLayout::documents).sum();
    double deleted = shards.stream().mapToDouble(ShardLayout::deleted).sum();

    return List.of(
        label,
        positive(documents, Numbers::exact),
        positive(deleted, Numbers::exact),
        // An existing index is recorded as one shard with no segments, since its layout is not
        // known.
        positive(index.bytes() == 0 ? 0 : shards.size(), Numbers::exact),
        positive(shards.stream().mapToInt(ShardLayout::segments).sum(), Numbers::exact),
        Numbers.orNone(index.skew(), Numbers::times),
        positive((double) index.bytes(), size));
  }

  private static String positive(double value, DoubleFunction<String> format) {
    return value > 0 && Double.isFinite(value) ? format.apply(value) : Numbers.NONE;
  }

  /** Documents per shard for each sharded index; under a sweep, at its last point. */
  List<Figure> shards() {
    ExperimentRun point = experiment.last();
    Map<String, List<Column>> byIndex = new LinkedHashMap<>();
    for (VariantRun variant : point.variants()) {
      for (IndexLayout index : variant.indices()) {
        if (index.shards().size() > 1) {
          List<Long> sizes = index.shards().stream().map(ShardLayout::documents).toList();
          Column column = Column.ofCounts(Heading.of(experiment, variant), sizes);
          byIndex.computeIfAbsent(index.index(), name -> new ArrayList<>()).add(column);
        }
      }
    }
    List<Figure> figures = new ArrayList<>();
    for (Map.Entry<String, List<Column>> index : byIndex.entrySet()) {
      String title = "Documents per shard of " + index.getKey() + Wording.at(point);
      Figure.shardSizes(title, "", index.getValue()).ifPresent(figures::add);
    }
    return figures;
  }
}
