package dev.shardbench.reports.run;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;

/** What an experiment says must hold for one request on one variant. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Expectation.Counter.class, name = "counter"),
  @JsonSubTypes.Type(value = Expectation.TimeRatio.class, name = "time_ratio"),
  @JsonSubTypes.Type(value = Expectation.Limit.class, name = "limit"),
  @JsonSubTypes.Type(value = Expectation.MayBeRefused.class, name = "may_be_refused")
})
public sealed interface Expectation {
  String request();

  String variant();

  /** Whether it is about what the rounds measure, which means little in a quick run. */
  default boolean needsTiming() {
    return this instanceof TimeRatio || this instanceof Limit;
  }

  /** Limits on an exact counter. It fails if the counter was not recorded. */
  record Counter(
      String request,
      String variant,
      String name,
      @Nullable Double atLeast,
      @Nullable Double atMost)
      implements Expectation {}

  /** Limits on the variant's time over a baseline's: by default, its first baseline's. */
  record TimeRatio(
      String request,
      String variant,
      @Nullable String baseline,
      @Nullable Double atLeast,
      @Nullable Double atMost)
      implements Expectation {}

  /** Limits on the variant's own value of a metric, such as its p99, in that metric's unit. */
  record Limit(
      String request,
      String variant,
      Metric metric,
      @Nullable Double atLeast,
      @Nullable Double atMost)
      implements Expectation {}

  /** The request may pass a stated limit without making the run invalid. */
  record MayBeRefused(String request, String variant) implements Expectation {}
}
