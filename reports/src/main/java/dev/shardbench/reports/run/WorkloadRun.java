package dev.shardbench.reports.run;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** How one request's calls were made, which decides how their times are judged and named. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = WorkloadRun.Rounds.class, name = "rounds"),
  @JsonSubTypes.Type(value = WorkloadRun.Ingest.class, name = "ingest"),
  @JsonSubTypes.Type(value = WorkloadRun.ClosedLoop.class, name = "closed_loop"),
  @JsonSubTypes.Type(value = WorkloadRun.FixedRate.class, name = "fixed_rate"),
  @JsonSubTypes.Type(value = WorkloadRun.HighestRate.class, name = "highest_rate"),
  @JsonSubTypes.Type(value = WorkloadRun.Mix.class, name = "mix")
})
public sealed interface WorkloadRun {
  /** What a variant's total can be made of. The first that it has decides. */
  enum Part {
    MIX,
    SEARCHES,
    INDEXING
  }

  default Part part() {
    return Part.SEARCHES;
  }

  default Metric decisiveMetric() {
    return Metric.TIME;
  }

  /** Units a second, from a side's values by metric or counter name; NaN if one is missing. */
  default double rate(ToDoubleFunction<String> values) {
    return 1e9 / values.applyAsDouble(Metric.TIME.name());
  }

  /** The calls a second that it must hold; NaN if it has no such rate. */
  default double plannedRate() {
    return Double.NaN;
  }

  /** Names a total of its decisive metric. */
  default String totalLabel() {
    return decisiveMetric().label();
  }

  /** What its rate and its processor time count. */
  default String unit() {
    return "call";
  }

  /** Such as "p95 latency". */
  default String label(Metric metric) {
    return metric.label() + (metric.percent().isPresent() ? " service time" : "");
  }

  /** What a comparison by this metric is of, such as "mix by p95 latency". */
  default String subject(String request, Metric metric) {
    return request + " by " + label(metric);
  }

  /** The metrics that are parts of its time, by name, each with a noun for it. */
  default Map<String, String> partsOfTime() {
    return Map.of();
  }

  /** One client, which makes each call once the last is answered. */
  record Rounds() implements WorkloadRun {

    @Override
    public String subject(String request, Metric metric) {
      return metric.equals(Metric.TIME) ? request : WorkloadRun.super.subject(request, metric);
    }
  }

  /** Each call builds a whole index. */
  record Ingest() implements WorkloadRun {
    /** The counter of the documents that a call writes. */
    public static final String DOCUMENTS_WRITTEN = "documents_written";

    @Override
    public Part part() {
      return Part.INDEXING;
    }

    @Override
    public double rate(ToDoubleFunction<String> values) {
      double documents = values.applyAsDouble(DOCUMENTS_WRITTEN);
      return 1e9 * documents / values.applyAsDouble(Metric.TIME.name());
    }

    @Override
    public String totalLabel() {
      return "indexing";
    }

    @Override
    public String unit() {
      return "document";
    }

    @Override
    public Map<String, String> partsOfTime() {
      return Map.of("merge_time", "merges", "refresh_time", "refreshes");
    }
  }

  /** Concurrent calls. At a rate, their times are latencies, from each call's planned start. */
  sealed interface Load extends WorkloadRun {
    default String timeName() {
      return "latency";
    }

    /** That of all its requests together. */
    default Metric decisiveMetricOfMix() {
      return Metric.TIME;
    }

    @Override
    default double rate(ToDoubleFunction<String> values) {
      return values.applyAsDouble(Metric.THROUGHPUT.name());
    }

    @Override
    default String label(Metric metric) {
      return metric.equals(Metric.TIME)
          ? "mean " + timeName()
          : metric.label() + (metric.percent().isPresent() ? " " + timeName() : "");
    }
  }

  /** Each client calls as fast as it can. */
  record ClosedLoop(int clients) implements Load {
    @Override
    public String timeName() {
      return "service time";
    }
  }

  /**
   * Each call has a planned start.
   *
   * @param rate in calls a second; 0 if the run ended before it had chosen one
   * @param loggedRate the mean rate of the log whose times the calls follow; 0 if they follow none
   */
  record FixedRate(int clients, double rate, boolean poisson, double loggedRate) implements Load {
    @Override
    public double plannedRate() {
      return rate;
    }
  }

  /** Each round searches for the highest rate that keeps the limit. */
  record HighestRate(int clients, LatencyLimit limit, boolean poisson, double loggedRate)
      implements Load {
    @Override
    public Metric decisiveMetricOfMix() {
      return Metric.HIGHEST_RATE;
    }
  }

  /** All of a variant's calls under a load, taken together. {@code weights} are by request. */
  record Mix(Load load, Map<String, Double> weights) implements WorkloadRun {
    /** The name of the request that they are recorded as. */
    public static final String NAME = "mix";

    public Mix {
      weights = Collections.unmodifiableMap(new LinkedHashMap<>(weights));
    }

    @Override
    public Part part() {
      return Part.MIX;
    }

    @Override
    public Metric decisiveMetric() {
      return load.decisiveMetricOfMix();
    }

    @Override
    public double rate(ToDoubleFunction<String> values) {
      return decisiveMetric().unit() == Metric.Unit.PER_SECOND
          ? values.applyAsDouble(decisiveMetric().name())
          : load.rate(values);
    }

    @Override
    public double plannedRate() {
      return load.plannedRate();
    }

    @Override
    public String label(Metric metric) {
      return load.label(metric);
    }
  }
}
