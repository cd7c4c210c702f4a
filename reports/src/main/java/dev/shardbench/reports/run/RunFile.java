package dev.shardbench.reports.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Reads and writes {@code run.json}. Every exception's message is fit to show to a user. */
public final class RunFile {
  /** The file's name in an output folder. */
  public static final String NAME = "run.json";

  private RunFile() {}

  public static void write(RunRecord run, Path file) throws IOException {
    StoredJson.write(run, file);
  }

  public static RunRecord read(Path file) throws IOException {
    return StoredJson.read(
        file,
        RunRecord.class,
        "a run record",
        RunRecord.FORMAT_VERSION,
        RunFile::migrate,
        RunFile::checkHistograms);
  }

  private static void migrate(ObjectNode run) {
    if (run.path("formatVersion").intValue() == 1) {
      Format1Migration.toFormat2(run);
    }
    Format2Migration.toFormat3(run);
  }

  private static void checkHistograms(RunRecord run) {
    for (ExperimentRun experiment : run.experiments()) {
      for (Measurement each : experiment.measurements()) {
        Stream.ofNullable(each.histogram()).forEach(Histograms::decode);
        Stream.ofNullable(each.serviceHistogram()).forEach(Histograms::decode);
        for (Sample round : each.samples()) {
          Stream.ofNullable(round.histogram()).forEach(Histograms::decode);
          Stream.ofNullable(round.timeline())
              .flatMap(block -> block.intervals().stream())
              .forEach(part -> Histograms.decode(part.histogram()));
        }
      }
    }
  }
}
