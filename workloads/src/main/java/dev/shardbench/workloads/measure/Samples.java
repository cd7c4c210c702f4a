package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.workloads.targets.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** All that has been measured in one experiment. Samples are only appended. */
public final class Samples {
  /** The histograms are encoded, since an open one takes 100 kB or more. */
  private record Entry(
      Sample sample,
      String histogram,
      @Nullable String serviceHistogram,
      Map<String, Long> phaseNanos) {}

  private final Map<CaseId, List<Entry>> entries = new HashMap<>();

  void append(int stage, int launch, int round, Schedule.Observation seen) {
    Timing timing = seen.timing();
    Histogram service = timing.serviceNanos();
    entries
        .computeIfAbsent(seen.id(), id -> new ArrayList<>())
        .add(
            new Entry(
                new Sample(
                    stage,
                    launch,
                    1,
                    round,
                    timing.nanos().getTotalCount(),
                    seen.values(),
                    seen.saturation()),
                Histograms.encode(timing.nanos()),
                service == null ? null : Histograms.encode(service),
                timing.phaseNanos()));
  }

  public List<Sample> of(CaseId id) {
    return entries.getOrDefault(id, List.of()).stream().map(Entry::sample).toList();
  }

  /** Of all the timed calls of the case's last stage. */
  public @Nullable String histogram(CaseId id) {
    return merged(id, Entry::histogram);
  }

  public @Nullable String serviceHistogram(CaseId id) {
    return merged(id, Entry::serviceHistogram);
  }

  /** The mean over the rounds of the case's last stage. */
  public Map<String, Double> phaseNanos(CaseId id) {
    return lastStage(id)
        .flatMap(entry -> entry.phaseNanos().entrySet().stream())
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey, TreeMap::new, Collectors.averagingLong(Map.Entry::getValue)));
  }

  private @Nullable String merged(CaseId id, Function<Entry, @Nullable String> part) {
    Histogram all = new Histogram(3);
    lastStage(id)
        .flatMap(entry -> Stream.ofNullable(part.apply(entry)))
        .map(Histograms::decode)
        .forEach(all::add);
    return all.getTotalCount() == 0 ? null : Histograms.encode(all);
  }

  private Stream<Entry> lastStage(CaseId id) {
    List<Entry> all = entries.getOrDefault(id, List.of());
    return all.stream()
        .filter(entry -> entry.sample().stage() == all.get(all.size() - 1).sample().stage());
  }
}
