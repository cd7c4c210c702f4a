package dev.shardbench.datasets;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Writes a data entry's replay file. */
final class Preparation {
  private static final long MAX_COPIED_DOCUMENTS = 1_000_000_000;

  private Preparation() {}

  static Dataset run(DataSpec spec, long seed, Path folder) {
    try {
      Path path = Files.createTempFile(Files.createDirectories(folder), "data-", ".replay");
      try (ReplayWriter writer = new ReplayWriter(path)) {
        return produce(spec, seed, writer, path.toAbsolutePath());
      } catch (RuntimeException | IOException e) {
        Files.deleteIfExists(path);
        throw e;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Dataset produce(DataSpec spec, long seed, ReplayWriter writer, Path path) {
    Intake intake = new Intake(spec, writer);
    intake.run(seed);
    long documents = writer.records() * spec.copies();
    if (spec.copies() > 1 && documents > MAX_COPIED_DOCUMENTS) {
      throw new DataException(
          String.format(
              Locale.ROOT,
              "%s: %,d copies would make %,d documents, and the limit is %,d",
              intake.origin(),
              spec.copies(),
              documents,
              MAX_COPIED_DOCUMENTS));
    }
    long deleted = Math.round(documents * spec.deleted());
    boolean uniqueIds = writer.uniqueIds();
    String id = spec.id() == null ? "_id" : spec.id();
    if (!uniqueIds && deleted > 0) {
      throw new DataException(
          intake.origin() + ": deleted needs unique ids, but '" + id + "' repeats a value");
    }
    if (!uniqueIds && id.equals("_id") && intake.sawSeveralIndices()) {
      throw new DataException(
          intake.origin()
              + ": its documents come from several indices and repeat an _id, so one would"
              + " overwrite another; export one index at a time");
    }
    return new Dataset(
        path,
        intake.origin(),
        intake.unit(),
        documents,
        deleted,
        seed,
        writer.fingerprint(documents + (deleted == 0 ? "" : " " + deleted + " " + seed)),
        writer.hasIds(),
        uniqueIds,
        intake.mapping(),
        intake.multiValued());
  }
}
