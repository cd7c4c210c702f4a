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
import dev.shardbench.datasets.read.BadRecordException;
import dev.shardbench.datasets.read.CsvReader;
import dev.shardbench.datasets.read.JsonReader;
import dev.shardbench.datasets.read.Metadata;
import dev.shardbench.datasets.read.ParquetReader;
import dev.shardbench.datasets.read.RecordLimits;
import dev.shardbench.datasets.read.RecordSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Validates an origin's records, infers their mapping, and passes the valid ones to a store. */
final class DocumentValidator implements RecordSink {
  /** Elasticsearch's limit for an id, which serves for routing values too. */
  private static final int MAX_KEY_BYTES = 512;

  /** Receives valid records. A record with no id is identified by its position. */
  interface Store {
    void write(long number, @Nullable String id, @Nullable String routing, byte[] source);
  }

  private final DataSpec spec;
  private final Store store;
  private final String origin;
  private final Mapping mapping;
  private final Inference inference;
  private final @Nullable SourceField idField;
  private final Collection<String> multiValued = new TreeSet<>();
  private String unit = "document";
  private @Nullable String firstIndex;
  private boolean severalIndices;
  private long accepted;
  private long rejected;
  private String firstRejection = "";

  DocumentValidator(DataSpec spec, Store store) {
    this.spec = spec;
    this.store = store;
    origin = describe(spec.origin());
    JsonNode given = spec.mappings();
    try {
      mapping = Mapping.of(given == null ? JsonNodeFactory.instance.objectNode() : given);
      // The CSV reader infers each column's type itself, from all of its cells.
      inference =
          new Inference(mapping, spec.origin() instanceof Origin.File file && !file.isCsv());
    } catch (IllegalArgumentException e) {
      throw new DataException("mappings of " + origin + ": " + e.getMessage(), e);
    }
    String id = spec.id();
    idField =
        id == null || id.equals("_id") ? null : new SourceField(origin, mapping.sourcePath(id));
  }

  void run(long seed) {
    if (spec.origin() instanceof Origin.Generated generated) {
      generate(Generator.named(generated.name(), generated.settings()), seed);
    } else if (spec.origin() instanceof Origin.Inline inline) {
      withErrorContext(() -> read(inline.documents()));
    } else if (spec.origin() instanceof Origin.File file) {
      withErrorContext(() -> read(file));
    }
    multiValued.addAll(inference.multiValued());
  }

  /** Passes some columns of a CSV to the action as text, null for no value. Builds no documents. */
  void readCells(Origin.File file, List<String> names, Consumer<@Nullable String[]> action) {
    Consumer<@Nullable String[]> counting = action.andThen(cells -> accepted++);
    withErrorContext(() -> csv(file).readCells(names, spec.limit(), this, counting));
  }

  private interface Reading {
    void run() throws IOException;
  }

  /** Turns read errors and rejected records into a message that names the file and position. */
  private void withErrorContext(Reading reading) {
    try {
      reading.run();
    } catch (BadRecordException e) {
      throw new DataException(origin + ", " + unit + " " + e.number() + ": " + e.getMessage(), e);
    } catch (CharacterCodingException e) {
      throw new DataException(origin + ": not UTF-8 text; save it as UTF-8", e);
    } catch (AccessDeniedException e) {
      throw new DataException(origin + ": no permission to read it", e);
    } catch (IOException e) {
      String cause = e.getMessage() == null ? "it ends too early" : e.getMessage();
      throw new DataException(origin + ": cannot be read: " + cause, e);
    }
    if (rejected > 0) {
      String share =
          String.format(Locale.ROOT, "%,d of %,d documents", rejected, rejected + accepted);
      String verdict = rejected == 1 ? " is bad" : " are bad";
      throw new DataException(origin + ": " + share + verdict + ". The first is " + firstRejection);
    }
    if (accepted == 0 && spec.origin() instanceof Origin.File) {
      throw new DataException(origin + ": holds no documents");
    }
  }

  private void generate(Generator generator, long seed) {
    generator.types().forEach(mapping::offer);
    // Generated documents are well formed and alike, so one shows all that inference can learn.
    ObjLongConsumer<byte[]> sink =
        (source, number) -> {
          if (number == 1 || rejected > 0) {
            accept(source, Metadata.NONE, number);
          } else {
            store(source, Metadata.NONE, number);
          }
        };
    withErrorContext(() -> generator.generate(seed, spec.limit(), sink));
    generator.multiValued().stream()
        .filter(name -> mapping.field(name) != null)
        .forEach(multiValued::add);
  }

  private void read(List<JsonNode> documents) {
    for (int i = 0; i < documents.size() && !isFull(); i++) {
      accept(documents.get(i).toString().getBytes(UTF_8), Metadata.NONE, i + 1);
    }
  }

  private void read(Origin.File file) throws IOException {
    if (file.isCsv()) {
      csv(file).read(spec.limit(), this);
    } else if ("parquet".equals(file.format())) {
      unit = "row";
      ParquetReader.read(file.path(), this);
    } else {
      JsonReader reader = new JsonReader(file.path());
      unit = reader.unit();
      reader.read(this);
    }
  }

  private CsvReader csv(Origin.File file) throws IOException {
    unit = "line";
    return new CsvReader(
        file.path(), "tsv".equals(file.format()), file.columns(), file.nullText(), mapping);
  }

  @Override
  public void accept(byte[] source, Metadata metadata, long number) {
    if (source.length > RecordLimits.MAX_BYTES) {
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
      store(source, metadata, number);
    } catch (StreamConstraintsException e) {
      throw RecordLimits.exceeded(number, e);
    } catch (JsonProcessingException e) {
      reject(number, RecordLimits.invalidJson(e));
    } catch (IllegalArgumentException e) {
      reject(number, String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void store(byte[] source, Metadata metadata, long number) {
    try {
      String id = idField == null ? metadata.id() : idField.key(source);
      if (id == null && spec.id() != null) {
        throw new IllegalArgumentException("the id field '" + spec.id() + "' has no value");
      }
      if (id != null && spec.copies() > 1) {
        throw new DataException(
            origin + ": copies cannot go with _id: each copy would overwrite the one before");
      }
      store.write(number, key("id", id), key("routing value", metadata.routing()), source);
      firstIndex = firstIndex == null ? metadata.index() : firstIndex;
      severalIndices |= metadata.index() != null && !metadata.index().equals(firstIndex);
      accepted++;
    } catch (IllegalArgumentException e) {
      reject(number, String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable String key(String what, @Nullable String key) {
    if (key != null && key.getBytes(UTF_8).length > MAX_KEY_BYTES) {
      throw new IllegalArgumentException(
          "the " + what + " is longer than " + MAX_KEY_BYTES + " bytes");
    }
    return key == null || key.isEmpty() ? null : key;
  }

  @Override
  public void reject(long number, String cause) {
    if (rejected++ == 0) {
      firstRejection = unit + " " + number + ": " + cause;
    }
  }

  @Override
  public boolean isFull() {
    return accepted + rejected >= spec.limit();
  }

  String origin() {
    return origin;
  }

  String unit() {
    return unit;
  }

  JsonNode mapping() {
    return mapping.json();
  }

  List<String> multiValued() {
    return List.copyOf(multiValued);
  }

  /** Whether the records named more than one {@code _index}. */
  boolean sawSeveralIndices() {
    return severalIndices;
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
