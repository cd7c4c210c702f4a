package dev.shardbench.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.datasets.generate.Generator;
import dev.shardbench.datasets.mapping.Inference;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.datasets.read.CsvReader;
import dev.shardbench.datasets.read.NdjsonReader;
import dev.shardbench.datasets.read.RecordLimits;
import dev.shardbench.datasets.read.RecordSink;
import dev.shardbench.datasets.read.UnreadableRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Takes an origin's records through checks and inference into a replay file. */
final class Preparation implements RecordSink {
  /** Elasticsearch's limit. */
  private static final int MAXIMUM_ID_BYTES = 512;

  private static final byte[] BY_POSITION = {};

  private final DataSpec spec;
  private final ReplayWriter writer;
  private final String origin;
  private final Mapping mapping;
  private final Inference inference;
  private final @Nullable SourceField idField;
  private long rejected;
  private String firstRejection = "";

  private Preparation(DataSpec spec, ReplayWriter writer) {
    this.spec = spec;
    this.writer = writer;
    origin = describe(spec.origin());
    JsonNode given = spec.mappings();
    try {
      mapping = Mapping.of(given == null ? JsonNodeFactory.instance.objectNode() : given);
      inference = new Inference(mapping);
    } catch (IllegalArgumentException e) {
      throw new DataException("mappings of " + origin + ": " + e.getMessage(), e);
    }
    String id = spec.id();
    idField = id == null ? null : new SourceField(origin, mapping.sourcePath(id));
  }

  static Dataset run(DataSpec spec, long seed, Path folder) {
    try {
      Path path = Files.createTempFile(Files.createDirectories(folder), "data-", ".replay");
      try (ReplayWriter writer = new ReplayWriter(path, unit(spec.origin()))) {
        return new Preparation(spec, writer).produce(seed, path.toAbsolutePath());
      } catch (RuntimeException | IOException e) {
        Files.deleteIfExists(path);
        throw e;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Dataset produce(long seed, Path path) {
    Collection<String> multiValued = new TreeSet<>();
    try {
      if (spec.origin() instanceof Origin.Generated generated) {
        multiValued.addAll(generate(Generator.named(generated.name(), generated.settings()), seed));
      } else if (spec.origin() instanceof Origin.Inline inline) {
        read(inline.documents());
      } else if (spec.origin() instanceof Origin.File file) {
        read(file);
      }
    } catch (UnreadableRecord e) {
      throw new DataException(origin + ", " + place(e.number()) + ": " + e.getMessage(), e);
    }
    if (rejected > 0) {
      throw new DataException(
          String.format(
              Locale.ROOT,
              "%s: %,d of %,d documents %s bad. The first is %s",
              origin,
              rejected,
              rejected + writer.records(),
              rejected == 1 ? "is" : "are",
              firstRejection));
    }
    multiValued.addAll(inference.multiValued());
    return finish(seed, path, List.copyOf(multiValued));
  }

  private Dataset finish(long seed, Path path, List<String> multiValued) {
    long documents = writer.records() * spec.copies();
    long deleted = Math.round(documents * spec.deleted());
    boolean uniqueIds = writer.uniqueIds();
    if (deleted > 0 && !uniqueIds) {
      throw new DataException(
          origin + ": deleted needs unique ids, but '" + spec.id() + "' repeats a value");
    }
    String fingerprint =
        writer.fingerprint(documents + (deleted == 0 ? "" : " " + deleted + " " + seed));
    return new Dataset(
        path,
        origin,
        documents,
        deleted,
        seed,
        fingerprint,
        uniqueIds,
        mapping.json(),
        multiValued);
  }

  private List<String> generate(Generator generator, long seed) {
    generator.types().forEach(mapping::offer);
    // Generated documents are well formed and alike, so one shows all that inference can learn.
    generator.generate(
        seed,
        spec.limit(),
        (source, number) -> {
          if (number == 1 || rejected > 0) {
            accept(source, number);
          } else {
            store(source, number);
          }
        });
    return generator.multiValued().stream().filter(name -> mapping.field(name) != null).toList();
  }

  private void read(List<JsonNode> documents) {
    for (int i = 0; i < Math.min(documents.size(), spec.limit()); i++) {
      accept(documents.get(i).toString().getBytes(UTF_8), i + 1);
    }
  }

  private void read(Origin.File file) {
    try {
      if ("csv".equals(file.format())) {
        new CsvReader(file.path(), file.columns(), file.nullText(), mapping)
            .read(spec.limit(), this);
      } else {
        NdjsonReader.read(file.path(), spec.limit(), this);
      }
    } catch (CharacterCodingException e) {
      throw new DataException(origin + ": not UTF-8 text; save it as UTF-8", e);
    } catch (AccessDeniedException e) {
      throw new DataException(origin + ": no permission to read it", e);
    } catch (IOException e) {
      String cause = e.getMessage() == null ? "it ends too early" : e.getMessage();
      throw new DataException(origin + ": cannot be read: " + cause, e);
    }
    if (writer.records() + rejected == 0) {
      throw new DataException(origin + ": holds no documents");
    }
  }

  @Override
  public void accept(byte[] source, long number) {
    if (source.length > RecordLimits.BYTES) {
      throw RecordLimits.tooLarge(number);
    }
    try (JsonParser parser = RecordLimits.JSON.createParser(source)) {
      parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new IllegalArgumentException("a document must be a JSON object");
      }
      inference.read(parser);
      if (parser.nextToken() != null) {
        throw new IllegalArgumentException("more follows the document; write one on each line");
      }
      store(source, number);
    } catch (StreamConstraintsException e) {
      throw RecordLimits.exceeded(number, e);
    } catch (JsonProcessingException e) {
      // Jackson's asides in brackets speak of its own classes and settings.
      String cause = e.getOriginalMessage().replaceFirst("(?s)( \\(start marker|: enable `).*", "");
      reject(number, "not valid JSON: " + cause);
    } catch (IllegalArgumentException e) {
      reject(number, String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void store(byte[] source, long number) {
    try {
      writer.write(number, idField == null ? BY_POSITION : id(idField, source), source);
    } catch (IllegalArgumentException e) {
      reject(number, String.valueOf(e.getMessage()));
    }
  }

  private byte[] id(SourceField field, byte[] source) {
    String id = field.key(source);
    if (id == null) {
      throw new IllegalArgumentException("the id field '" + spec.id() + "' has no value");
    }
    byte[] bytes = id.getBytes(UTF_8);
    if (bytes.length > MAXIMUM_ID_BYTES) {
      throw new IllegalArgumentException("the id is longer than " + MAXIMUM_ID_BYTES + " bytes");
    }
    return bytes;
  }

  @Override
  public void reject(long number, String cause) {
    if (rejected++ == 0) {
      firstRejection = place(number) + ": " + cause;
    }
  }

  private String place(long number) {
    return unit(spec.origin()) + " " + number;
  }

  private static String unit(Origin origin) {
    return origin instanceof Origin.File ? "line" : "document";
  }

  private static String describe(Origin origin) {
    if (origin instanceof Origin.File file) {
      return file.path().normalize().toString();
    }
    return origin instanceof Origin.Generated generated
        ? "generator " + generated.name()
        : "inline documents";
  }
}
