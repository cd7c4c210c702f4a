package dev.shardbench.datasets;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Writes a data entry's replay file. */
final class DatasetBuilder {
  private static final long MAX_COPIED_DOCUMENTS = 1_000_000_000;

  private DatasetBuilder() {}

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
    DocumentValidator validator = new DocumentValidator(spec, writer);
    validator.run(seed);
    long documents = writer.records() * spec.copies();
    if (spec.copies() > 1 && documents > MAX_COPIED_DOCUMENTS) {
      throw new DataException(
          String.format(
              Locale.ROOT,
              "%s: %,d copies would make %,d documents, and the limit is %,d",
              validator.origin(),
              spec.copies(),
              documents,
              MAX_COPIED_DOCUMENTS));
    }
    long deleted = Math.round(documents * spec.deleted());
    boolean uniqueIds = writer.uniqueIds();
    String id = spec.id() == null ? "_id" : spec.id();
    if (!uniqueIds && deleted > 0) {
      throw new DataException(
          validator.origin() + ": deleted needs unique ids, but '" + id + "' repeats a value");
    }
    if (!uniqueIds && id.equals("_id") && validator.sawSeveralIndices()) {
      throw new DataException(
          validator.origin()
              + ": its documents come from several indices and repeat an _id, so one would"
              + " overwrite another; export one index at a time");
    }
    return new Dataset(
        path,
        validator.origin(),
        validator.unit(),
        documents,
        deleted,
        seed,
        writer.fingerprint(documents + (deleted == 0 ? "" : " " + deleted + " " + seed)),
        writer.hasIds(),
        uniqueIds,
        validator.mapping(),
        validator.multiValued());
  }
}
