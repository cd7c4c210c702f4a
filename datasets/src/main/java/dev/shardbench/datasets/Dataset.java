package dev.shardbench.datasets;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.Inference;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.datasets.mapping.MappingChange;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.datasets.read.RecordLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Data that was produced once and can be replayed, also by another process: Jackson reads and
 * writes this record as it is. Bad input throws {@link DataException}; a failure of our own file
 * throws {@link UncheckedIOException}.
 *
 * @param path the replay file
 * @param origin the user's file or the generator, for messages
 * @param spans where the records come from, in order
 * @param documents how many documents a replay gives, copies and deleted ones included
 * @param deleted how many of them are marked as deleted
 * @param fingerprint equal for equal ids, sources and deletions
 * @param ownIds whether some documents have an id other than their position
 * @param uniqueIds when false, a later document may replace an earlier one
 * @param autoIds whether a server is to make ids of its own
 * @param notes on what was left out, merged or changed; they hold no value from a document
 * @param mapping the complete mapping, in Elasticsearch's syntax
 * @param multiValued dotted names of mapped fields with an array of values in some document, sorted
 * @param sources what {@link #resized} made it from, which has all of its fields; else empty
 */
public record Dataset(
    Path path,
    String origin,
    List<Span> spans,
    long documents,
    long deleted,
    long seed,
    String fingerprint,
    boolean ownIds,
    boolean uniqueIds,
    boolean autoIds,
    List<String> notes,
    JsonNode mapping,
    List<String> multiValued,
    List<Dataset> sources) {
  static final long MAX_DOCUMENTS = 1_000_000_000;

  /** From the record {@code first} on, a place is a number after this text, such as "line". */
  public record Span(long first, String unit) {}

  public Dataset {
    multiValued = List.copyOf(multiValued);
  }

  /** Reads or generates the data into a new file in the folder, which the caller removes. */
  public static Dataset prepare(DataSpec spec, long seed, Path folder) {
    return write(folder, (writer, path) -> produce(spec, seed, writer, path));
  }

  private static Dataset write(Path folder, BiFunction<ReplayWriter, Path, Dataset> producer) {
    try {
      Path path = Files.createTempFile(Files.createDirectories(folder), "data-", ".replay");
      try (ReplayWriter writer = new ReplayWriter(path)) {
        return producer.apply(writer, path.toAbsolutePath());
      } catch (RuntimeException | IOException e) {
        Files.deleteIfExists(path);
        throw e;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Dataset produce(DataSpec spec, long seed, ReplayWriter writer, Path path) {
    List<String> notes = new ArrayList<>();
    Path folder = requireNonNull(path.getParent());
    DocumentValidator validator =
        new DocumentValidator(spec, writer, SharedFile.indicesOf(spec, folder, notes::add), folder);
    validator.run(seed);
    notes.addAll(validator.notes());
    String origin = validator.origin();
    long documents = writer.records() * spec.copies();
    if (spec.copies() > 1 && documents > MAX_DOCUMENTS) {
      throw new DataException(
          String.format(
              Locale.ROOT,
              "%s: %,d copies would make %,d documents, and the limit is %,d",
              origin,
              spec.copies(),
              documents,
              MAX_DOCUMENTS));
    }
    long deleted = Math.round(documents * spec.deleted());
    long repeats = writer.repeatedIds();
    boolean uniqueIds = repeats == 0;
    String id = spec.id() == null ? "_id" : spec.id();
    if (!uniqueIds && deleted > 0) {
      throw new DataException(
          origin + ": deleted needs unique ids, but '" + id + "' repeats a value");
    }
    if (!uniqueIds && id.equals("_id") && validator.indices().size() > 1) {
      throw new DataException(
          origin
              + ": its documents come from several indices and repeat an _id, so one would overwrite another; give each index an entry, or set 'ids: auto'");
    }
    if (validator.indices().size() > 1) {
      notes.add(
          "It holds the documents of several indices together: "
              + SharedFile.some(validator.indices())
              + ".");
    }
    if (!uniqueIds) {
      notes.add(
          String.format(
              Locale.ROOT,
              "In %,d of its records the id is that of an earlier one, which is replaced.",
              repeats));
    }
    return new Dataset(
        path,
        origin,
        validator.spans(),
        documents,
        deleted,
        seed,
        writer.fingerprint(documents + (deleted == 0 ? "" : " " + deleted + " " + seed)),
        writer.hasIds(),
        uniqueIds,
        spec.autoIds(),
        notes,
        validator.mapping(),
        validator.multiValued(),
        List.of());
  }

  /** The same documents under another complete mapping. */
  public Dataset withMapping(JsonNode other) {
    return with(autoIds, other, multiValued);
  }

  /** The same documents, for an index that makes their ids. */
  public Dataset withAutoIds() {
    return with(true, mapping, multiValued);
  }

  /**
   * The same documents under a changed mapping, which a pass over them completes.
   *
   * @param fieldLimit a field that would take the mapping past it is not inferred
   */
  public Dataset with(MappingChange change, int fieldLimit) {
    Set<String> several = new TreeSet<>();
    try {
      Mapping changed = change.applyTo(mapping, open -> several.addAll(complete(open, fieldLimit)));
      several.removeIf(name -> changed.field(name) == null);
      return with(autoIds, changed.json(), List.copyOf(several));
    } catch (IllegalArgumentException e) {
      throw new DataException(String.valueOf(e.getMessage()), e);
    }
  }

  /** Returns the fields that have several values in some document. */
  private Set<String> complete(Mapping open, int fieldLimit) {
    Inference inference = new Inference(open, false, fieldLimit);
    originals().forEach(each -> each.readInto(inference));
    return inference.multiValued();
  }

  private List<Dataset> originals() {
    return sources.isEmpty() ? List.of(this) : sources;
  }

  private void readInto(Inference inference) {
    try (Replay replay = replay()) {
      for (Document each = replay.next();
          each != null && replay.isInFirstCopy();
          each = replay.next()) {
        try (JsonParser parser = RecordLimits.JSON.createParser(each.source())) {
          parser.nextToken();
          inference.read(parser);
        } catch (IllegalArgumentException e) {
          throw new DataException(origin + ", " + each.place() + ": " + e.getMessage(), e);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Dataset with(boolean serverIds, JsonNode complete, List<String> several) {
    return new Dataset(
        path,
        origin,
        spans,
        documents,
        deleted,
        seed,
        fingerprint,
        ownIds,
        uniqueIds,
        serverIds,
        notes,
        complete,
        several,
        sources);
  }

  /** The documents that are not marked as deleted. */
  public long live() {
    return documents - deleted;
  }

  /**
   * So many live documents, in a new file in the folder: a random part of these, or these and more
   * that resemble them. Every size holds all the documents of each smaller one.
   *
   * @param live null for all of these, and of {@code always}
   * @param always documents that every size has, and that are never grown. They count towards its
   *     size
   */
  public Dataset resized(@Nullable Long live, @Nullable Dataset always, Path folder) {
    if (always == null && (live == null || live == live())) {
      return this;
    }
    return write(folder, (writer, file) -> new Resizer(this, always).write(live, writer, file));
  }

  /** The live documents of what {@link #resized} made it from. Any more than these were grown. */
  public long sampled() {
    return originals().stream().mapToLong(Dataset::live).sum();
  }

  /** Starts a pass over all documents. Passes are independent and always alike. */
  public Replay replay() {
    return new Replay(this);
  }

  /**
   * A reader of one field, by its dotted name or that of a multi-field such as {@code x.keyword}.
   * Refuses a field that no document has, since a misspelt name would otherwise go unnoticed.
   */
  public SourceField field(String name) {
    SourceField field = new SourceField(origin, Mapping.of(mapping).sourcePath(name));
    for (Dataset original : originals()) {
      try (Replay replay = original.replay()) {
        for (Document document = replay.next(); document != null; document = replay.next()) {
          if (!field.values(document).isEmpty()) {
            return field;
          }
        }
      }
    }
    if (documents == 0) {
      return field;
    }
    throw DataException.noValue(origin, name);
  }

  /** Draws values of a field by their frequency in the live documents, with replacement. */
  public List<JsonNode> draw(String field, int count, long drawSeed) {
    SourceField reader = field(field);
    ReservoirSampler sampler = new ReservoirSampler(count, drawSeed);
    try (Replay replay = replay()) {
      for (Document document = replay.next(); document != null; document = replay.next()) {
        if (!document.deleted()) {
          reader.values(document).forEach(sampler::offer);
        }
      }
    }
    String none = origin + ": no live document has a value for '" + field + "'";
    return sampler.values().orElseThrow(() -> new DataException(none));
  }
}
