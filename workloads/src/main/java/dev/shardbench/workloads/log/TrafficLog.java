package dev.shardbench.workloads.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.datasets.read.DataFiles;
import dev.shardbench.datasets.read.FileParts;
import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.workloads.config.ExperimentException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What was read from a log: its shapes, and what was passed over. */
public final class TrafficLog {
  static final String RARE = "of rarer shapes";
  private static final int START_BYTES = 256;

  final List<Shape> shapes;

  /** Searches, by cause. */
  final Map<String, Double> dropped;

  final Map<LoggedCall.Skipped, Long> skipped;

  /** Sentences on what its formats lack. */
  final Set<String> limits;

  TrafficLog(
      List<Shape> shapes,
      Map<String, Double> dropped,
      Map<LoggedCall.Skipped, Long> skipped,
      Set<String> limits) {
    this.shapes = shapes;
    this.dropped = dropped;
    this.skipped = skipped;
    this.limits = limits;
  }

  /** Each file may be compressed, or an archive. */
  public static TrafficLog read(List<Path> files) {
    ShapeTable table = new ShapeTable();
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    try (PrintedLog printed = new PrintedLog(table)) {
      LineReader reader = new LineReader(table, printed);
      for (Path file : files) {
        try (FileParts parts = FileParts.open(List.of(file), temporary)) {
          for (FileParts.Part part : parts.all()) {
            read(part.path(), reader, table);
          }
        } catch (IOException e) {
          String cause = e.getMessage() == null ? "it ends too early" : AtomicFile.cause(e);
          throw new ExperimentException("cannot read " + file + ": " + cause);
        }
      }
      reader.finish();
      printed.finish();
    } catch (IOException | UncheckedIOException e) {
      throw new ExperimentException("cannot sort the log in " + temporary + ": " + e.getMessage());
    }
    return table.finish();
  }

  private static void read(Path file, LineReader reader, ShapeTable table) throws IOException {
    try (InputStream in = DataFiles.open(file)) {
      in.mark(START_BYTES);
      String start = new String(in.readNBytes(START_BYTES), UTF_8);
      in.reset();
      if (HarReader.isHar(start)) {
        new HarReader(table).read(in);
      } else if (ListReader.isList(start)) {
        new ListReader(table, reader).read(in);
      } else {
        reader.read(in);
      }
    } catch (EOFException cutWhileCompressed) {
      table.skip(LoggedCall.Skipped.CUT);
    }
  }
}
