package dev.shardbench.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shardbench.datasets.grow.Growth;
import dev.shardbench.datasets.grow.Hashes;
import dev.shardbench.datasets.grow.Profile;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.datasets.read.Document;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@link Dataset#resized}. The sample's live documents take turns in a random order until
 * the size is reached, and so do its deleted ones. At its first turn a document is taken, and at
 * each later one a grown document is put after it.
 */
final class Resizer {
  private final Dataset sample;
  private final @Nullable Dataset always;
  private final Map<String, Document> fixed = new LinkedHashMap<>();

  /** The documents of {@code always} that stand in the place of one of the sample's. */
  private final Set<String> inPlace = new HashSet<>();

  private final Map<String, Integer> units = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();
  private long live;
  private long deleted;
  private long bytes;

  Resizer(Dataset sample, @Nullable Dataset always) {
    this.sample = sample;
    this.always = always;
    if (always != null) {
      try (Replay replay = always.replay()) {
        for (Document each = replay.next();
            each != null && replay.isInFirstCopy();
            each = replay.next()) {
          String id = hasOwnId(always, each) ? each.id() : "_always-" + each.id();
          String unit = always.origin() + ", " + each.unit();
          // Equal documents with no ids are several documents.
          String key = key(hasOwnId(always, each), each);
          fixed.put(
              hasOwnId(always, each) || !fixed.containsKey(key) ? key : id,
              new Document(id, each.routing(), each.source(), false, unit, each.number()));
        }
      }
    }
    try (Replay replay = sample.replay()) {
      for (Document each = replay.next(); each != null; each = replay.next()) {
        if (isFixed(each, replay)) {
          inPlace.add(key(each));
        } else {
          live += each.deleted() ? 0 : 1;
          deleted += each.deleted() ? 1 : 0;
          bytes += each.source().length + each.id().length();
        }
      }
    }
  }

  private static boolean hasOwnId(Dataset data, Document document) {
    return data.ownIds() && !document.id().startsWith(Replay.POSITION_PREFIX);
  }

  /** Where an id is only a position, the source tells whether two documents are the same. */
  private static String key(boolean byId, Document document) {
    return byId ? "id " + document.id() : new String(document.source(), UTF_8);
  }

  /** A position gives way to an id of {@code always} that reads the same. */
  private String key(Document own) {
    return key(hasOwnId(sample, own) || fixed.containsKey(key(true, own)), own);
  }

  private boolean isFixed(Document document, Replay replay) {
    return !fixed.isEmpty() && replay.isInFirstCopy() && fixed.containsKey(key(document));
  }

  /** The next document that is not one of {@code always}. */
  private @Nullable Document nextOwn(Replay replay) {
    Document next = replay.next();
    while (next != null && isFixed(next, replay)) {
      next = replay.next();
    }
    return next;
  }

  Dataset write(@Nullable Long size, ReplayWriter writer, Path path) {
    long wanted = size == null ? live : size - fixed.size();
    if (wanted < 0) {
      throw refusal(
          "a size of %,d is too small for the %,d documents of 'always'",
          wanted + fixed.size(), fixed.size());
    }
    if (wanted > 0 && live == 0) {
      throw refusal(
          "it has no live documents to grow%s", fixed.isEmpty() ? "" : " but those of 'always'");
    }
    double share = (double) sample.deleted() / (double) Math.max(1, sample.live());
    long wantedDeleted =
        size == null ? deleted : deleted == 0 ? 0 : Math.round((double) size * share);
    if (wanted > live && wanted > Dataset.MAX_DOCUMENTS - wantedDeleted) {
      throw refusal(
          "it cannot grow past %,d documents, deleted ones included", Dataset.MAX_DOCUMENTS);
    }
    wantedDeleted =
        wanted > live ? Math.max(wantedDeleted, deleted) : Math.min(wantedDeleted, deleted);
    write(
        wanted,
        wantedDeleted,
        each -> writer.write(each, units.computeIfAbsent(each.unit(), unit -> units.size())));
    List<Dataset> sources = Stream.concat(Stream.of(sample), Stream.ofNullable(always)).toList();

    return new Dataset(
        path,
        sample.origin(),
        units.keySet().stream().map(unit -> new Dataset.Span(0, unit)).toList(),
        writer.records(),
        wantedDeleted,
        sample.seed(),
        writer.fingerprint(""),
        sources.stream().anyMatch(Dataset::ownIds),
        sample.uniqueIds(),
        sample.autoIds(),
        Stream.concat(sources.stream().flatMap(each -> each.notes().stream()), notes.stream())
            .distinct()
            .toList(),
        always == null
            ? sample.mapping()
            : Mapping.overlay(always.mapping(), sample.mapping(), true),
        sources.stream().flatMap(each -> each.multiValued().stream()).distinct().sorted().toList(),
        sources);
  }

  private void write(long wanted, long wantedDeleted, Consumer<Document> sink) {
    List<Document> spread =
        fixed.entrySet().stream()
            .filter(each -> !inPlace.contains(each.getKey()))
            .map(Map.Entry::getValue)
            .toList();
    Set<String> placed = new HashSet<>();
    int written = 0;
    long position = 0;
    long deletedSoFar = 0;
    try (Replay replay = sample.replay();
        Replay ahead = sample.replay()) {
      Growth growth =
          wanted > live
              ? new Growth(profile(), () -> nextOwn(ahead), live + deleted, bytes, sample.seed())
              : null;
      for (Document each = replay.next(); each != null; each = replay.next()) {
        if (isFixed(each, replay)) {
          String key = key(each);
          if (placed.add(key)) {
            sink.accept(requireNonNull(fixed.get(key)));
          }
          continue;
        }
        while (written * (live + deleted) < position * spread.size()) {
          sink.accept(spread.get(written++));
        }
        long turns =
            each.deleted()
                ? turns(deletedSoFar++, deleted, wantedDeleted)
                : turns(position - deletedSoFar, live, wanted);
        if (turns > 0) {
          sink.accept(each);
        }
        if (growth != null) {
          growth.fill(position, turns - 1, sink);
        }
        position++;
      }
    }
    spread.subList(written, spread.size()).forEach(sink);
  }

  private long turns(long number, long among, long wanted) {
    return wanted / among
        + (Hashes.shuffled(number, among, sample.seed()) < wanted % among ? 1 : 0);
  }

  private Profile profile() {
    Profile profile = new Profile(sample.mapping(), bytes, sample.seed());
    try (Replay replay = sample.replay()) {
      for (Document each = nextOwn(replay); each != null; each = nextOwn(replay)) {
        if (replay.isInFirstCopy()) {
          profile.learn(each);
        } else {
          profile.reserve(each.id());
        }
      }
    }
    fixed.values().forEach(each -> profile.reserve(each.id()));
    List<String> repeated = profile.repeatedFields();
    if (!repeated.isEmpty()) {
      notes.add("Grown documents have no new values in " + SharedFile.some(repeated) + ".");
    }
    return profile;
  }

  private DataException refusal(String format, Object... values) {
    return new DataException(sample.origin() + ": " + String.format(Locale.ROOT, format, values));
  }
}
