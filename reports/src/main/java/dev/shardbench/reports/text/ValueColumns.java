package dev.shardbench.reports.text;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Writes the sides' values in a table of comparisons, with one unit for each metric. */
public record ValueColumns(Map<String, DoubleFunction<String>> formats) {
  public static ValueColumns of(JudgedExperiment experiment) {
    Map<String, DoubleFunction<String>> formats = new HashMap<>();
    experiment.comparisons().stream()
        .collect(Collectors.groupingBy(each -> each.metric().label()))
        .forEach(
            (label, all) ->
                formats.put(
                    label,
                    Numbers.inOneUnit(
                        all.stream()
                            .flatMapToDouble(
                                each ->
                                    DoubleStream.concat(
                                        each.value(each.variant()).stream(),
                                        each.value(each.baseline()).stream())),
                        all.get(0).metric().unit())));
    return new ValueColumns(formats);
  }

  /** Empty where the verdict leaves the side's value without meaning. */
  public String value(Comparison comparison, ComparisonSide side) {
    return comparison.verdict().hasValidTimes()
        ? requireNonNull(formats.get(comparison.metric().label()))
            .apply(comparison.value(side).orElse(Double.NaN))
        : "";
  }
}
