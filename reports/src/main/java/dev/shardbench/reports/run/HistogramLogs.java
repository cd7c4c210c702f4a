package dev.shardbench.reports.run;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.HdrHistogram.HistogramLogWriter;
import org.jspecify.annotations.Nullable;

/** Saves the histograms of experiments under load in HdrHistogram's log format. */
public final class HistogramLogs {
  /** A glob that matches the name of every log. */
  public static final String NAMES = "[0-9]*.[0-9]*-*-{latency,service}.hlog";

  /** The comment in every log, by which OutputFiles recognises it. */
  public static final String COMMENT =
      "Nanoseconds. The one interval holds all rounds; its length is nominal.";

  private static final int MAX_NAME_LENGTH = 40;

  private HistogramLogs() {}

  /** A file's name starts with positions, so that sanitised names cannot collide. */
  public static void write(RunRecord run, Path folder) throws IOException {
    for (int position = 0; position < run.experiments().size(); position++) {
      ExperimentRun experiment = run.experiments().get(position);

      if (experiment.requests().stream()
          .noneMatch(each -> each.workload().part() == WorkloadRun.Part.MIX)) {
        continue;
      }
      SweepPoint point = experiment.point();
      String title =
          safe(experiment.name()) + (point == null ? "" : "-" + safe(point.value().asText()));
      int number = 0;
      for (RequestRun request : experiment.requests()) {
        for (Measurement each : request.measurements()) {
          number++;
          String place = title + "-" + safe(request.name()) + "-" + safe(each.variant());
          String name = (position + 1) + "." + number + "-" + place;
          String service =
              each.serviceHistogram() == null ? each.histogram() : each.serviceHistogram();
          if (!Objects.equals(service, each.histogram())) {
            write(each.histogram(), folder.resolve(name + "-latency.hlog"));
          }
          write(service, folder.resolve(name + "-service.hlog"));
        }
      }
    }
  }

  private static void write(@Nullable String histogram, Path file) throws IOException {
    if (histogram != null) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      HistogramLogWriter log =
          new HistogramLogWriter(new PrintStream(bytes, true, StandardCharsets.UTF_8));
      log.outputLogFormatVersion();
      log.outputComment(COMMENT);
      log.outputLegend();
      log.outputIntervalHistogram(0, 1, Histograms.decode(histogram));
      AtomicFile.write(file, bytes.toString(StandardCharsets.UTF_8));
    }
  }

  private static String safe(String name) {
    String plain = name.replaceAll("[^A-Za-z0-9_-]", "_");
    return plain.substring(0, Math.min(plain.length(), MAX_NAME_LENGTH));
  }
}
