package dev.shardbench.reports.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@code run.json}. Every exception's message is fit to show to a user. */
public final class RunFile {
  /** The file's name in an output folder. */
  public static final String NAME = "run.json";

  private RunFile() {}

  public static void write(RunRecord run, Path file) throws IOException {
    StoredJson.write(run, file);
  }

  public static RunRecord read(Path file) throws IOException {
    int newest = RunRecord.FORMAT_VERSION;
    return StoredJson.read(
        file, RunRecord.class, "a run record", newest, RunFile::migrate, RunFile::checkHistograms);
  }

  private static void migrate(ObjectNode run) {
    if (run.path("formatVersion").intValue() == 1) {
      Format1Migration.toFormat2(run);
    }
    Format2Migration.toFormat3(run);
  }

  private static void checkHistograms(RunRecord run) {
    run.experiments().stream()
        .flatMap(experiment -> experiment.requests().stream())
        .flatMap(request -> request.measurements().stream())
        .flatMap(RunFile::histograms)
        .filter(Objects::nonNull)
        .forEach(Histograms::decode);
  }

  private static Stream<@Nullable String> histograms(Measurement measurement) {
    return Stream.concat(
        Stream.of(measurement.histogram(), measurement.serviceHistogram()),
        measurement.samples().stream().map(Sample::histogram));
  }
}
