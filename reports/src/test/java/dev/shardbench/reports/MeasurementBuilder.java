package dev.shardbench.reports;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.run.Explanation;
import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.PathNote;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.Timer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Makes a measurement whose answers equal those of the variant "old", unless told otherwise. */
public final class MeasurementBuilder {
  private final String variant;
  private final Map<String, AnswerCheck> answers = new LinkedHashMap<>();
  private final Map<String, Double> counters = new LinkedHashMap<>();
  private final Map<String, Double> phases = new LinkedHashMap<>();
  private final List<PathNote> paths = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Sample> samples = new ArrayList<>();
  private final Map<String, Sampling> sampling =
      new LinkedHashMap<>(Map.of("old", Sampling.ONE_SERVER));
  private List<String> realCalls = List.of();
  private String request = "{}";
  private Problem problem;
  private int data;
  private double emptyShare;
  private Explanation explanation = Explanation.NONE;
  private String histogram;
  private String serviceHistogram;

  private MeasurementBuilder(String variant) {
    this.variant = variant;
    answers.put("old", new AnswerCheck(AnswerCheck.Status.EQUAL, List.of(), List.of()));
  }

  /** One round for each time, in milliseconds. */
  public static MeasurementBuilder timed(String variant, double... millis) {
    MeasurementBuilder builder = new MeasurementBuilder(variant);
    for (int i = 0; i < millis.length; i++) {
      builder.samples.add(sample(0, i, 100, millis[i] * 1e6));
    }
    return builder;
  }

  /** One round for each array of its calls' nanoseconds. */
  public static MeasurementBuilder ofCalls(String variant, List<double[]> rounds) {
    MeasurementBuilder builder = new MeasurementBuilder(variant);
    for (double[] calls : rounds) {
      builder.samples.add(
          new Sample(
              0,
              1,
              builder.samples.size(),
              Sample.Outcome.MEASURED,
              calls.length,
              Map.of("time", Arrays.stream(calls).average().orElseThrow()),
              List.of(),
              Saturation.NONE,
              encode(Arrays.stream(calls), 2),
              null));
    }
    builder.histogram = encode(rounds.stream().flatMapToDouble(Arrays::stream), 3);
    return builder;
  }

  private static String encode(DoubleStream nanos, int digits) {
    Histogram times = new Histogram(digits);
    nanos.forEach(each -> times.recordValue((long) each));
    return Histograms.encode(times);
  }

  /** Ten rounds within 1% of the time, with exactly that mean. */
  public static MeasurementBuilder about(String variant, double millis) {
    double[] times = new double[10];
    double wobble = variant.equals("old") ? 0 : Math.log(1.01);
    Arrays.setAll(times, i -> millis * (i % 2 == 0 ? 1 + wobble : 1 - wobble));
    return timed(variant, times);
  }

  public static Sample sample(int launch, int round, long calls, double nanos) {
    return new Sample(launch, round, calls, Map.of("time", nanos));
  }

  public MeasurementBuilder samples(UnaryOperator<Sample> change) {
    samples.replaceAll(change);
    return this;
  }

  /** Appends the other's samples, which take the place of its own. */
  public MeasurementBuilder then(MeasurementBuilder other) {
    samples.replaceAll(each -> each.with(Sample.Outcome.SUPERSEDED));
    samples.addAll(other.samples);
    return this;
  }

  /** Gives each sample a value of the metric, worked out from its time. */
  public MeasurementBuilder metric(Metric metric, DoubleUnaryOperator ofNanos) {
    return samples(s -> s.with(metric, ofNanos.applyAsDouble(s.value(Metric.TIME))));
  }

  public MeasurementBuilder sampling(String baseline, Sampling kind) {
    sampling.put(baseline, kind);
    return this;
  }

  public MeasurementBuilder empty(double share) {
    emptyShare = share;
    return this;
  }

  public MeasurementBuilder loadedApart() {
    data = 1;
    return this;
  }

  public MeasurementBuilder realCalls(String... texts) {
    realCalls = List.of(texts);
    return this;
  }

  public MeasurementBuilder answers(String baseline, AnswerCheck check) {
    answers.put(baseline, check);
    return this;
  }

  public MeasurementBuilder differs(Difference difference) {
    return answers(
        "old", new AnswerCheck(AnswerCheck.Status.DIFFERENT, List.of(difference), List.of()));
  }

  public MeasurementBuilder counter(String name, double value) {
    counters.put(name, value);
    return this;
  }

  public MeasurementBuilder phase(String name, double nanos) {
    phases.put(name, nanos);
    return this;
  }

  public MeasurementBuilder path(String subject, String path, String declined) {
    paths.add(new PathNote(subject, path, declined, "1 segment"));
    return this;
  }

  public MeasurementBuilder note(String note) {
    notes.add(note);
    return this;
  }

  public MeasurementBuilder request(String text) {
    request = text;
    return this;
  }

  public MeasurementBuilder problem(Problem.Kind kind, String message) {
    problem = new Problem(kind, message);
    return this;
  }

  public MeasurementBuilder problem(Problem whole) {
    problem = whole;
    return this;
  }

  /** A histogram of calls that take 10 µs, 20 µs, and so on. */
  public MeasurementBuilder calls(int calls) {
    Histogram times = new Histogram(3);
    IntStream.rangeClosed(1, calls).forEach(call -> times.recordValue(call * 10_000L));
    histogram = Histograms.encode(times);
    return this;
  }

  /** Gives each round a p95 of three times its mean, and a service time of half. */
  public MeasurementBuilder underLoad(double throughput, Saturation saturation) {
    serviceHistogram = calls(10).histogram;
    return calls(400)
        .metric(Metric.THROUGHPUT, nanos -> throughput)
        .metric(Metric.P95, nanos -> 3 * nanos)
        .metric(Metric.SERVICE_TIME, nanos -> nanos / 2)
        .samples(
            s ->
                new Sample(
                    0,
                    1,
                    s.round(),
                    s.outcome(),
                    s.calls(),
                    s.values(),
                    s.strata(),
                    saturation,
                    null,
                    null));
  }

  public MeasurementBuilder explained(Explanation given) {
    explanation = given;
    return this;
  }

  public MeasurementBuilder unchecked() {
    answers.clear();
    return this;
  }

  Measurement build() {
    return new Measurement(
        variant,
        request,
        realCalls,
        Timer.HTTP,
        data,
        answers,
        sampling,
        emptyShare,
        counters,
        phases,
        paths,
        notes,
        problem,
        samples,
        histogram,
        serviceHistogram,
        explanation);
  }
}
